#include "renderer/core/InputError.h"
#include "renderer/import/racer/TrackLayout.h"

using namespace shadowlab;

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size)
{
    try {
        const Ini ini(QByteArray(bytes, qsizetype(size)));
        readTrackLayout(ini);
        readTrackEnvironment(ini);
    } catch (const InputError&) { // Ignored: InputError is the expected result for invalid input.
    }
    return 0;
}
