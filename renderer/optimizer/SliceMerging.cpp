#include "renderer/optimizer/SliceMerging.h"

namespace shadowlab {

bool mergeVolumetricSlices(Passes& passes)
{
    const auto isSlice = [](const Pass& pass) { return pass.role == PassRole::VolumetricSlice; };
    const auto first = std::ranges::find_if(passes, isSlice);
    const auto composite = std::find_if_not(first, passes.end(), isSlice);
    if (composite == passes.end())
        return false;

    Pass merged = composite[-1];
    merged.clear = first->clear;
    if (std::exchange(merged.state.stencil, std::nullopt))
        merged.program.fragment = "projector_merged.frag";

    std::vector<glm::vec3> corners;
    for (const Pass& slice : std::span(first, composite))
        if (slice.state.colorWrite)
            corners += slice.draws[0].vertices->get().positions;
    const auto toClip = [clipFromWorld = merged.viewpoint.clipFromWorld()](glm::vec3 corner) {
        return clipFromWorld * glm::vec4(corner, 1);
    };
    composite->target.scissor = PixelRect::around(
        corners | std::views::transform(toClip) | std::ranges::to<std::vector>(), merged.target.viewport().size);

    merged.draws = {DrawCall::fromPoints(Primitive::Triangles, std::move(corners))};
    passes.insert(passes.erase(first, composite), merged);
    return true;
}

} // namespace shadowlab
