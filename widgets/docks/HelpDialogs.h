#pragma once

#include "renderer/gl/DeviceInfo.h"

class QMainWindow;

namespace shadowlab {

/// Lists the mouse gestures and all menu shortcuts.
void showShortcuts(QMainWindow& window);
/// The version and the OpenGL driver, which can be copied for a bug report.
void showAbout(QMainWindow& window, const DeviceInfo& driver);

} // namespace shadowlab
