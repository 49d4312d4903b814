#pragma once

#include "renderer/core/InputError.h"

namespace shadowlab {

/// Calls `read`, and sets `path` as the file of any InputError that it throws.
template <class Read>
auto withFileContext(const QString& path, Read read)
try {
    return read();
} catch (InputError& error) {
    error.file = path;
    throw;
}

} // namespace shadowlab
