#include "renderer/gl/DeviceInfo.h"

#include <QRegularExpression>
#include <epoxy/gl.h>

namespace shadowlab {

GraphicsUnavailable GraphicsUnavailable::forUnsupportedDriver(const QString& found)
{
    return {"ShadowLab needs OpenGL 3.3, and " + found + '.',
            "Update the graphics driver, or install Mesa's software driver (libgl1-mesa-dri and libegl-mesa0 on "
            "Debian and Ubuntu) and set LIBGL_ALWAYS_SOFTWARE=1."};
}

DeviceInfo DeviceInfo::query()
{
    const auto getString = [](GLenum name) {
        return QString::fromUtf8(reinterpret_cast<const char*>(glGetString(name)));
    };
    DeviceInfo device{.renderer = getString(GL_RENDERER), .version = getString(GL_VERSION)};
    if (!epoxy_is_desktop_gl() || epoxy_gl_version() < 33)
        throw GraphicsUnavailable::forUnsupportedDriver(
            QString("found version %1 on %2").arg(device.version, device.renderer));
    device.software = device.renderer.contains(QRegularExpression("llvmpipe|softpipe|SwiftShader|Software"));
    glGetIntegerv(GL_MAX_CUBE_MAP_TEXTURE_SIZE, &device.maxTextureSize);
    return device;
}

} // namespace shadowlab
