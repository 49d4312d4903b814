#include "renderer/techniques/common/DebugDraw.h"

namespace shadowlab {

DrawCall withFlatColor(DrawCall draw, const QString& vertexShader, glm::vec4 front, glm::vec4 back)
{
    draw.program.vertex = vertexShader;
    draw.program.fragment = "flat_color.frag";
    draw.uniforms += {{"frontColor", front}, {"backColor", back}};
    return draw;
}

std::vector<DrawCall> drawThickLines(DrawCall lines, glm::vec3 color, float thickness)
{
    lines.primitive = Primitive::Lines;
    const auto drawLayer = [&](bool isHidden) {
        const glm::vec4 withAlpha(color, isHidden ? 0.45f : 1);
        DrawCall draw = withFlatColor(lines, "position.vert", withAlpha, withAlpha);
        draw.program.geometry = "lines.geom";
        draw.uniforms += {{"thickness", isHidden ? thickness / 2.5f : thickness}, {"ignoresDepth", int(isHidden)}};
        return draw;
    };
    return {drawLayer(true), drawLayer(false)};
}

DrawCall drawHairlines(DrawCall lines, glm::vec3 color)
{
    lines.primitive = Primitive::Lines;
    return withFlatColor(lines, "hairline.vert", {color, 1}, {color, 1});
}

DrawCall drawMeshEdges(const Mesh& mesh, const glm::mat4& worldFromModel, const SharedIndices& endpoints, Index count)
{
    // Point i is vertex 2i of volumeVertices.
    const SharedIndices indices = lazily([endpoints] {
        Indices vertices = endpoints->get();
        for (Index& point : vertices)
            point *= 2;
        return vertices;
    });
    return {.vertices = mesh.volumeVertices, .indices = indices, .count = count, .worldFromModel = worldFromModel};
}

Pass buildOverlayPass(const RenderContext& context, const PassDescription& description, std::vector<DrawCall> draws)
{
    Pass pass = buildCameraPass(context, description,
                                {.depthTest = Compare::LessOrEqual,
                                 .depthWrite = false,
                                 .depthClamp = true,
                                 .blend = Blend::Alpha,
                                 .offset = {-0.5f, -4}});
    pass.target = context.overlayTarget();
    if (!draws.empty())
        pass.program = {draws.front().program.vertex, draws.front().program.fragment, draws.front().program.geometry};
    pass.draws = std::move(draws);
    return pass;
}

} // namespace shadowlab
