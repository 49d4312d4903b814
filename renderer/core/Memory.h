#pragma once

#include <QtGlobal>

namespace shadowlab {

qint64 machineMemoryBytes();
/// The peak resident set size of this process.
qint64 peakMemoryBytes();
/// Raises malloc's mmap and trim thresholds, so that large freed blocks are reused instead of being unmapped.
void keepFreedMemory();

} // namespace shadowlab
