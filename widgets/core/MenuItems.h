#pragma once

#include "widgets/core/Document.h"

#include <QAction>

class QMenu;

namespace shadowlab {

/// Puts the action in the menu, with a shortcut that also works in a floating dock.
QAction* addActionWithShortcut(QMenu* menu, QAction* action, const QKeySequence& shortcut);
QAction* addItem(QMenu* menu, const QString& title, const QKeySequence& shortcut, const std::function<void()>& action);

/// Calls `update` now, and whenever `model` emits `signal`.
template <class Model, class Signal>
void observe(Model& model, Signal signal, const std::function<void()>& update)
{
    QObject::connect(&model, signal, &model, update);
    update();
}

/// The checked state is updated from `isChecked` whenever `model` emits `signal`.
template <class Model, class Signal>
QAction* addCheckItem(QMenu* menu, const QString& title, const QKeySequence& shortcut, Model& model, Signal signal,
                      const std::function<bool()>& isChecked, const std::function<void(bool)>& setChecked)
{
    QAction* item = addItem(menu, title, shortcut, [=] { setChecked(!isChecked()); });
    item->setCheckable(true);
    observe(model, signal, [=] { item->setChecked(isChecked()); });
    return item;
}

struct Arrow {
    const char* name;
    const char* key;
    glm::vec2 direction;
};

inline constexpr std::array<Arrow, 4> arrows{
    {{"left", "Left", {-1, 0}}, {"right", "Right", {1, 0}}, {"up", "Up", {0, 1}}, {"down", "Down", {0, -1}}}};

} // namespace shadowlab
