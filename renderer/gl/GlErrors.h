#pragma once

#include <QString>

namespace shadowlab {

/// Throws InputError if the driver has reported GL_OUT_OF_MEMORY. `subject` names the allocation, as in "a mesh".
/// Any other OpenGL error is a broken invariant.
void throwIfOutOfMemory(const QString& subject);

} // namespace shadowlab
