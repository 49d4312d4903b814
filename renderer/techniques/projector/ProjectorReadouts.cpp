#include "renderer/techniques/projector/ProjectorReadouts.h"

#include "renderer/frame/DescribeState.h"
#include "renderer/techniques/common/DebugDraw.h"
#include "renderer/techniques/shadow_map/ShadowMapReadouts.h"

namespace shadowlab {
namespace {

/// Each method's passes, with the state that each changes, from the real lists.
Readout compareMethods(const RenderContext& context, int sliceCount)
{
    Readout readout{"The two methods", "Each pass, and the state that it changes.", {{"Stencil-tagged", "Packed"}}};
    QStringList totals;
    for (const Projector::Method method : {Projector::Method::StencilTagged, Projector::Method::Packed}) {
        const Passes passes = Projector(context, method).buildSurfacePasses();
        readout.table.resize(std::max(readout.table.size(), passes.size() + 1));
        for (std::size_t i = 0; i < passes.size(); ++i) {
            QStringList changes;
            for (const StateLine& line : describeState(passes, i))
                if (line.changed && line.aspect != "Clear")
                    changes << line.aspect.toLower();
            readout.table[i + 1] << QString("%1. %2\n%3").arg(i + 1).arg(passes[i].title, changes.join(", ")).trimmed();
        }
        const int passesPerSlice = method == Projector::Method::StencilTagged ? 2 : 1;
        totals << QString("%1 for each plane: %2 in all")
                      .arg(passesPerSlice == 2 ? "Two passes" : "One pass")
                      .arg(passes.size() + passesPerSlice * sliceCount + (sliceCount > 0));
    }
    readout.table.push_back(totals);
    return readout;
}

} // namespace

void addProjectorReadouts(FramePlan& plan, const Projector& projector, const std::vector<Polygon>& slices)
{
    const auto& [context, method, map] = projector;
    if (method == Projector::Method::Unshadowed)
        plan.notes << "Shadows are off.";
    else if (method == Projector::Method::Packed)
        plan.notes << QString("Packed: the slide has the map's %1 × %1 texels, unfiltered.").arg(map.image.size.x);
    else
        plan.stencilMeaning = "1 tags a lit pixel, until the slide is applied.";
    plan.readouts = std::vector{compareMethods(context, int(slices.size()))} + describeCoordinateSpaces(context, map);

    const glm::vec4 color(palette::light, std::min(0.3f, 2.f / float(slices.size() + 1)));
    for (const Polygon& slice : slices)
        plan.overviewDraws.push_back(withFlatColor(DrawCall::fromPoints(Primitive::Triangles, triangulateFan(slice)),
                                                   "position.vert", color, color));
}

} // namespace shadowlab
