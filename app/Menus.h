#pragma once

class QMenu;

namespace shadowlab {

class CourseUi;
class DocumentWindow;
class ThemeUi;
class ToolBar;

/// The menu of objects and lights to add. The scene panel shows it too.
QMenu* makeAddMenu(DocumentWindow& window);

/// Adds the File, Edit, Technique, Frame and View menus, and their toolbar buttons. The docks must exist.
void addStandardMenus(DocumentWindow& window, CourseUi& course, ThemeUi& theme, QMenu* addMenu, ToolBar& toolBar);

} // namespace shadowlab
