#include "tests/support/RenderFixture.h"

#include "renderer/optimizer/DriverWorkarounds.h"
#include "renderer/techniques/Techniques.h"

#include <glm/gtx/component_wise.hpp>

namespace shadowlab::test {

RenderFixture::RenderFixture()
{
    // Under another name llvmpipe takes a graphics card's code path, but it still has its own crashes.
    if (qEnvironmentVariableIsSet("force_gl_renderer"))
        enableLlvmpipeWorkarounds();
}

Frame RenderFixture::frame(const SceneState& state, View view, glm::ivec2 size)
{
    return m_renderer.render(state, {{.view = view, .maxSize = size, .usesNativeSize = true}});
}

Array2D<float> RenderFixture::values(const SceneState& state, View view, glm::ivec2 size)
{
    return frame(state, view, size).images[0].values;
}

Array2D<glm::u8vec4> RenderFixture::renderImage(const SceneState& state, glm::ivec2 size)
{
    return m_renderer.executor().read(*frame(state, View::Camera, size).images[0].texture);
}

FramePlan buildFramePlan(const SceneState& state, glm::ivec2 size)
{
    Caches caches;
    return planFrame(RenderContext(state, caches, "camera", size));
}

QStringList collectPassIds(const Passes& passes)
{
    QStringList ids;
    for (const Pass& pass : passes)
        ids << pass.id;
    return ids;
}

glm::ivec2 projectPointToPixel(const Scene& scene, glm::vec3 point, glm::ivec2 size)
{
    const glm::vec2 ndc = projectPoint(scene.camera.viewpoint(float(size.x) / float(size.y)).clipFromWorld(), point);
    return glm::clamp(glm::ivec2((ndc + 1.f) / 2.f * glm::vec2(size)), {0, 0}, size - 1);
}

int countDifferentPixels(const Array2D<glm::u8vec4>& a, const Array2D<glm::u8vec4>& b, int tolerance)
{
    int count = 0;
    for (std::size_t i = 0; i < a.cells.size(); ++i)
        count += glm::compMax(glm::abs(glm::ivec3(a.cells[i]) - glm::ivec3(b.cells[i]))) > tolerance;
    return count;
}

} // namespace shadowlab::test
