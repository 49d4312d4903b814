#pragma once

namespace shadowlab {

/// From now on, whoever destroys a mutex, in any library, first waits for the thread that holds it to let go.
void waitBeforeDestroyingMutexes();

} // namespace shadowlab
