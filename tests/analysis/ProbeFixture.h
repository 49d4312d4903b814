#pragma once

#include "renderer/analysis/PixelCoordinates.h"
#include "renderer/analysis/ProbeReport.h"
#include "renderer/techniques/planar/PlanarProbe.h"
#include "renderer/techniques/shadow_map/ShadowMapProbe.h"
#include "renderer/techniques/shadow_volume/VolumeProbe.h"
#include "tests/support/Checks.h"
#include "tests/support/Scenes.h"

namespace shadowlab::test {

/// `cell` is counted from the bottom left, as in the rig's grids.
inline SceneState pinnedAt(RenderFixture& fixture, SceneState state, glm::ivec2 cell)
{
    state.probe = unprojectPixel(*fixture.renderer().caches().rays, state.scene, defaultImageSize,
                                 flipRow(cell, defaultImageSize));
    return state;
}

inline Probe probeAt(RenderFixture& fixture, const SceneState& state, glm::ivec2 cell)
{
    return *fixture.frame(pinnedAt(fixture, state, cell)).probe;
}

/// Up to `most` of the cells that are wanted, picked at random.
template <class Predicate>
std::vector<glm::ivec2> pickRandomCells(SeededRandom& random, std::size_t maxCount, Predicate isCandidate)
{
    std::vector<glm::ivec2> all, picked;
    for (int y = 1; y + 1 < defaultImageSize.y; ++y)
        for (int x = 1; x + 1 < defaultImageSize.x; ++x)
            if (isCandidate(glm::ivec2(x, y)))
                all.emplace_back(x, y);
    while (!all.empty() && picked.size() < maxCount) {
        std::swap(all[random.below(int(all.size()))], all.back());
        picked.push_back(all.back());
        all.pop_back();
    }
    return picked;
}

/// Half from anywhere, and half from where the values change, since mistakes gather there.
inline std::vector<glm::ivec2> tellingCells(SeededRandom& random, const Array2D<float>& values, std::size_t count)
{
    const auto isOnEdge = [&](glm::ivec2 at) { return std::abs(values[at] - values[at + 1]) > 0; };
    return pickRandomCells(random, count / 2, isOnEdge) +
           pickRandomCells(random, count / 2, [](glm::ivec2) { return true; });
}

/// A cube of side 2 that floats with its underside at y = 2, under a sun that shines straight down.
inline Scene cubeAtNoon()
{
    Scene scene = makeFloorScene({makeShapeObject("cube", 2, {0, 3, 0})});
    scene.lights = {{.type = Light::Type::Directional, .direction = {0, -1, 0}}};
    scene.camera = {.position = {0, 1.5f, 9}, .target = {0, 1, 0}};
    return scene;
}

} // namespace shadowlab::test
