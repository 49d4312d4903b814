#include "renderer/analysis/DepthPrecision.h"

#include "renderer/frame/SceneDraws.h"

namespace shadowlab {
namespace {

float getViewDepth(const ViewProjection& camera, glm::vec3 point)
{
    return -transformPoint(camera.viewFromWorld, point).z;
}

/// The largest near distance, to one significant digit, that clips no visible surface.
float findFarthestNearPlane(const ExecutedFrame& frame)
{
    const RenderContext& context = frame.context;
    const glm::vec3 eye = context.scene.camera.position;
    float boundsDistance = std::numeric_limits<float>::max();
    for (const Object& object : context.scene.objects)
        if (isSurface(object))
            boundsDistance = std::min(boundsDistance, object.bounds(context.scene.time).distanceTo(eye));
    // For a given distance, view depth is smallest at an image corner.
    const float boundsDepth = boundsDistance / glm::distance(context.camera.pointAt({0, 0}, 1), eye);

    // Inside a bounding box the distance is 0, so also trace a grid of rays, with a safety factor.
    constexpr int gridSize = 32;
    float tracedDepth = context.scene.camera.farPlane;
    for (int i = 0; i < gridSize * gridSize; ++i) {
        const glm::vec2 uv = glm::vec2(glm::ivec2(i % gridSize, i / gridSize)) / float(gridSize - 1);
        if (const std::optional<Hit> hit = frame.rays.firstSurface(context.camera.rayThrough(uv)))
            tracedDepth = std::min(tracedDepth, getViewDepth(context.camera, hit->position));
    }

    const float limit = std::max(boundsDepth / 2, std::min(tracedDepth, context.scene.camera.farPlane) / 50);
    const float decade = std::pow(10.f, std::floor(std::log10(limit)));
    return std::floor(limit / decade) * decade;
}

} // namespace

float getDepthResolution(const ViewProjection& camera, glm::vec3 point)
{
    constexpr float depthStepCount = 1 << 24;
    const float depth = getViewDepth(camera, point);
    return depth / camera.nearDistance() * depth / depthStepCount;
}

std::optional<Diagnosis> diagnoseDepthPrecision(const ExecutedFrame& frame, const Probe& probe, float gap,
                                                const QString& subject)
{
    // Covers the polygon offset, the rounding of both depths, and a ray that is oblique to the view axis.
    constexpr float maxAmbiguousSteps = 16;
    const float resolution = getDepthResolution(frame.context.camera, probe.position);
    if (!(gap <= maxAmbiguousSteps * resolution))
        return std::nullopt;
    const float nearPlane = frame.context.scene.camera.nearPlane, suggested = findFarthestNearPlane(frame);
    if (!(suggested >= 4 * nearPlane))
        return std::nullopt;

    return Diagnosis{
        "precision",
        QString("The camera's depth precision is too low. With the near plane at %1, one step of the depth buffer "
                "is %2 units here, so the depth test cannot tell this surface from %3, %4 units away.")
            .arg(formatNumber(nearPlane, 3), formatNumber(resolution, 2), subject, formatNumber(gap, 2)),
        SuggestedFix{.label = "Move the camera's near plane to " + formatNumber(suggested), .cameraNear = suggested}};
}

} // namespace shadowlab
