#pragma once

#include <QCoreApplication>

#include <memory>

namespace shadowlab {

/// Which Qt application class a command needs.
enum class ApplicationType { Core, Fonts, Window };

/// For a window, this ends the process with status 3 and a message if there is no display.
std::unique_ptr<QCoreApplication> makeApplication(ApplicationType applicationType, char** argv);

} // namespace shadowlab
