#include "renderer/optimizer/DriverWorkarounds.h"

#include "renderer/core/Memory.h"
#include "renderer/gl/DriverLock.h"
#include "renderer/optimizer/MutexDestroyWorkaround.h"

namespace shadowlab {

void enableLlvmpipeWorkarounds()
{
    DriverLock::enable();
    // llvmpipe sees that a fence is signalled without taking its mutex, and may free it while the rasterizer thread has
    // yet to unlock that. The unlock then corrupts the heap.
    waitBeforeDestroyingMutexes();
    // It frees and allocates megabytes in every frame. Returning them to the system costs a tenth of the frame.
    keepFreedMemory();
}

} // namespace shadowlab
