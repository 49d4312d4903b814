#pragma once

#include "renderer/core/InputError.h"

#include <new>

namespace shadowlab {

/// Calls `work`, and returns the message of an InputError or an allocation failure. Empty on success.
template <class Work>
QString captureError(Work work)
try {
    work();
    return {};
} catch (const InputError& error) {
    return error.message();
} catch (const std::bad_alloc&) {
    return "There is not enough memory for this.";
}

} // namespace shadowlab
