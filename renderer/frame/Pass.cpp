#include "renderer/frame/Pass.h"

namespace shadowlab {

DrawCall DrawCall::fromPoints(Primitive primitive, std::vector<glm::vec3> points)
{
    const auto count = Index(points.size());
    return {.vertices = std::make_shared<Lazy<Vertices>>(Vertices{.positions = std::move(points)}),
            .indices = std::make_shared<Lazy<Indices>>(Indices(std::from_range, std::views::iota(Index(0), count))),
            .count = count,
            .primitive = primitive};
}

DrawCall DrawCall::fullscreenTriangle()
{
    static const DrawCall triangle = fromPoints(Primitive::Triangles, {{-1, -1, 1}, {3, -1, 1}, {-1, 3, 1}});
    return triangle;
}

std::size_t Pass::triangleCount() const
{
    std::size_t count = 0;
    for (const DrawCall& draw : draws)
        count += draw.primitive == Primitive::Triangles ? draw.count / 3 : 0;
    return count;
}

ProgramDesc Pass::getProgram(const DrawCall& draw) const
{
    ProgramDesc combined = draw.program.vertex.isEmpty() ? program : draw.program;
    combined.features = program.features + draw.program.features;
    return combined;
}

QStringList Pass::getShaderFiles() const
{
    QStringList files = program.getFiles();
    for (const DrawCall& draw : draws)
        files += draw.program.getFiles();
    files.removeDuplicates();
    return files;
}

Uniforms Pass::getAllUniforms() const
{
    return Uniforms{{"clipFromWorld", viewpoint.clipFromWorld()},
                    {"eye", viewpoint.eye()},
                    {"viewportSize", glm::vec2(target.viewport().size)}} +
           uniforms;
}

Pass Pass::truncated(float fraction) const
{
    const auto getVertexCount = [](const DrawCall& draw) -> Index {
        return draw.primitive == Primitive::Lines ? 2 : 3;
    };
    std::size_t total = 0;
    for (const DrawCall& draw : draws)
        total += draw.count / getVertexCount(draw);

    Pass result = *this;
    auto remaining = std::size_t(double(total) * std::clamp(fraction, 0.f, 1.f));
    for (DrawCall& draw : result.draws) {
        const std::size_t kept = std::min<std::size_t>(remaining, draw.count / getVertexCount(draw));
        draw.count = Index(kept) * getVertexCount(draw);
        remaining -= kept;
    }
    return result;
}

} // namespace shadowlab
