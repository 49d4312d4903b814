#pragma once

#include <QDockWidget>

namespace shadowlab {

/// A dock with a slim title bar, whose buttons maximise, float and close it.
class Dock : public QDockWidget {
    Q_OBJECT

public:
    Dock(const QString& id, const QString& title, QWidget* content);

    /// Qt moves a dock behind another tab off screen, but still reports it as visible.
    bool isInFront() const { return !isHidden() && (isFloating() || x() >= 0); }

signals:
    void maximiseToggled();
    /// Emitted when the user closes the dock, not when a layout change hides it.
    void closed();

protected:
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
};

} // namespace shadowlab
