#pragma once

#include "renderer/frame/Pass.h"

namespace shadowlab::test {

/// Does what a student would: makes the calls that are printed for these passes, from their text, in the current
/// context. Returns the bytes of the last pass's first attachment. Throws on a call or a name that it does not know.
Array2D<glm::u8vec4> replayPrintedCalls(const Passes& passes);

} // namespace shadowlab::test
