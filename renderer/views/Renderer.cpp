#include "renderer/views/Renderer.h"

#include "renderer/analysis/ExecutedFrame.h"
#include "renderer/techniques/PointProbe.h"
#include "renderer/views/BufferViews.h"
#include "renderer/views/Figure.h"
#include "renderer/views/LightView.h"
#include "renderer/views/Overview.h"
#include "renderer/views/SectionPainter.h"

#include <algorithm>

namespace shadowlab {
namespace {

/// The technique's resolution: that of the camera view, or else of the largest view that uses the camera's projection.
glm::ivec2 selectRenderSize(const std::vector<ViewRequest>& requests)
{
    glm::ivec2 size(0);
    for (const ViewRequest& request : requests) {
        if (request.view == View::Camera)
            return request.maxSize;
        if (isFromCamera(request.view) && request.maxSize.x * request.maxSize.y > size.x * size.y)
            size = request.maxSize;
    }
    const auto section = std::ranges::find(requests, View::Section, &ViewRequest::view);
    return size.x > 0 ? size : section != requests.end() ? section->maxSize : glm::ivec2(1280, 720);
}

/// Whether a light or an object has moved, and no setting or model has changed.
bool isMotionOnlyChange(const SceneState& before, const SceneState& after)
{
    const Scene &from = before.scene, &to = after.scene;
    return (from.lights != to.lights || from.time != to.time || from.objects != to.objects) &&
           before.technique == after.technique && before.settings == after.settings &&
           std::ranges::equal(from.objects, to.objects, {}, &Object::source, &Object::source);
}

ViewImage renderCameraView(ViewContext& viewContext)
{
    viewContext.runTechnique();
    const Scene& scene = viewContext.renderContext.scene;
    std::size_t triangles = 0;
    for (const DrawCall& draw : viewContext.renderContext.surfaces)
        triangles += draw.count / 3;
    QString legend =
        formatCount(triangles) + " triangles · camera at " + formatPoint(scene.toFileSpace(scene.camera.position));
    if (!scene.lights.empty() && scene.lights[0].type == Light::Type::Directional)
        legend += " · light along " + formatPoint(scene.lights[0].direction);
    else if (!scene.lights.empty())
        legend += " · light at " + formatPoint(scene.toFileSpace(scene.lights[0].position));

    ViewImage image{.subViewports = {{viewContext.renderContext.camera}}, .legend = {.text = legend}};
    const bool illustrated = viewContext.steps > 0U && viewContext.plan.passes[*viewContext.steps - 1].isIllustration();
    if (!viewContext.hasRun(viewContext.getFirstCameraPass()) && !illustrated)
        image.status = "Cleared: nothing is drawn from the camera yet";
    image.texture = viewContext.publishCameraImage();
    return image;
}

ViewImage renderSectionView(ViewContext& viewContext, const ViewRequest& request,
                            const std::optional<CrossSection>& section)
{
    if (!section)
        return {.texture = viewContext.executor.publish(Array2D<Rgba>(request.maxSize, emptyColor)),
                .status = "Pin a point to see the plane through it"};
    const auto figure = [&](QPainter& painter, const QRectF& area) {
        paintSection(painter, area, *section, SectionViewport::fitSection(*section));
    };
    return {.texture = viewContext.executor.publish(toPixels(renderFigureToImage(figure, request.maxSize)))};
}

void addProbeResults(Frame& frame, ViewContext& viewContext, bool withSection)
{
    viewContext.runTechnique();
    const std::shared_ptr<const RayScene> rays =
        viewContext.renderContext.caches.rays->prepare(viewContext.state.scene);
    const ExecutedFrame drawn{viewContext.executor, viewContext.renderContext, viewContext.plan, viewContext.steps,
                              *rays};
    frame.probe = probePoint(drawn);
    if (withSection && !viewContext.state.scene.lights.empty())
        frame.section = buildCrossSection(drawn, *frame.probe);
}

PendingViewImage startView(ViewContext& viewContext, const ViewRequest& request, const Frame& frame,
                           GroundTruthTracer& groundTruth)
{
    if (viewContext.renderContext.scene.lights.empty() && request.view != View::Camera && request.view != View::Mask &&
        request.view != View::Overview)
        return makeReadyImage(renderEmptyView(viewContext, request, "The scene has no light"));
    switch (request.view) {
    case View::Camera:
        return makeReadyImage(renderCameraView(viewContext));
    case View::Light:
        return makeReadyImage(renderLightView(viewContext, request));
    case View::Depth:
        return startDepthView(viewContext, request);
    case View::Range:
    case View::Projected:
        return startComparedDepthView(viewContext, request);
    case View::Stencil:
        return startStencilView(viewContext, request);
    case View::Mask:
        return makeReadyImage(renderMaskView(viewContext, request));
    case View::Error:
        return makeReadyImage(renderErrorView(
            viewContext, request,
            groundTruth.find(GroundTruthTracer::Use::ErrorView, viewContext.state.scene, viewContext.renderContext.size)
                .get()));
    case View::Section:
        return makeReadyImage(renderSectionView(viewContext, request, frame.section));
    case View::Overview:
        break;
    }
    return makeReadyImage(renderOverview(viewContext, request));
}

} // namespace

const ViewImage* Frame::findViewImage(View view) const
{
    const auto found = std::ranges::find(images, view, &ViewImage::view);
    return found == images.end() ? nullptr : &*found;
}

bool Frame::lacksAntialiasing() const
{
    return !isAntialiased && state.settings[setting::antialiasing] &&
           std::ranges::any_of(images, isShaded, &ViewImage::view);
}

bool Frame::hasPendingRays() const
{
    const ViewImage* errors = findViewImage(View::Error);
    return plan.needsRefinement || (errors && !errors->error && !state.scene.lights.empty()) ||
           std::ranges::any_of(variants, [](const VariantResult& result) { return !result.error; });
}

Quality Renderer::selectQuality(const SceneState& state, const std::vector<ViewRequest>& requests,
                                const RenderOptions& options) const
{
    const bool needsExactResult = state.probe || std::ranges::contains(requests, View::Error, &ViewRequest::view);
    if (needsExactResult || state.pass != PassCursor() || !m_lastState || m_lastState->settings != state.settings)
        return Quality::Exact;
    const bool isZoomed =
        std::ranges::any_of(requests, [](const ViewRequest& request) { return request.zoom != Region(); });
    const bool isMeasured = options.passReports || !options.variants.empty();
    return isZoomed || isMeasured ? std::min(options.quality, Quality::Normal) : options.quality;
}

Frame Renderer::render(const SceneState& state, const std::vector<ViewRequest>& requests, const RenderOptions& options)
{
    const auto shows = [&](View view) { return std::ranges::contains(requests, view, &ViewRequest::view); };
    const glm::ivec2 size = selectRenderSize(requests);
    m_optimizer.configure(state.settings);
    m_variantRenderer.setUserOverrides(state);
    const Quality quality = selectQuality(state, requests, options);
    const bool isAntialiased = options.isStill && state.settings[setting::antialiasing];
    const std::optional<SceneState> lodState =
        quality == Quality::Interactive ? m_optimizer.simplifyScene(state, size) : std::nullopt;
    const RenderContext renderContext(lodState ? *lodState : state, m_caches, "camera", size,
                                      state.probe || isAntialiased || shows(View::Error) || shows(View::Mask));
    ViewContext viewContext(m_executor, m_optimizer, renderContext);
    viewContext.isAntialiased = isAntialiased;

    const bool shadowsMove = m_lastState && isMotionOnlyChange(*m_lastState, state);
    viewContext.isInMotion = shadowsMove || (m_lastState && m_lastState->scene.camera != state.scene.camera);
    viewContext.maySimplifyCasters = shadowsMove && quality != Quality::Exact && !lodState;
    m_lastState = state;
    Frame frame{.state = state, .steps = viewContext.steps, .images = std::vector<ViewImage>(requests.size())};
    const auto drawViews = [&](bool isDeferred) {
        std::map<std::size_t, PendingViewImage> started;
        for (std::size_t i = 0; i < requests.size(); ++i)
            if ((requests[i].view == View::Overview || requests[i].view == View::Section) == isDeferred)
                started[i] = startView(viewContext, requests[i], frame, m_groundTruth);
        for (const auto& [i, finish] : started) {
            ViewImage& image = frame.images[i] = finish();
            image.view = requests[i].view;
            if (image.explanation.isEmpty())
                image.explanation = getViewInfo(image.view).explanation;
            if (lodState && image.view == View::Camera)
                image.status = "Simplified while you drag";
        }
    };

    // The overview, reports and variants overwrite the shadow map regardless of the current step, so they run after the
    // views that read it.
    drawViews(false);
    if (state.probe)
        addProbeResults(frame, viewContext, options.section || shows(View::Section));
    drawViews(true);
    if (options.passReports)
        frame.passReports = m_reporter.report(m_executor, m_caches, state, size);
    else
        m_reporter = {};
    frame.variants = m_variantRenderer.compare(state.scene, options.variants,
                                               options.variantSize.x > 0 ? options.variantSize : size);
    if (!shows(View::Error))
        m_groundTruth.release(GroundTruthTracer::Use::ErrorView);

    m_executor.finishFrame();
    m_caches.endFrame();
    frame.usesLodCasters = viewContext.usedLodCasters;
    if (viewContext.plan.needsRefinement)
        m_requestRefinement();
    frame.isAntialiased = isAntialiased;
    frame.plan = std::move(viewContext.plan);
    frame.reused = std::move(viewContext.reused);
    return frame;
}

void Renderer::traceInBackground(std::function<void()> onTraced)
{
    m_caches.isProgressive = true;
    m_optimizer.simplifyInBackground();
    m_requestRefinement = onTraced;
    m_groundTruth.traceInBackground(std::move(onTraced));
}

void Renderer::prepareInteractiveLod(const SceneState& state, const std::vector<ViewRequest>& requests)
{
    if (selectQuality(state, requests, {.quality = Quality::Interactive}) == Quality::Interactive)
        m_optimizer.simplifyScene(state, selectRenderSize(requests));
}

bool Renderer::advance(ParameterSweep& sweep, const SceneState& state, glm::ivec2 size)
{
    const std::optional<SweepSample> sample =
        m_variantRenderer.sample(state, *sweep.setting, sweep.getNextValue().value(), size);
    if (sample)
        sweep.samples.push_back(*sample);
    if (!sweep.getNextValue())
        m_groundTruth.release(GroundTruthTracer::Use::ParameterSweep);
    return sample.has_value();
}

} // namespace shadowlab
