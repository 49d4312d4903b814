#include "renderer/views/Overview.h"
#include "renderer/techniques/Techniques.h"
#include "renderer/techniques/shadow_map/ShadowMapTechnique.h"

#include "renderer/scene/Polygon.h"
#include "renderer/scene/SceneDefaults.h"
#include "renderer/techniques/Techniques.h"
#include "renderer/techniques/common/DebugDraw.h"
#include "renderer/techniques/common/Translucency.h"
#include "renderer/techniques/shadow_map/Cascades.h"
#include "renderer/techniques/shadow_map/ShadowMapTechnique.h"
#include "renderer/techniques/shadow_volume/VolumeDebugDraw.h"

namespace shadowlab {
namespace {

constexpr std::array<glm::vec2, 4> imageCorners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

/// Outlines the frustum's near plane, and draws its side edges between the distances `from` and `maxDistance`.
std::vector<DrawCall> drawEdges(const ViewProjection& viewpoint, float from, float maxDistance, glm::vec3 color)
{
    std::vector<glm::vec3> ends;
    for (int i = 0; i < 4; ++i) {
        const glm::vec2 here = imageCorners[i], next = imageCorners[(i + 1) % 4];
        for (const float distance : {viewpoint.nearDistance(), maxDistance})
            ends += {viewpoint.pointAt(here, distance), viewpoint.pointAt(next, distance)};
        ends += {viewpoint.pointAt(here, from), viewpoint.pointAt(here, maxDistance)};
    }
    return drawThickLines(DrawCall::fromPoints(Primitive::Lines, ends), color, 1.8f);
}

/// Draws the frustum from its apex to `maxDistance`, with a translucent near plane.
std::vector<DrawCall> drawFrustum(const ViewProjection& viewpoint, float maxDistance, glm::vec3 color)
{
    const float nearest = viewpoint.nearDistance();
    Polygon nearPlane;
    for (const glm::vec2 corner : imageCorners)
        nearPlane.push_back(viewpoint.pointAt(corner, nearest));
    const glm::vec4 fillColor(color, 0.25f);
    return drawEdges(viewpoint, viewpoint.isPerspective() ? 0 : nearest, maxDistance, color) +
           std::vector{withFlatColor(DrawCall::fromPoints(Primitive::Triangles, triangulateFan(nearPlane)),
                                     "position.vert", fillColor, fillColor)};
}

/// Each cascade's box, and the slice of the camera's view that it is fitted to, in the cascade's tint.
std::vector<DrawCall> drawCascades(const LightFrustum& frustum, const RenderContext& renderContext)
{
    std::vector<DrawCall> draws;
    Camera slice = renderContext.scene.camera;
    for (int i = 0; i < frustum.faces(); ++i) {
        slice.nearPlane = frustum.cascades[i].from;
        slice.farPlane = frustum.cascades[i].to;
        const float aspect = float(renderContext.size.x) / float(renderContext.size.y);
        draws += drawEdges(frustum.viewpoint(i), frustum.nearPlane, frustum.farPlane, cascadeTints[i]) +
                 drawEdges(slice.viewpoint(aspect), slice.nearPlane, slice.farPlane, 0.6f * cascadeTints[i]);
    }
    return draws;
}

Passes buildOverviewPasses(ViewContext& viewContext, const RenderContext& renderContext)
{
    if (renderContext.scene.lights.empty())
        return {buildAmbientPass(renderContext)};
    if (!renderContext[setting::shadows])
        return buildUnshadowedPasses(renderContext);
    ShadowMap map = viewContext.map();
    if (map.use == FrustumUse::Projector)
        map.filter = MapFilter::Hardware;
    Passes passes = buildShadowMapPasses(renderContext, 0, map);
    for (std::size_t light = 1; light < renderContext.scene.lights.size(); ++light)
        passes += buildShadowMapPasses(renderContext, light, {renderContext, light, FrustumUse::Shadows});
    return passes;
}

} // namespace

ViewImage renderOverview(ViewContext& viewContext, const ViewRequest& request)
{
    SceneState outside = viewContext.state;
    outside.scene.camera = viewContext.state.overview.value_or(makeOverviewCamera(viewContext.state.scene));
    const RenderContext renderContext(outside, viewContext.renderContext.caches, "overview", request.maxSize);

    const Camera& camera = viewContext.state.scene.camera;
    const float maxDistance =
        std::clamp(glm::distance(camera.position, camera.target), camera.nearPlane, camera.farPlane);
    std::vector<DrawCall> overlayDraws = viewContext.plan.overviewDraws;
    if (!renderContext.scene.lights.empty()) {
        if (overlayDraws.empty() && !getCapabilities(viewContext.state).projectsSlide)
            overlayDraws = drawTransparentSides(
                ShadowVolumes(renderContext, renderContext.scene.lights[0], SilhouetteRule::AnyMesh));
        const LightFrustum& frustum = viewContext.map().frustum;
        if (!frustum.cascades.empty())
            overlayDraws += drawCascades(frustum, viewContext.renderContext);
        else
            for (int face = 0; face < frustum.faces(); ++face)
                overlayDraws +=
                    drawFrustum(frustum.viewpoint(face), frustum.isCube() ? frustum.fittedFar / 4 : frustum.farPlane,
                                palette::light);
    }
    overlayDraws += drawFrustum(viewContext.renderContext.camera, maxDistance, palette::camera);

    Passes passes = buildOverviewPasses(viewContext, renderContext);
    passes += buildTranslucentPasses(renderContext, passes);
    passes.push_back(buildOverlayPass(renderContext, {}, overlayDraws));
    viewContext.run(passes);
    return {.texture = viewContext.publishImage(renderContext, passes),
            .subViewports = {{renderContext.camera}},
            .legend = {.text = QString("Camera: %1°, near %2, drawn as far as its target at %3")
                                   .arg(formatNumber(camera.fov, 3), formatNumber(camera.nearPlane, 3),
                                        formatNumber(maxDistance, 3))}};
}

} // namespace shadowlab
