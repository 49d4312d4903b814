#include "renderer/core/InputError.h"
#include "renderer/import/MeshPostProcess.h"
#include "renderer/import/racer/Dof.h"

using namespace shadowlab;

/// Any input that the parser accepts must be safe to build a mesh from.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size)
{
    try {
        Dof dof = parseDof({bytes, qsizetype(size)});
        for (Dof::Submesh& submesh : dof.submeshes)
            postProcessMesh({.vertices = std::move(submesh.vertices),
                             .indices = std::move(submesh.indices),
                             .materials = {dof.surfaces.at(submesh.surface).material}});
    } catch (const InputError&) { // Ignored: InputError is the expected result for invalid input.
    }
    return 0;
}
