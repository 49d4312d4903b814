#pragma once

#include <QString>

namespace shadowlab {

/// A path that starts another copy of the running program.
QString getExecutablePath();
/// The value changes when the parent process exits.
qint64 parentProcessId();
/// Sets RLIMIT_CORE to 0, for a worker process that may crash on bad input.
void disableCoreDumps();

/// Whether standard error is a terminal, rather than a file or a pipe.
bool isStderrTerminal();

/// The values of DISPLAY and WAYLAND_DISPLAY, for the error message when no display is available.
QString describeDisplay();

} // namespace shadowlab
