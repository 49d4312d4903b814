#pragma once

#include "widgets/core/Theme.h"

#include <QVBoxLayout>
#include <QWidget>

namespace shadowlab {

inline constexpr QMargins panelMargins(spacing::medium, spacing::small, spacing::medium, spacing::small);

/// The content of a dock. It need not update while it is hidden, because it is refreshed when it is shown.
class Panel : public QWidget {
public:
    /// The preferred width is in line heights, so that it follows the font.
    explicit Panel(int widthInLines) : m_widthInLines(widthInLines) {}

    QSize sizeHint() const override { return {m_widthInLines * fontMetrics().height(), 400}; }

protected:
    virtual void refresh() {}
    void showEvent(QShowEvent*) override { refresh(); }

private:
    int m_widthInLines;
};

/// Stacks `widgets` in `parent`. `stretched` takes the spare height.
inline QVBoxLayout* layOutColumn(QWidget* parent, QMargins margins, const QWidgetList& widgets,
                                 QWidget* stretched = nullptr)
{
    auto* column = new QVBoxLayout(parent);
    column->setContentsMargins(margins);
    for (QWidget* widget : widgets)
        column->addWidget(widget, widget == stretched ? 1 : 0);
    return column;
}

} // namespace shadowlab
