// The CPU finds the few faces near the pixel, and the rasterizer then tests each with an occlusion query. So the result
// is the rasterizer's own, even where the pixel's centre lies on an edge.

#include "renderer/techniques/shadow_volume/VolumeProbe.h"

#include "renderer/analysis/PixelCoordinates.h"
#include "renderer/analysis/ProbeReport.h"
#include "renderer/techniques/common/Lighting.h"
#include "renderer/techniques/shadow_volume/ShadowVolumes.h"

namespace shadowlab {
namespace {

std::uint8_t applyStencilOp(StencilOp op, std::uint8_t value, int reference)
{
    switch (op) {
    case StencilOp::Keep:
        break;
    case StencilOp::Zero:
        return 0;
    case StencilOp::Replace:
        return reference;
    case StencilOp::Increment:
        return std::min(value + 1, 255);
    case StencilOp::IncrementWrap:
        return value + 1;
    case StencilOp::Decrement:
        return std::max(value - 1, 0);
    case StencilOp::DecrementWrap:
        return value - 1;
    }
    return value;
}

/// Each triangle's result at the pixel if only one side of it is drawn. Nothing if it does not cover the pixel.
std::vector<std::optional<Crossing::DepthTest>> queryDepthTests(PassExecutor& executor, const Pass& counting,
                                                                const std::vector<NearbyTriangle>& triangles,
                                                                const PixelRect& pixel, bool isFront)
{
    Pass query = counting;
    query.target.scissor = pixel;
    query.clear = {};
    query.state.stencil.reset();
    query.state.colorWrite = false;
    query.state.cull = isFront ? Face::Back : Face::Front;
    query.draws = triangles | std::views::transform(&NearbyTriangle::draw) | std::ranges::to<std::vector>();

    const std::vector<unsigned> passed = executor.countFragments(query);
    query.state.depthWrite = false;
    query.state.depthTest = Compare::Always;
    const std::vector<unsigned> rasterized = executor.countFragments(query);
    query.state.depthClamp = true;
    const std::vector<unsigned> unclipped = executor.countFragments(query);

    using enum Crossing::DepthTest;
    std::vector<std::optional<Crossing::DepthTest>> results(passed.size());
    for (std::size_t i = 0; i < results.size(); ++i)
        if (rasterized[i] > 0 || unclipped[i] > 0)
            results[i] = passed[i] > 0 ? Passed : rasterized[i] > 0 ? Failed : Clipped;
    return results;
}

/// Follows the stencil value of one pixel through the counting passes.
struct StencilHistory {
    const ExecutedFrame& frame;
    PixelRect pixel;
    std::uint8_t stencil = 0;
    std::vector<Crossing> crossings;

    void addFaces(const Pass& pass, const std::vector<NearbyTriangle>& triangles, bool isFront)
    {
        const auto results = queryDepthTests(frame.executor, pass, triangles, pixel, isFront);
        const Pass executed = frame.getExecutedPart(pass);
        const bool hasStencilBits = pass.target.depth->format == Format::Depth24Stencil8;
        const StencilTest& test = *pass.state.stencil;
        const StencilOps ops = isFront ? test.ops : test.backOps.value_or(test.ops);

        for (const auto& [triangle, result] : std::views::zip(triangles, results)) {
            if (!result)
                continue;
            const DrawCall& draw = executed.draws[triangle.drawIndex];
            Crossing crossing{getEyeDistance(triangle.pointOnRay), draw.name, isFront, *result,
                              triangle.draw.first < draw.first + draw.count};
            if (hasStencilBits && crossing.drawn && crossing.depthTest != Crossing::DepthTest::Clipped) {
                const StencilOp op =
                    crossing.depthTest == Crossing::DepthTest::Passed ? ops.onDepthPass : ops.onDepthFail;
                const std::uint8_t after = applyStencilOp(op, stencil, test.reference);
                // From 255 to 0 is a change of +1.
                crossing.delta = (after - std::exchange(stencil, after) + 384) % 256 - 128;
            }
            crossings.push_back(crossing);
        }
    }

    float getEyeDistance(glm::dvec4 point) const
    {
        return point.w > 0 ? float(glm::distance(glm::dvec3(point) / point.w, glm::dvec3(frame.context.camera.eye())))
                           : std::numeric_limits<float>::infinity();
    }
};

/// Counting passes that write depth change what they are tested against, so this restores the surface's own.
void restoreDepth(const ExecutedFrame& frame, const Pass& counting, const PixelRect& pixel)
{
    if (!counting.state.depthWrite)
        return;
    const auto startsImage = [](const Pass& pass) { return pass.program.has(feature::ambient); };
    Pass surfaces = frame.getExecutedPart(*std::ranges::find_if(frame.plan.passes, startsImage));
    surfaces.target.scissor = pixel;
    surfaces.clear = {.depth = true};
    surfaces.state.colorWrite = false;
    frame.run(surfaces);
}

/// Another light clears the stencil buffer for its own count, so the first light's is then repeated for this pixel.
int readFirstLightStencil(const ExecutedFrame& frame, const std::vector<const Pass*>& counting, const PixelRect& pixel)
{
    if (frame.context.scene.lights.size() > 1 && frame.isDone(*counting.back())) {
        Passes repeated;
        for (const Pass* pass : counting)
            repeated.emplace_back(*pass).target.scissor = pixel;
        repeated.front().clear.stencil = true;
        restoreDepth(frame, repeated.front(), pixel);
        frame.executor.run(repeated);
    }
    return frame.executor.readStencil(*counting.front()->target.depth, pixel).cells[0];
}

QString formatDepthTest(Crossing::DepthTest result)
{
    return std::array{"passed", "failed", "clipped"}[int(result)];
}

QString explainCountMismatch(int sum, int stencil)
{
    if (sum == stencil)
        return {};
    return (sum - stencil) % 256 == 0
               ? ", since it has only 8 bits"
               : ", so this list misses faces. It looks for them where the built-in volume.vert puts them";
}

} // namespace

std::vector<Readout> VolumeProbe::describe(const Probe& probe) const
{
    const int sum = crossings.empty() ? 0 : crossings.back().count;
    Readout readout{zFail ? "Z-fail: the faces behind the surface count"
                          : "Z-pass: the faces in front of the surface count",
                    QString("The changes add up to %1, and the stencil holds %2%3.")
                        .arg(formatSigned(sum), formatSigned(stencil), explainCountMismatch(sum, stencil))};
    if (crossings.empty()) {
        readout.text.prepend("The eye's ray crosses no face of a volume. ");
        return {readout};
    }

    readout.table = {{"Distance", "Caster", "Face", "Depth test", "Change", "Count"}};
    for (const Crossing& crossing : crossings)
        readout.table.push_back({std::isinf(crossing.distance) ? "∞" : formatNumber(crossing.distance), crossing.caster,
                                 crossing.facesEye ? "front" : "back",
                                 crossing.drawn ? formatDepthTest(crossing.depthTest) : "not drawn yet",
                                 formatSigned(crossing.delta), formatSigned(crossing.count)});
    if (probe.surface) {
        // A face that lies on the surface counts as behind it.
        const auto frontCount = std::ranges::count_if(crossings, [&](const Crossing& crossing) {
            return crossing.distance < probe.distance &&
                   !(crossing.drawn && crossing.depthTest == Crossing::DepthTest::Failed);
        });
        readout.table.insert(readout.table.begin() + 1 + frontCount,
                             {formatNumber(probe.distance), probe.object, "surface", "", "", ""});
    }
    return {readout};
}

void VolumeProbe::addToJson(QJsonObject& json, const Probe&) const
{
    QJsonArray array;
    // JSON has no infinity, and a null would not sort.
    for (const Crossing& crossing : crossings)
        array << QJsonObject{{"distance", std::min(crossing.distance, std::numeric_limits<float>::max())},
                             {"caster", crossing.caster},
                             {"faces_eye", crossing.facesEye},
                             {"depth_test", formatDepthTest(crossing.depthTest)},
                             {"drawn", crossing.drawn},
                             {"delta", crossing.delta},
                             {"count", crossing.count}};
    json["volume"] = QJsonObject{{"method", zFail ? "zfail" : "zpass"}, {"stencil", stencil}, {"crossings", array}};
}

std::shared_ptr<const ProbeDetails> probeStencilCount(const ExecutedFrame& frame, const Probe& probe, const Pass&)
{
    // A student's own pass state may have the stencil test off.
    std::vector<const Pass*> counting = frame.plan.findPasses(PassRole::StencilCount);
    std::erase_if(counting, [](const Pass* pass) { return !pass->state.stencil; });
    if (counting.empty())
        return nullptr;

    StencilHistory volumeProbe{frame, {flipRow(probe.pixel, frame.context.size), {1, 1}}};
    restoreDepth(frame, *counting.front(), volumeProbe.pixel);
    std::vector<NearbyTriangle> triangles;
    for (std::size_t i = 0; i < counting.size(); ++i) {
        const Pass& pass = *counting[i];
        if (i == 0 || pass.draws != counting[i - 1]->draws)
            triangles = findTrianglesNear(pass, volumeProbe.pixel.origin, makeVolumeTransform);
        if (pass.state.cull != Face::Front)
            volumeProbe.addFaces(pass, triangles, true);
        if (pass.state.cull != Face::Back)
            volumeProbe.addFaces(pass, triangles, false);
    }

    const auto result = std::make_shared<VolumeProbe>();
    result->zFail = counting.front()->state.stencil->ops.onDepthFail != StencilOp::Keep;
    result->stencil = readFirstLightStencil(frame, counting, volumeProbe.pixel);
    result->crossings = std::move(volumeProbe.crossings);
    std::ranges::stable_sort(result->crossings, {}, &Crossing::distance);
    int count = 0;
    for (Crossing& crossing : result->crossings)
        crossing.count = count += crossing.delta;
    return result;
}

VertexTransform makeVolumeTransform(const Pass& pass, const DrawCall& draw)
{
    return [&vertices = draw.vertices->get(), worldFromModel = glm::dmat4(draw.worldFromModel),
            extrusion = Extrusion::fromDraw(pass, draw)](Index vertex) {
        const glm::dvec4 world = worldFromModel * glm::dvec4(vertices.positions[vertex], 1);
        return vertices.extruded[vertex] > 0.5f ? extrusion.apply(world) : world;
    };
}

} // namespace shadowlab
