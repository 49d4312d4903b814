#pragma once

#include "renderer/gl/HeadlessContext.h"
#include "renderer/techniques/shadow_map/ShadowMap.h"
#include "renderer/views/Renderer.h"

namespace shadowlab::test {

inline constexpr glm::ivec2 defaultImageSize{240, 160};

/// A renderer with a context of its own, which needs no display. Rows run from the bottom.
class RenderFixture {
public:
    RenderFixture();

    Frame frame(const SceneState& state, View view = View::Camera, glm::ivec2 size = defaultImageSize);
    /// A view's values, with NaN where it has none.
    Array2D<float> values(const SceneState& state, View view, glm::ivec2 size = defaultImageSize);
    Array2D<float> mask(const SceneState& state, glm::ivec2 size = defaultImageSize)
    {
        return values(state, View::Mask, size);
    }
    Array2D<glm::u8vec4> renderImage(const SceneState& state, glm::ivec2 size = defaultImageSize);

    Renderer& renderer() { return m_renderer; }

private:
    HeadlessContext m_context;
    Renderer m_renderer;
};

/// The state's plan, made without a context.
FramePlan buildFramePlan(const SceneState& state, glm::ivec2 size = defaultImageSize);
QStringList collectPassIds(const Passes& passes);

/// The pixel that shows this point of the world.
glm::ivec2 projectPointToPixel(const Scene& scene, glm::vec3 point, glm::ivec2 size = defaultImageSize);
/// How many pixels differ by more than `tolerance` in some colour.
int countDifferentPixels(const Array2D<glm::u8vec4>& a, const Array2D<glm::u8vec4>& b, int tolerance = 0);

} // namespace shadowlab::test
