#include "renderer/techniques/shadow_map/ShadowMapProbe.h"

#include "renderer/analysis/FragmentQuery.h"
#include "renderer/analysis/ProbeReport.h"

namespace shadowlab {
namespace {

constexpr int neighbourhoodRadius = 2;

Polygon projectTexelOntoSurface(const ShadowMap& map, const ShadowMapCoord& coord, const Probe& probe)
{
    Polygon corners;
    for (const glm::ivec2 offset : {glm::ivec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
        const Segment ray = ShadowMapCoord{coord.face, coord.texel() + offset}.getRay(map);
        const float t = glm::dot(probe.position - ray.origin, probe.normal) / glm::dot(ray.direction, probe.normal);
        if (!(t > 0 && t < 2))
            return {};
        corners.push_back(ray.at(t));
    }
    return corners;
}

/// Runs the built-in or edited shader on the fragment, and fills in what it computes. Returns its position in the map.
ShadowMapCoord queryShadowCoord(const ExecutedFrame& frame, const ShadowMap& map, glm::vec3 position, Pass query,
                                ShadowMapProbe& result)
{
    query.program.fragment = "probe_map.frag";
    map.bindProjection(query);
    inheritLookupMistake(query, frame.plan);
    query.uniforms.push_back({"outputsDepths", 0});
    const glm::vec4 where = frame.queryFragment(query);
    query.uniforms.back().value = 1;
    const glm::vec4 depths = frame.queryFragment(query);

    const ShadowMapCoord coord =
        map.image.cube ? ShadowMapCoord::fromWorld(map, position)
                       : ShadowMapCoord{std::max(int(where.z), 0),
                                        glm::clamp(glm::vec2(where), -1000.f, 1000.f) * glm::vec2(map.image.size)};
    const ViewProjection light = map.frustum.viewpoint(coord.face);
    const bool isAltered = frame.plan.hasMistake || !frame.state().shaders.empty();
    result.inLightView = transformPoint(light.viewFromWorld, position);
    result.inClip = light.clipFromWorld() * glm::vec4(position, 1);
    result.inTexture = isAltered && !map.image.cube ? glm::vec3(where.x, where.y, depths.x)
                                                    : projectPoint(biasMatrix * light.clipFromWorld(), position);
    result.onMap = where.w > 0;
    result.cubeFace = map.image.cube ? std::optional(coord.face) : std::nullopt;
    result.cascade = map.image.layers > 1 ? std::optional(coord.face) : std::nullopt;
    result.texel = coord.texel();
    result.fragmentDepth = depths.x;
    result.biasedDepth = depths.y;
    return coord;
}

TexelWindow readTexelWindow(const ExecutedFrame& frame, const ShadowMap& map, const ShadowMapCoord& coord,
                            const std::optional<FilterProbe>& filter)
{
    constexpr int maxCellRadius = 24;
    float reach = 0;
    if (filter)
        for (const FilterTap& tap : filter->search + filter->taps)
            reach = std::max({reach, std::abs(tap.offset.x), std::abs(tap.offset.y)});
    const int radius = std::max(neighbourhoodRadius, int(std::ceil(std::min(reach, float(map.image.size.x)))) + 1);
    const int stride = (radius + maxCellRadius - 1) / maxCellRadius, cellRadius = (radius + stride - 1) / stride;

    std::vector<ShadowMapCoord> coords = coord.getNeighbourhood(cellRadius);
    const glm::vec2 centre = glm::vec2(coord.texel()) + 0.5f;
    for (ShadowMapCoord& cell : coords)
        cell.texels = centre + (cell.texels - centre) * float(stride);
    TexelWindow window{Array2D<float>(glm::ivec2(2 * cellRadius + 1)), stride, coord.texels - centre};
    window.depths.cells = readTexels(frame, map, coords);
    return window;
}

QString formatTexel(glm::ivec2 texel)
{
    return QString("(%1, %2)").arg(formatNumber(texel.x, 7), formatNumber(texel.y, 7));
}

Readout describeNeighbourhood(const ShadowMapProbe& map, const Probe& probe)
{
    const QString face = map.cubeFace  ? " of face " + QStringList{"+X", "−X", "+Y", "−Y", "+Z", "−Z"}[*map.cubeFace]
                         : map.cascade ? QString(" of cascade %1").arg(*map.cascade + 1)
                                       : "";
    Readout readout{"Texel " + formatTexel(map.texel) + face + " and its neighbours",
                    map.occluder ? QString("The %1 wrote it, at %2.")
                                       .arg(map.occluder->name, formatPoint(probe.toFileSpace(map.occluder->position)))
                                 : QString("No caster has written it."),
                    {{""}}};
    const glm::ivec2 size = map.neighbours.size, centre = size / 2, first = map.texel - centre;
    for (int x = 0; x < size.x; ++x)
        readout.table[0] << formatNumber(first.x + x, 7);
    for (int y = size.y - 1; y >= 0; --y) {
        QStringList& row = readout.table.emplace_back(formatNumber(first.y + y, 7));
        for (int x = 0; x < size.x; ++x) {
            const QString depth = QString::number(map.neighbours[{x, y}], 'f', 4);
            row << (glm::ivec2(x, y) == centre ? '[' + depth + ']' : depth);
        }
    }
    return readout;
}

Readout describeComparison(const ShadowMapProbe& map)
{
    Readout readout{map.compared ? "The comparison" : "The comparison, which is still to come",
                    "The fragment's depth, less the bias, against the stored depth: " +
                        map.formatComparison(map.storedDepth) + '.'};
    if (map.taps.size() == 1)
        return readout;

    float visibility = 0;
    readout.table = {{"Texel", "Weight", "Comparison"}};
    for (const Tap& tap : map.taps) {
        readout.table.push_back(
            {formatTexel(tap.texel), QString::number(tap.weight, 'f', 2), map.formatComparison(tap.stored)});
        visibility += tap.lit ? tap.weight : 0;
    }
    readout.text = QString("The fragment's depth, less the bias, against four stored depths. The weights of the lit "
                           "ones add up to %1.")
                       .arg(visibility, 0, 'f', 2);
    return readout;
}

} // namespace

QString ShadowMapProbe::formatComparison(float stored) const
{
    // Enough decimals for the printed comparison to come out as the real one did.
    const double gap = std::abs(double(biasedDepth) - stored);
    const int decimalCount = gap > 0 ? std::clamp(int(std::ceil(-std::log10(gap / 3))), 4, 9) : 4;
    const auto format = [&](double value) { return QString::number(value, 'f', decimalCount); };
    const bool lit = biasedDepth <= stored;
    return QString("%1 − %2 %3 %4, so %5")
        .arg(format(fragmentDepth), format(double(fragmentDepth) - biasedDepth), lit ? "≤" : ">", format(stored),
             formatLit(lit));
}

std::vector<Readout> ShadowMapProbe::describe(const Probe& probe) const
{
    const Readout spaces{"From the world to the map",
                         onMap ? "" : "The point is off the map, so there is no texel to compare with.",
                         {{"Space", "x", "y", "z", "w"},
                          formatCoordinateRow("World", {probe.toFileSpace(probe.position), 1}),
                          formatCoordinateRow("Light's view", {inLightView, 1}),
                          formatCoordinateRow("Clip", inClip),
                          formatCoordinateRow("Texture", {inTexture, 1})}};
    if (filter && !probe.isDecidedByUserCode())
        return filter->describe() + std::vector{spaces};

    std::vector readouts{spaces};
    if (onMap)
        readouts.push_back(describeNeighbourhood(*this, probe));
    if (onMap && !probe.isDecidedByUserCode())
        readouts.push_back(describeComparison(*this));
    if (hasMistake && compared && probe.facesLight && probe.isInSpotCone)
        readouts.push_back(
            {"What the pass decided", QString("The lines above say what a right comparison makes of these numbers. The "
                                              "pass itself let %1 % of the light through.")
                                          .arg(std::round(100 * probe.visibility))});
    return readouts;
}

void ShadowMapProbe::addToJson(QJsonObject& json, const Probe& probe) const
{
    QJsonArray tapArray, neighbourArray, footprintArray;
    for (const Tap& tap : taps)
        tapArray << QJsonObject{
            {"texel", toJson(tap.texel)}, {"weight", tap.weight}, {"stored_depth", tap.stored}, {"lit", tap.lit}};
    for (const float depth : neighbours.cells)
        neighbourArray << depth;
    for (const glm::vec3 corner : footprint)
        footprintArray << toJson(probe.toFileSpace(corner));

    json["map"] = QJsonObject{{"light_view", toJson(inLightView)},
                              {"clip", toJson(inClip)},
                              {"texture", toJson(inTexture)},
                              {"on_map", onMap},
                              {"cube_face", cubeFace ? QJsonValue(*cubeFace) : QJsonValue()},
                              {"cascade", cascade ? QJsonValue(*cascade + 1) : QJsonValue()},
                              {"texel", toJson(texel)},
                              {"fragment_depth", fragmentDepth},
                              {"biased_depth", biasedDepth},
                              {"stored_depth", storedDepth},
                              {"comparison", formatComparison(storedDepth)},
                              {"taps", tapArray},
                              {"filter", filter ? filter->toJsonObject() : QJsonValue()},
                              {"neighbours", neighbourArray},
                              {"footprint", footprintArray},
                              {"occluder", toJson(occluder, probe.origin)}};
}

std::shared_ptr<const ProbeDetails> probeShadowMap(const ExecutedFrame& frame, const Probe& probe,
                                                   const Pass& fragmentQuery)
{
    const ShadowMap* map = frame.plan.findData<ShadowMap>();
    if (!map || !probe.surface)
        return nullptr;

    const auto result = std::make_shared<ShadowMapProbe>();
    const ShadowMapCoord coord =
        queryShadowCoord(frame, *map, applyNormalOffset(*map, probe.position, probe.normal), fragmentQuery, *result);
    const Pass& lookup = *frame.plan.findPasses(PassRole::ShadowMapLookup).front();
    result->compared = frame.isDone(lookup);
    result->hasMistake = frame.plan.hasMistake;

    result->neighbours = Array2D<float>(glm::ivec2(2 * neighbourhoodRadius + 1));
    result->neighbours.cells = readTexels(frame, *map, coord.getNeighbourhood(neighbourhoodRadius));
    result->storedDepth = result->neighbours[glm::ivec2(neighbourhoodRadius)];
    result->taps = getTaps(
        coord, std::ranges::any_of(lookup.inputs, [](const TextureBinding& input) { return input.sampling.compare; }));
    for (Tap& tap : result->taps) {
        tap.stored = result->neighbours[tap.texel - result->texel + neighbourhoodRadius];
        tap.lit = result->biasedDepth <= tap.stored;
    }
    if (result->compared && isWide(map->filter))
        result->filter = FilterProbe::capture(frame, *map, coord, probe.position, fragmentQuery);

    if (result->onMap) {
        result->window = readTexelWindow(frame, *map, coord, result->filter);
        result->footprint = projectTexelOntoSurface(*map, coord, probe);
        if (const std::optional<Hit> hit = traceTexel(frame.rays, *map, coord.face, result->texel);
            hit && result->storedDepth < 1)
            result->occluder = makeOccluder(frame, *hit);
    }
    return result;
}

} // namespace shadowlab
