#include "renderer/techniques/shadow_map/ShadowMapFilters.h"
#include "renderer/views/BufferViews.h"
#include "renderer/views/FalseColor.h"
#include "renderer/views/LightView.h"

#include <algorithm>

namespace shadowlab {
namespace {

/// Maps depths to colours over the scene's range of distances, or over an explicit `range` of depths. The default
/// mapping is a square root, which gives more resolution to the casters near the light.
class DepthScale {
public:
    DepthScale(const ShadowMap& map, std::optional<ValueRange> range)
        : m_map(map), m_range(range),
          m_far(std::clamp(map.frustum.fittedFar, map.frustum.nearPlane * 1.01f, map.frustum.farPlane * 1.01f)),
          m_near(std::min(std::max(map.frustum.fittedNear, map.frustum.nearPlane), 0.995f * m_far))
    {
    }

    Rgba color(float depth) const
    {
        return depthColor(m_range ? m_range->toFraction(depth)
                                  : std::sqrt(std::max((m_map.toDistance(depth) - m_near) / (m_far - m_near), 0.f)));
    }
    Rgba storedColor(float depth) const { return depth < 1 ? color(depth) : clearedColor; }

    Legend legend() const
    {
        return makeColormapLegend(
            [this](float along) { return text(std::clamp(getColormapDepth(along), 0.f, 1.f), 0); });
    }

    QString describe(float depth) const
    {
        return depth < 1 ? QString("%1, at distance %2").arg(text(depth, 2), formatNumber(m_map.toDistance(depth)))
                         : QString("1: the far plane or beyond");
    }

private:
    float getColormapDepth(float along) const
    {
        return m_range ? glm::mix(m_range->low, m_range->high, along)
                       : m_map.toDepth(glm::mix(m_near, m_far, along * along));
    }

    /// With enough decimals to tell the scene's depths apart.
    QString text(float depth, int extraDecimals) const
    {
        const float spread = std::max(getColormapDepth(1) - getColormapDepth(0.5f), 1e-7f);
        return QString::number(depth, 'f', std::max(2, int(std::ceil(-std::log10(spread))) + 1) + extraDecimals);
    }

    ShadowMap m_map;
    std::optional<ValueRange> m_range;
    float m_far, m_near;
};

/// The current step's pass if it writes the first light's moments, or else null.
const Pass* findCurrentMomentPass(const ViewContext& viewContext)
{
    const ShadowMap* map = viewContext.plan.findData<ShadowMap>();
    if (!map || !usesMoments(map->filter) || viewContext.steps.value_or(0) == 0)
        return nullptr;
    const Pass& pass = viewContext.plan.passes[*viewContext.steps - 1];
    return pass.role == PassRole::ShadowMapFilter && pass.lightIndex == 0 ? &pass : nullptr;
}

/// Renders the map's depths, or the first moment at a moment pass. Pixels between faces are −1.
TextureDesc sampleMap(ViewContext& viewContext, const ViewImage& image, glm::ivec2 size)
{
    TextureDesc samples{"depth view/samples", size, Format::R32F};
    Passes passes{{.target = {{samples}}, .clear = {.color = glm::vec4(-1)}}};
    const Pass* const momentPass = findCurrentMomentPass(viewContext);
    if (momentPass)
        viewContext.runTechnique();
    for (const SubViewport& subViewport : image.subViewports) {
        const Region shown{glm::max(image.zoom.inner(subViewport.region.low), 0.f),
                           glm::min(image.zoom.inner(subViewport.region.high), 1.f)};
        const auto onFace = [&](glm::vec2 corner) { return subViewport.region.inner(image.zoom.outer(corner)); };
        Pass pass{.target = {.colors = {samples}, .part = toRegionPixels(shown, size)},
                  .state = {.depthTest = std::nullopt},
                  .program = {"fullscreen.vert", "sample_map.frag"},
                  .uniforms = {{"region", glm::vec4(onFace(shown.low), onFace(shown.high))}},
                  .draws = {DrawCall::fullscreenTriangle()}};
        viewContext.getRenderedMap().bindEncoding(pass);
        viewContext.map().bindTexture(pass);
        bindFace(pass, subViewport.viewpoint.viewFromWorld, int(&subViewport - image.subViewports.data()));
        if (momentPass) {
            bindMomentEncoding(pass, viewContext.renderContext, viewContext.map());
            pass.inputs.push_back({"momentMap", momentPass->target.colors[0]});
            pass.program.setFeature({"SHOW_MOMENTS"});
        }
        passes.push_back(pass);
    }
    viewContext.run(passes);
    return samples;
}

} // namespace

PendingViewImage startDepthView(ViewContext& viewContext, const ViewRequest& request)
{
    const ShadowMap& map = viewContext.getRenderedMap();
    const DepthScale scale(map, request.range);
    ViewImage image{.subViewports = makeSubViewports(map.frustum),
                    .zoom = request.zoom,
                    .legend = scale.legend(),
                    .sourceTechnique = viewContext.hasShadowMap() ? "" : "map",
                    .texels = map.image.size * getFaceGridSize(map.frustum),
                    .describe = [scale](float depth) { return scale.describe(depth); }};
    image.legend.swatches = {{clearedColor, "1: empty"}};
    const glm::ivec2 size =
        request.usesNativeSize ? image.texels : fitToAspect(request.maxSize, getLayoutAspect(map.frustum));
    const TextureDesc samples = sampleMap(viewContext, image, size);

    if (findCurrentMomentPass(viewContext))
        image.explanation = "The first moment: the mean of the depths that each texel has taken in so far.";

    if (viewContext.hasShadowMap() && viewContext.steps == 0U)
        image.status = "Cleared to 1";
    return [=, &viewContext]() mutable {
        const Array2D<float> depths = viewContext.executor.read<float>(samples);
        colorizeImage(image, viewContext, size, [&](std::size_t i) {
            const float depth = depths.cells[i];
            return depth < 0 ? std::pair(noValue, emptyColor) : std::pair(depth, scale.storedColor(depth));
        });
        return image;
    };
}

PendingViewImage startComparedDepthView(ViewContext& viewContext, const ViewRequest& request)
{
    const bool isRange = request.view == View::Range;
    const DepthScale scale(viewContext.map(), request.range);
    Legend legend = scale.legend();
    if (!isRange)
        legend.swatches.push_back({clearedColor, "1"});
    legend.swatches.push_back({clayColor(0.8f), "off the map"});
    if (viewContext.hasShadowMap() &&
        !viewContext.hasRun(*viewContext.plan.findPasses(PassRole::ShadowMapLookup).front())) {
        ViewImage image = renderEmptyView(viewContext, request, "Not worked out until the comparing pass");
        image.legend = legend;
        return makeReadyImage(image);
    }

    const QString& name = getViewInfo(request.view).id;
    const TextureDesc targetDesc{name + "/compared depths", selectBufferSize(viewContext, request), Format::Rg32F};
    Pass pass = viewContext.buildClayPass(viewContext.renderContext.camera, targetDesc.size, name);
    pass.target.colors.push_back(targetDesc);
    pass.program.fragment = "light_depth.frag";
    pass.program.setFeature({"OCCLUDER_DEPTH"}, !isRange);
    // Omit unused inputs, so that a change of bias does not invalidate the cached pass.
    const bool mayReadMap = !isRange || !viewContext.state.shaders.empty();
    ShadowMap map = mayReadMap ? viewContext.getRenderedMap() : viewContext.map();
    if (mayReadMap)
        map.bindTexture(pass);
    else
        map.bias = 0;
    map.bindProjection(pass);
    inheritLookupMistake(pass, viewContext.plan);
    viewContext.runClayPass(pass);

    ViewImage image = makeCameraViewImage(viewContext, request, targetDesc.size);
    image.legend = legend;
    image.sourceTechnique = viewContext.hasShadowMap() ? "" : "map";
    image.describe = [scale](float depth) { return scale.describe(depth); };
    return [=, &viewContext, clayImage = pass.target.colors.front()]() mutable {
        const glm::ivec2 size = fitCameraAspect(viewContext, request);
        const Array2D<glm::vec2> compared =
            resampleRegion(viewContext.executor.read<glm::vec2>(targetDesc), size, request.zoom);
        const Array2D<float> clay = resampleRegion(viewContext.executor.read<float>(clayImage), size, request.zoom);
        colorizeImage(image, viewContext, size, [&](std::size_t i) {
            const float depth = compared.cells[i].x, onMap = compared.cells[i].y, shade = clay.cells[i];
            if (shade == 0)
                return std::pair(noValue, emptyColor);
            const Rgba color = isRange ? scale.color(depth) : scale.storedColor(depth);
            return std::pair(depth, onMap > 0 ? color : mixColors(clayColor(shade), color, isRange ? 0.2f : 0));
        });
        return image;
    };
}

} // namespace shadowlab
