#pragma once

#include <QEvent>
#include <QPainter>
#include <QWidget>

#include <functional>

namespace shadowlab {

/// Paints over its parent, follows the parent's size, and is transparent to mouse events.
class PaintedOverlay : public QWidget {
public:
    using Paint = std::function<void(QPainter& painter, const QWidget& overlay)>;

    PaintedOverlay(QWidget& parent, const QString& name, Paint paint) : QWidget(&parent), m_paint(std::move(paint))
    {
        setObjectName(name);
        setAttribute(Qt::WA_TransparentForMouseEvents);
        parent.installEventFilter(this);
        resize(parent.size());
        show();
    }

protected:
    bool eventFilter(QObject*, QEvent* event) override
    {
        if (event->type() == QEvent::Resize)
            resize(parentWidget()->size());
        return false;
    }

    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        m_paint(painter, *this);
    }

private:
    Paint m_paint;
};

} // namespace shadowlab
