#pragma once

#include <QString>

namespace shadowlab {

/// Thrown when there is no OpenGL 3.3, or no display for the window.
struct GraphicsUnavailable {
    QString found;
    QString remedy;

    static GraphicsUnavailable forUnsupportedDriver(const QString& found);
    QString message() const { return found + ' ' + remedy; }
};

/// The current context's renderer, version and limits.
struct DeviceInfo {
    QString renderer;
    QString version;
    bool software = false;
    int maxTextureSize = 0;

    /// Throws GraphicsUnavailable if the context is older than OpenGL 3.3.
    static DeviceInfo query();
};

} // namespace shadowlab
