#include "renderer/gl/HeadlessContext.h"

#include "renderer/gl/DeviceInfo.h"

#define EGL_NO_X11
#include <epoxy/egl.h>

#include <array>
#include <vector>

namespace shadowlab {
namespace {

/// Graphics cards come before Mesa's software device.
std::vector<EGLDisplay> listCandidateDisplays()
{
    std::vector<EGLDisplay> displays;
    if (!epoxy_has_egl())
        return displays;
    const auto hasExtension = [](const char* extension) { return epoxy_has_egl_extension(EGL_NO_DISPLAY, extension); };
    if (hasExtension("EGL_EXT_platform_device") && !qEnvironmentVariableIntValue("LIBGL_ALWAYS_SOFTWARE")) {
        std::array<EGLDeviceEXT, 16> devices{};
        EGLint count = 0;
        eglQueryDevicesEXT(devices.size(), devices.data(), &count);
        for (EGLint i = 0; i < count; ++i)
            displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
    }
    if (hasExtension("EGL_MESA_platform_surfaceless"))
        displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    return displays;
}

EGLContext makeCurrentContext(EGLDisplay display, const EGLint* attributes)
{
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    return context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) ? context : nullptr;
}

} // namespace

HeadlessContext::HeadlessContext()
{
    constexpr std::array<EGLint, 7> coreProfileAttributes{
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    for (EGLDisplay display : listCandidateDisplays()) {
        if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API))
            continue;
        m_display = display;
        m_context = makeCurrentContext(display, coreProfileAttributes.data());
        if (m_context)
            return;
    }
    // With a legacy context, DeviceInfo::query() throws an error that names the version found.
    if (m_display && makeCurrentContext(m_display, nullptr))
        DeviceInfo::query();
    throw GraphicsUnavailable::forUnsupportedDriver("found no EGL driver that offers it");
}

HeadlessContext::~HeadlessContext()
{
    eglMakeCurrent(m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(m_display, m_context);
}

} // namespace shadowlab
