#pragma once

namespace shadowlab {

/// Enables, for the whole process, the workarounds for two crashes in Mesa 22's llvmpipe, and tunes the allocator for
/// it.
void enableLlvmpipeWorkarounds();

} // namespace shadowlab
