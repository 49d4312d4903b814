#pragma once

#include "tests/support/Scenes.h"

#include <QWidget>

namespace shadowlab::test {

template <class List>
auto chooseRandom(SeededRandom& random, const List& list)
{
    return *std::next(std::begin(list), random.below(int(std::size(list))));
}

inline bool oneIn(SeededRandom& random, int count)
{
    return random.below(count) == 0;
}

QPoint chooseRandomPoint(SeededRandom& random, const QWidget& widget);

/// Prints and flushes a log line, so that it survives a crash.
void logAction(const QString& text);

/// The visible, enabled controls in the window and its child windows.
QWidgetList listControls(const QWidget& window);
/// Performs one random user action on the control.
void operate(SeededRandom& random, QWidget& control);

/// Every item that is enabled, in the window's menus and their submenus.
QList<QAction*> listMenuItems(const QWidget& menu);

} // namespace shadowlab::test
