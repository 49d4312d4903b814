#include "renderer/gl/GlErrors.h"

#include "renderer/core/InputError.h"

#include <epoxy/gl.h>

#include <cassert>

namespace shadowlab {

void throwIfOutOfMemory(const QString& subject)
{
    if (const GLenum error = glGetError(); error != GL_OUT_OF_MEMORY) {
        assert(error == GL_NO_ERROR);
        return;
    }
    // Calls after the failed one may have raised errors of their own. A lost context reports errors without end.
    constexpr int maxErrorFlags = 8;
    for (int flag = 0; flag < maxErrorFlags && glGetError() != GL_NO_ERROR;)
        ++flag;
    throw InputError{.cause = QString("The graphics driver ran out of memory for %1 (GL_OUT_OF_MEMORY).").arg(subject),
                     .remedy = "Close other programs, or use a smaller model, shadow map or window."};
}

} // namespace shadowlab
