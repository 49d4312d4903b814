#include "renderer/techniques/shadow_map/ShadowMapCrossSection.h"

#include "renderer/analysis/SectionCanvas.h"
#include "renderer/techniques/shadow_map/ShadowMapProbe.h"

namespace shadowlab {
namespace {

/// The section holds the light, so the map sees it as a line. These are the points, in texels and in order, where that
/// line passes from one texel to the next.
std::vector<glm::vec2> findTexelBorders(const PlaneBasis& basis, const ShadowMap& map, int face)
{
    const glm::dvec4 plane = toTexturePlane(map, face, basis.origin, basis.normal());
    const double size = map.image.size.x;
    std::vector<glm::vec2> borders;
    for (int axis = 0; axis < 2; ++axis) {
        for (int line = 0; line <= map.image.size.x; ++line) {
            glm::dvec2 point(line);
            point[1 - axis] = -(plane[axis] * line + plane.w * size) / plane[1 - axis];
            if (point[1 - axis] >= 0 && point[1 - axis] <= size)
                borders.emplace_back(point);
        }
    }
    const glm::dvec2 direction(-plane.y, plane.x);
    std::ranges::sort(borders, {}, [&](glm::vec2 point) { return glm::dot(glm::dvec2(point), direction); });
    borders.erase(std::unique(borders.begin(), borders.end()), borders.end());
    return borders;
}

std::vector<TexelSegment> intersectTexels(const ExecutedFrame& frame, const ShadowMap& map, const CrossSection& section,
                                          int face)
{
    const std::vector<glm::vec2> borders = findTexelBorders(section.basis, map, face);
    std::vector<ShadowMapCoord> coords;
    for (const auto& [from, to] : std::views::pairwise(borders))
        coords.push_back(ShadowMapCoord::fromTexel(face, glm::floor((from + to) / 2.f)));
    const std::vector<float> depths = readTexels(frame, map, coords);

    const ShadowMapProbe* lookup = section.probe.find<ShadowMapProbe>();
    const float end = 4 * map.frustum.sceneFar;
    std::vector<TexelSegment> segments(coords.size());
    for (std::size_t i = 0; i < segments.size(); ++i) {
        segments[i].empty = depths[i] >= 1;
        segments[i].probed = lookup && lookup->face() == face && lookup->texel == coords[i].texel();
        for (std::size_t side = 0; side < 2; ++side) {
            const auto getPoint = [&](float distance) {
                return section.basis.flatten(
                    ShadowMapCoord{face, borders[i + side]}.toWorld(map, std::min(distance, end)));
            };
            segments[i].sides[side] = {getPoint(map.frustum.nearPlane), getPoint(map.toDistance(depths[i])),
                                       getPoint(computeShadowThresholdDistance(map, face, depths[i])), getPoint(end)};
        }
    }
    return segments;
}

bool areTexelsResolved(const SectionCanvas& canvas, float texelWidth)
{
    return texelWidth * canvas.pixelsPerUnit() > 0.3 * canvas.em();
}

void paintDepthProfile(SectionCanvas& canvas, const std::vector<TexelSegment>& segments,
                       glm::vec2 TexelSegment::Side::* depth, const QPen& pen)
{
    Polyline line;
    for (const TexelSegment& segment : segments) {
        if (segment.empty)
            canvas.stroke(std::exchange(line, {}), pen);
        else
            line += {segment.sides[0].*depth, segment.sides[1].*depth};
    }
    canvas.stroke(line, pen);
}

QString makeLookupCaption(const Probe& probe, const ShadowMapProbe& lookup)
{
    QString comparison = "At its texel, " + lookup.formatComparison(lookup.storedDepth) + '.';
    const double percent = std::round(100 * probe.visibility);
    if (lookup.hasMistake && lookup.compared)
        return QString("With the mistake, the pass lets %1 % of the light through.").arg(percent);
    if (lookup.filter)
        return comparison + QString(" The whole filter gives %1 % light.").arg(percent);
    if (lookup.taps.size() > 1 && lookup.compared)
        return comparison + QString(" Four texels together give %1 % light.").arg(percent);
    return comparison;
}

} // namespace

void TexelProfile::paintRegions(SectionCanvas& canvas, const CrossSection&) const
{
    // Where texels are too fine to draw each one's ray, a few rays show the fan.
    const double widthInPixels = std::max(texelWidth * canvas.pixelsPerUnit(), 1e-3);
    const std::size_t stride =
        areTexelsResolved(canvas, texelWidth) ? 1 : std::size_t(2 * canvas.em() / widthInPixels) + 1;

    for (const std::vector<TexelSegment>& segments : faces) {
        const TexelSegment::Side &first = segments.front().sides[0], &last = segments.back().sides[1];
        canvas.fill({first.start, last.start, last.end, first.end}, hue::beam);
        Polyline shadow;
        for (const TexelSegment& segment : segments) {
            const auto& [a, b] = segment.sides;
            shadow += {a.shadow, b.shadow};
            if (segment.probed)
                canvas.fill({a.start, b.start, b.shadow, a.shadow}, hue::probedTexel);
        }
        canvas.fill(shadow + Polyline{last.end, first.end}, hue::shadow);
        for (const TexelSegment& segment : segments | std::views::stride(stride))
            canvas.stroke({segment.sides[0].start, segment.sides[0].shadow}, canvas.pen(hue::sunlight, 0.5));
        canvas.stroke({first.start, last.start}, canvas.pen(hue::sunText, 1.5));
    }
}

void TexelProfile::paintLines(SectionCanvas& canvas, const CrossSection&) const
{
    const bool isResolved = areTexelsResolved(canvas, texelWidth);
    for (const std::vector<TexelSegment>& segments : faces) {
        if (isResolved)
            paintDepthProfile(canvas, segments, &TexelSegment::Side::stored, canvas.pen(hue::stored, 1));
        paintDepthProfile(canvas, segments, &TexelSegment::Side::shadow, canvas.pen(hue::stairs, isResolved ? 1.8 : 1));
    }
}

void addTexelProfile(CrossSection& section, const ExecutedFrame& frame)
{
    const ShadowMap* map = frame.plan.findData<ShadowMap>();
    if (!map)
        return;
    const ShadowMapProbe* lookup = section.probe.find<ShadowMapProbe>();
    const glm::vec3 point = section.basis.origin;
    const int probedFace = lookup ? lookup->face() : ShadowMapCoord::fromWorld(*map, point).face;

    const auto profile = std::make_shared<TexelProfile>();
    profile->texelWidth = getTexelWidth(*map, probedFace, point);
    // Cascades overlap, so only the one that the point reads is shown.
    for (int face = 0; face < map->frustum.faces(); ++face)
        if (face == probedFace || map->image.cube)
            if (std::vector<TexelSegment> segments = intersectTexels(frame, *map, section, face); !segments.empty())
                profile->faces.push_back(std::move(segments));
    section.overlay = profile;
    if (!profile->faces.empty())
        section.legend = {{hue::stored, "stored depth"},
                          {hue::stairs, "with the bias"},
                          {hue::shadow, "shadow"},
                          {hue::probedTexel, "its texel"}};

    // The close-up widens where grazing light makes the steps long, and to hold one that the bias has pushed far down.
    section.closeUpRadius = 2.5f * profile->texelWidth /
                            std::max(std::abs(frame.light().getIncidenceCosine(point, section.probe.normal)), 0.3f);
    if (lookup && lookup->storedDepth < 1)
        section.closeUpRadius = std::max(section.closeUpRadius,
                                         1.5f * (computeShadowThresholdDistance(*map, probedFace, lookup->storedDepth) -
                                                 map->toDistance(lookup->fragmentDepth)));
    if (!lookup || !lookup->onMap)
        return;

    section.caption = makeLookupCaption(section.probe, *lookup);
    // Deep in a shadow or far from any caster, a close-up would show nothing but the point.
    section.showsCloseUp =
        section.probe.diagnosis ||
        std::ranges::any_of(profile->faces | std::views::join, [&](const TexelSegment& segment) {
            return segment.probed && !segment.empty && glm::length(segment.sides[0].shadow) < 2 * section.closeUpRadius;
        });
}

} // namespace shadowlab
