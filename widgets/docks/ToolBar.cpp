#include "widgets/docks/ToolBar.h"

#include "widgets/core/Icons.h"
#include "widgets/core/Theme.h"

#include <QEvent>
#include <QToolButton>

namespace shadowlab {

ToolBar::ToolBar(QWidget* parent) : QToolBar("Toolbar", parent)
{
    setObjectName("toolbar");
    setMovable(false);
    setIconSize({20, 20});
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    toggleViewAction()->setVisible(false);
}

QAction* ToolBar::addButton(const QString& iconName, const QString& label, QAction* item)
{
    QAction* action = addAction(loadIcon(iconName), label);
    const QString keys = item->shortcut().toString(QKeySequence::NativeText);
    action->setToolTip(keys.isEmpty() ? item->iconText() : QString("%1 (%2)").arg(item->iconText(), keys));
    action->setCheckable(true);
    const auto copyCheckedState = [action, item] { action->setChecked(item->isChecked()); };
    connect(item, &QAction::changed, action, copyCheckedState);
    connect(action, &QAction::triggered, item, [item, copyCheckedState] {
        item->trigger();
        copyCheckedState();
    });
    copyCheckedState();
    // The menus and the shortcuts already serve the keyboard.
    widgetForAction(action)->setFocusPolicy(Qt::NoFocus);
    return action;
}

bool ToolBar::event(QEvent* event)
{
    if (event->type() == QEvent::Resize || event->type() == QEvent::FontChange)
        fitLabels();
    return QToolBar::event(event);
}

void ToolBar::fitLabels()
{
    // Groups lose their labels whole, from the right.
    int requiredWidth = spacing::medium;
    QList<QList<QToolButton*>> groups(1);
    for (QAction* action : actions()) {
        if (auto* button = qobject_cast<QToolButton*>(widgetForAction(action))) {
            button->setFont(makeFont(width() < 110 * fontMetrics().height() ? TextSize::Small : TextSize::Body));
            button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
            groups.last() << button;
        } else {
            groups.emplace_back();
        }
        requiredWidth += widgetForAction(action)->sizeHint().width() + spacing::tiny;
    }
    while (requiredWidth > width() && !groups.isEmpty()) {
        for (QToolButton* button : groups.takeLast()) {
            requiredWidth -= button->sizeHint().width();
            button->setToolButtonStyle(Qt::ToolButtonIconOnly);
            requiredWidth += button->sizeHint().width();
        }
    }
}

} // namespace shadowlab
