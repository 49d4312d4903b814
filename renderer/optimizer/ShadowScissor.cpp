#include "renderer/optimizer/ShadowScissor.h"

#include "renderer/frame/SceneDraws.h"
#include "renderer/optimizer/ShadowRegion.h"
#include "renderer/techniques/common/Lighting.h"
#include "renderer/techniques/shadow_map/ShadowMapFilters.h"
#include "renderer/techniques/shadow_volume/VolumeSettings.h"

namespace shadowlab {
namespace {

bool isPlaneDraw(const DrawCall& draw)
{
    return draw.program.has(feature::plane);
}

Passes::iterator findFirstLightPass(Passes& passes, PassRole role)
{
    return std::ranges::find_if(passes, [&](const Pass& pass) { return pass.role == role && pass.lightIndex == 0; });
}

/// The pass with only its planes, once for each rectangle.
Passes drawPlanesWithin(Pass pass, const std::vector<PixelRect>& rectangles)
{
    pass.clear = {};
    std::erase_if(pass.draws, std::not_fn(isPlaneDraw));
    Passes passes(rectangles.size(), pass);
    for (const auto& [scissored, rectangle] : std::views::zip(passes, rectangles))
        scissored.target.scissor = rectangle;
    return passes;
}

/// Replaces the pass by one for its models, and others for its planes within the rectangles.
void restrictPlanes(Passes& passes, Passes::iterator pass, const std::vector<PixelRect>& rectangles)
{
    const Passes planes = drawPlanesWithin(*pass, rectangles);
    std::erase_if(pass->draws, isPlaneDraw);
    passes.insert_range(pass + 1, planes);
}

/// `base` is the pass that starts the image.
void lightPlanesOutsideShadows(Passes& passes, Passes::iterator base, const ShadowRegion& region,
                               const RenderContext& context)
{
    Passes unshadowed = drawPlanesWithin(buildUnshadowedPass(context, 0), region.outside);
    // Drawn first, they give the driver pixels to fill while it sets up the casters. Do not reorder before the sky.
    const std::ptrdiff_t index = base->clear.color ? 0 : base - passes.begin();
    unshadowed.insert(unshadowed.begin(), {.target = base->target, .clear = std::exchange(base->clear, {})});
    restrictPlanes(passes, base, region.inside);
    passes.insert_range(passes.begin() + index, unshadowed);
}

bool scissorMapLookup(Passes& passes, const ShadowMap& map, std::span<const DrawCall> planes,
                      const RenderContext& context)
{
    const auto depth = findFirstLightPass(passes, PassRole::ShadowMapDepth);
    const auto lookup = findFirstLightPass(passes, PassRole::ShadowMapLookup);
    if (depth == passes.end() || lookup == passes.end() || !lookup->program.has(feature::ambient) ||
        map.image.faces() > 1)
        return false;
    const float margin = 2 * getFilterRadius(context, context.scene.lights[0], map) / float(map.image.size.x);
    const std::optional<ShadowRegion> region =
        findShadowRegion(context, planes, depth->draws, depth->viewpoint, margin);
    if (region)
        lightPlanesOutsideShadows(passes, lookup, *region, context);
    return region.has_value();
}

ViewProjection lookFromLight(const Scene& scene)
{
    const Light& light = scene.lights[0];
    const glm::vec3 centre = scene.subjectBounds().centre();
    if (light.type == Light::Type::Directional)
        return {makeViewMatrix(centre, light.direction)};
    return {makeViewMatrix(light.position, centre - light.position), glm::frustum(-1.f, 1.f, -1.f, 1.f, 1.f, 2.f)};
}

bool scissorStencilTest(Passes& passes, std::span<const DrawCall> planes, const RenderContext& context)
{
    // With these settings the count can be wrong outside the shadows too, and the student must see that.
    const bool mayMiscount = context[setting::volumeSilhouette] == VolumeSilhouette::Closed ||
                             context[setting::volumeMethod] == VolumeMethod::ZPass;
    const auto count = findFirstLightPass(passes, PassRole::StencilCount);
    if (count == passes.end() || mayMiscount)
        return false;
    const std::optional<ShadowRegion> region =
        findShadowRegion(context, planes, count->draws, lookFromLight(context.scene), 0);
    if (!region)
        return false;

    if (const auto modulation = findFirstLightPass(passes, PassRole::Modulation); modulation != passes.end()) {
        const auto models = std::span(context.surfaces).first(context.surfaces.size() - planes.size());
        const PixelRect modelPixels =
            PixelRect::around(getHullPoints(models, context.camera.clipFromWorld()), context.size);
        modulation->target.scissor = std::ranges::fold_left(region->inside, modelPixels, &PixelRect::united);
        return true;
    }
    const auto lighting = findFirstLightPass(passes, PassRole::Lighting);
    if (lighting == passes.end())
        return false;
    restrictPlanes(passes, lighting, region->inside);
    lightPlanesOutsideShadows(passes, findFirstLightPass(passes, PassRole::Ambient), *region, context);
    return true;
}

} // namespace

bool scissorShadowTest(Passes& passes, const FramePlan& plan, const RenderContext& context)
{
    // Each plane is drawn once for each rectangle.
    constexpr std::size_t maxPlaneCount = 16;
    const std::span planes(std::ranges::find_if(context.surfaces, isPlaneDraw), context.surfaces.end());
    if (planes.empty() || planes.size() > maxPlaneCount)
        return false;
    const ShadowMap* map = plan.findData<ShadowMap>();
    return map ? scissorMapLookup(passes, *map, planes, context) : scissorStencilTest(passes, planes, context);
}

} // namespace shadowlab
