#pragma once

#include "widgets/docks/Workspace.h"

#include <QPointer>

class QKeyEvent;

namespace shadowlab {

/// Whether a menu, a dialog or a text input is receiving unmodified keys.
bool isKeyboardCaptured();

/// Keyboard navigation: a tab order that follows the dock layout, a focus ring, and precedence for focused widgets over
/// single-key shortcuts.
class FocusNavigator : public QObject {
    Q_OBJECT

public:
    explicit FocusNavigator(Workspace& workspace);

    /// The tab stops, by dock position and then in reading order.
    QWidgetList tabStops() const;
    void moveFocus(bool forwards);
    void goToNextDock(bool forwards);

    /// Whether the focus was moved by a key since the mouse was last used.
    bool isKeyboardActive() const { return m_isKeyboardActive; }
    /// The dock that "this view" actions apply to: the focused one during keyboard navigation, else the hovered one.
    Dock* currentDock() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    std::vector<Dock*> docksInOrder() const;
    bool overridesShortcuts(const QKeyEvent& key) const;
    void setKeyboardActive(bool isKeyboardActive);

    Workspace& m_workspace;
    QPointer<QWidget> m_ring;
    QPoint m_cursorPosition; ///< The cursor position when keyboard navigation began.
    bool m_isKeyboardActive = false;
};

} // namespace shadowlab
