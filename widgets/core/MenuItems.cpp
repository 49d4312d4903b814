#include "widgets/core/MenuItems.h"

#include <QMenu>

namespace shadowlab {

QAction* addActionWithShortcut(QMenu* menu, QAction* action, const QKeySequence& shortcut)
{
    action->setShortcut(shortcut);
    action->setShortcutContext(Qt::ApplicationShortcut);
    menu->addAction(action);
    return action;
}

QAction* addItem(QMenu* menu, const QString& title, const QKeySequence& shortcut, const std::function<void()>& action)
{
    auto* item = new QAction(title, menu);
    QObject::connect(item, &QAction::triggered, menu, action);
    return addActionWithShortcut(menu, item, shortcut);
}

} // namespace shadowlab
