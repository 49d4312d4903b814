#include "renderer/techniques/shadow_volume/VolumeCrossSection.h"

#include "renderer/analysis/SectionCanvas.h"
#include "renderer/techniques/shadow_volume/ShadowVolumes.h"
#include "renderer/techniques/shadow_volume/VolumeProbe.h"

namespace shadowlab {
namespace {

/// A point at infinity is drawn `distance` from its caster.
glm::dvec3 extrudeFinitely(const Extrusion& extrusion, glm::dvec3 point, double distance)
{
    const glm::dvec4 end = extrusion.apply(point);
    return end.w > 0 ? glm::dvec3(end) : point + normalizeOrZero(glm::dvec3(end)) * distance;
}

std::vector<Polyline> intersectVolumeFaces(const PlaneBasis& basis, const DrawCall& draw, const Extrusion& extrusion,
                                           double farDistance)
{
    const Vertices& vertices = draw.vertices->get();
    const glm::dmat4 worldFromModel = draw.worldFromModel;
    return intersectTriangles(basis, std::span(draw.indices->get()).subspan(draw.first, draw.count), [&](Index vertex) {
        const glm::dvec3 world = worldFromModel * glm::dvec4(vertices.positions[vertex], 1);
        return vertices.extruded[vertex] > 0.5f ? extrudeFinitely(extrusion, world, farDistance) : world;
    });
}

void intersectCountedFaces(VolumeOverlay& overlay, const CrossSection& section, const Pass& counting,
                           double farDistance)
{
    for (const DrawCall& draw : counting.draws) {
        for (const Polyline& line :
             intersectVolumeFaces(section.basis, draw, Extrusion::fromDraw(counting, draw), farDistance)) {
            for (const auto& [from, to] : std::views::pairwise(line)) {
                const bool isFront =
                    (glm::determinant(glm::mat2(to - from, section.eye - to)) < 0) != draw.isMirrored();
                (isFront ? overlay.frontFaces : overlay.backFaces).push_back({from, to});
            }
        }
    }
}

/// A volume is all that its light cap sweeps out as it is extruded.
void intersectInterior(VolumeOverlay& overlay, const PlaneBasis& basis, const ExecutedFrame& frame, double farDistance)
{
    const ShadowVolumes volumes(frame.context, frame.light(), SilhouetteRule::AnyMesh);
    for (const ShadowVolume& volume : volumes.list) {
        if (!intersectsBox(basis, volume.mesh->bounds.transformed(volume.worldFromModel)))
            continue;
        const DrawCall cap = volume.makeLightCapDraw();
        const Extrusion extrusion = Extrusion::fromDraw({.uniforms = volumes.getUniforms()}, cap);
        for (Polyline region : intersectVolumeFaces(basis, cap, extrusion, farDistance)) {
            for (std::size_t i = region.size(); i-- > 0;)
                region.push_back(basis.flatten(extrudeFinitely(extrusion, basis.toWorld(region[i]), farDistance)));
            overlay.interior.push_back(std::move(region));
        }
    }
}

/// The counted half of the eye ray is thick, and the other half dashed.
void paintCountedRay(SectionCanvas& canvas, const CrossSection& section, bool isZFail)
{
    const auto getPen = [&](bool isCounted) {
        return isCounted ? canvas.pen(hue::eye, 2.6) : canvas.pen(hue::eye, 1, Qt::DashLine);
    };
    canvas.stroke({section.eyeRayStart, {}}, getPen(!isZFail));
    canvas.stroke({{}, section.getEyeRayPoint(section.getEyeRayLength())}, getPen(isZFail));
    if (section.nearPlane.empty())
        return;

    const Polyline frustum{section.nearPlane.front(), section.eye, section.nearPlane.back()};
    canvas.stroke(frustum, canvas.pen(hue::eye, 0.6));
    canvas.stroke(section.nearPlane, canvas.pen(hue::eye, 2));
    // At the scale of the scene the near plane is a speck, so its line is extended.
    const glm::vec2 extension = glm::normalize(frustum[2] - frustum[0]) * float(canvas.em() / canvas.pixelsPerUnit());
    canvas.stroke({section.eyeRayStart - extension, section.eyeRayStart + extension}, canvas.pen(hue::eye, 1));
}

/// Crossings that are too close together on the screen to have a label each.
struct CrossingGroup {
    float first = 0, last = 0; ///< Distances from the eye.
    int increments = 0, decrements = 0;
};

std::vector<CrossingGroup> groupCrossings(const SectionCanvas& canvas, const CrossSection& section,
                                          const VolumeProbe& volumeProbe)
{
    std::vector<CrossingGroup> groups;
    for (const Crossing& crossing : volumeProbe.crossings) {
        const float distance = std::min(crossing.distance, section.getEyeRayLength());
        if (crossing.delta == 0)
            continue;
        if (groups.empty() || (distance - groups.back().first) * canvas.pixelsPerUnit() > 0.5 * canvas.em())
            groups.push_back({distance});
        groups.back().last = distance;
        (crossing.delta > 0 ? groups.back().increments : groups.back().decrements) += crossing.delta;
    }
    return groups;
}

/// On each segment of the counted half of the ray. Z-fail counts from the far end towards the surface.
void paintRunningCount(SectionCanvas& canvas, const CrossSection& section, bool isZFail,
                       std::vector<CrossingGroup> groups)
{
    const float surfaceDistance = glm::length(section.eye);
    if (isZFail)
        std::ranges::reverse(groups);
    groups.push_back({surfaceDistance, surfaceDistance});

    float from = isZFail ? section.getEyeRayLength() : glm::distance(section.eye, section.eyeRayStart);
    int count = 0;
    for (const CrossingGroup& group : groups) {
        const float to = isZFail ? group.last : group.first;
        if (const auto visible = canvas.clipSegment(section.getEyeRayPoint(from), section.getEyeRayPoint(to))) {
            const bool fits = glm::distance((*visible)[0], (*visible)[1]) * canvas.pixelsPerUnit() > 2 * canvas.em();
            canvas.label(((*visible)[0] + (*visible)[1]) / 2.f, fits ? glm::vec2(0) : -getUpwardNormal(section.eye),
                         formatNumber(count), fits ? Qt::white : hue::eye, fits ? hue::eye : QColor(215, 232, 250));
        }
        count += group.increments + group.decrements;
        from = isZFail ? group.first : group.last;
    }
}

void paintCrossings(SectionCanvas& canvas, const CrossSection& section, const VolumeProbe& volumeProbe)
{
    for (const Crossing& crossing : volumeProbe.crossings) {
        const QColor color = crossing.facesEye ? hue::front : hue::back;
        canvas.dot(section.getEyeRayPoint(std::min(crossing.distance, section.getEyeRayLength())), 0.2,
                   crossing.delta != 0 ? color : Qt::white, canvas.pen(color, 1));
    }

    const std::vector<CrossingGroup> groups = groupCrossings(canvas, section, volumeProbe);
    paintRunningCount(canvas, section, volumeProbe.zFail, groups);
    for (const auto& [first, last, increments, decrements] : groups) {
        const QString text =
            (increments ? formatSigned(increments) : "") + ' ' + (decrements ? formatSigned(decrements) : "");
        const bool isFront = (increments != 0) != volumeProbe.zFail;
        const QColor color = increments && decrements ? hue::surface : isFront ? hue::front : hue::back;
        const glm::vec2 point = section.getEyeRayPoint(first);
        const auto visible = canvas.clipSegment(glm::vec2(0), point);
        const bool isAtInfinity = visible && first >= section.getEyeRayLength();
        canvas.label(isAtInfinity ? glm::mix((*visible)[0], (*visible)[1], 0.97f) : point, getUpwardNormal(section.eye),
                     text.trimmed() + (isAtInfinity ? " at ∞" : ""), Qt::white, color);
    }
}

} // namespace

void VolumeOverlay::paintRegions(SectionCanvas& canvas, const CrossSection&) const
{
    for (const Polyline& region : interior)
        canvas.fill(region, hue::shadow);
}

void VolumeOverlay::paintLines(SectionCanvas& canvas, const CrossSection& section) const
{
    for (const Polyline& face : backFaces)
        canvas.stroke(face, canvas.pen(hue::back, 1.1));
    for (const Polyline& face : frontFaces)
        canvas.stroke(face, canvas.pen(hue::front, 1.1));
    if (const VolumeProbe* volumeProbe = section.probe.find<VolumeProbe>())
        paintCountedRay(canvas, section, volumeProbe->zFail);
}

void VolumeOverlay::paintLabels(SectionCanvas& canvas, const CrossSection& section) const
{
    const VolumeProbe* volumeProbe = section.probe.find<VolumeProbe>();
    if (!volumeProbe)
        return;
    const auto labelHalf = [&](glm::vec2 end, const QString& method, bool isCounted) {
        canvas.drawSegmentLabel({}, end, {method + (isCounted ? " counts here" : " would count here"), method},
                                isCounted ? hue::eye : hue::faint);
    };
    labelHalf(section.eyeRayStart, "z-pass", !volumeProbe->zFail);
    labelHalf(section.getEyeRayPoint(section.getEyeRayLength()), "z-fail", volumeProbe->zFail);
    paintCrossings(canvas, section, *volumeProbe);

    const glm::vec2 above =
        glm::normalize(getUpwardNormal(section.eye)) * float(0.7 * canvas.em() / canvas.pixelsPerUnit());
    canvas.label(section.eyeRayStart + above, {1, 0}, "near plane", hue::eye);
}

void addVolumeFaces(CrossSection& section, const ExecutedFrame& frame)
{
    const std::vector<const Pass*> counting = frame.plan.findPasses(PassRole::StencilCount);
    if (counting.empty())
        return;
    const auto overlay = std::make_shared<VolumeOverlay>();
    section.overlay = overlay;

    // The volumes appear with the first step that shows their sides.
    const auto drawsSides = [](const Pass& pass) {
        return std::ranges::contains(pass.draws, GeometryRole::VolumeSides, &DrawCall::role);
    };
    if (std::ranges::any_of(std::span(frame.plan.passes).first(frame.stepCount.value_or(frame.plan.passes.size())),
                            drawsSides)) {
        const double farDistance = 30 * frame.context.bounds.diagonal(); // Stands for infinity.
        intersectInterior(*overlay, section.basis, frame, farDistance);
        intersectCountedFaces(*overlay, section, *counting.front(), farDistance);
    }

    if (const VolumeProbe* volumeProbe = section.probe.find<VolumeProbe>()) {
        section.caption = QString("%1: the stencil is %2.")
                              .arg(volumeProbe->zFail ? "Z-fail" : "Z-pass", formatSigned(volumeProbe->stencil));
        section.legend = {{hue::shadow, "in a volume"},
                          {hue::front, "front face"},
                          {hue::back, "back face"},
                          {hue::eye, "running count"}};
        section.overlayHasEyeRay = true;
        section.eyeRayOvershoot = volumeProbe->zFail ? 0.35f : 0.2f;
    }
}

} // namespace shadowlab
