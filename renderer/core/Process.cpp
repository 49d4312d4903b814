#include "renderer/core/Process.h"

#include <QCoreApplication>
#include <QFileInfo>

#include <sys/resource.h>
#include <unistd.h>

namespace shadowlab {

QString getExecutablePath()
{
    // Linux keeps the running program at this path even after a rebuild or an upgrade has replaced its file.
    const QString self = "/proc/self/exe";
    return QFileInfo(self).isSymLink() ? self : QCoreApplication::applicationFilePath();
}

qint64 parentProcessId()
{
    return getppid();
}

void disableCoreDumps()
{
    const rlimit none{0, 0};
    setrlimit(RLIMIT_CORE, &none);
}

bool isStderrTerminal()
{
    return isatty(STDERR_FILENO);
}

QString describeDisplay()
{
    const auto shown = [](const char* name) { return name + (" is " + qEnvironmentVariable(name, "not set")); };
    return shown("DISPLAY") + ", " + shown("WAYLAND_DISPLAY");
}

} // namespace shadowlab
