#pragma once

#include "renderer/frame/TextureDesc.h"
#include "renderer/scene/Scene.h"

namespace shadowlab::test {

/// A pixel's expected visibility. `Unsure` pixels are excluded from comparisons.
enum class Expected : std::uint8_t { Sky, Lit, Dark, Unsure };

enum class ComparedSurfaces { Everything, PlanesOnly };

/// Ray traces the first light's visibility. Surfaces at a grazing angle to the light are `Unsure`.
Array2D<Expected> traceReferenceVisibility(const Scene& scene, glm::ivec2 size,
                                           ComparedSurfaces surfaces = ComparedSurfaces::Everything);

/// In pixels.
struct Errors {
    int lit = 0, dark = 0; ///< Among the compared pixels.
    int wronglyLit = 0, wronglyDark = 0;

    int wrong() const { return wronglyLit + wronglyDark; }
    QByteArray text() const;
};

/// Compares the pixels of `mask` whose expected visibility is uniform within `margin` pixels.
Errors countMaskErrors(const Array2D<float>& mask, const Array2D<Expected>& expected, int margin = 1);

} // namespace shadowlab::test
