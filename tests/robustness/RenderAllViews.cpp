#include "tests/robustness/RenderAllViews.h"

#include "renderer/analysis/PixelCoordinates.h"
#include "renderer/analysis/ProbeReport.h"

#include <QRegularExpression>

namespace shadowlab::test {
namespace {

template <class T>
bool isFinite(const T& value)
{
    if constexpr (std::is_arithmetic_v<T>) {
        return std::isfinite(value);
    } else {
        bool finite = true;
        for (int i = 0; i < value.length(); ++i)
            finite &= isFinite(value[i]);
        return finite;
    }
}

QStringList collectFrameTexts(const Frame& frame)
{
    QStringList texts = frame.plan.notes + QStringList{formatProbeReport(frame.probe.value())};
    for (const Readout& exhibit : frame.plan.readouts) {
        texts << exhibit.text;
        for (const QStringList& row : exhibit.table)
            texts << exhibit.title + ": " + row.join(' ');
    }
    for (const ViewImage& image : frame.images) {
        texts << image.legend.text << image.status << image.explanation;
        for (const QString& tick : image.legend.ticks)
            texts << getViewInfo(image.view).title + ": " + tick;
    }
    return texts;
}

} // namespace

Frame drawEveryView(RenderFixture& fixture, SceneState state, glm::ivec2 size, const RenderOptions& extras)
{
    std::vector<ViewRequest> requests;
    for (const ViewInfo& info : allViews())
        requests.push_back({info.view, size});
    state.probe = unprojectPixel(*fixture.renderer().caches().rays, state.scene, size, size / 2);
    return fixture.renderer().render(state, requests, extras);
}

QStringList findFrameErrors(const Frame& frame)
{
    static const QRegularExpression noNumber("\\b(nan|inf)\\b");
    QStringList flaws = collectFrameTexts(frame).filter(noNumber);
    for (const ViewImage& image : frame.images) {
        const auto isValid = [](const SubViewport& panel) { return isFinite(panel.viewpoint.clipFromWorld()); };
        if (!image.texture || image.texture->size.x < 1 || image.texture->size.y < 1)
            flaws << getViewInfo(image.view).title + " has no picture";
        if (!std::ranges::all_of(image.subViewports, isValid))
            flaws << getViewInfo(image.view).title + " is seen from nowhere";
    }
    for (const Pass& pass : frame.plan.passes) {
        Uniforms uniforms = pass.getAllUniforms();
        for (const DrawCall& draw : pass.draws)
            uniforms += draw.uniforms + Uniforms{{"worldFromModel", draw.worldFromModel}};
        for (const Uniform& uniform : uniforms)
            if (!std::visit([](const auto& value) { return isFinite(value); }, uniform.value))
                flaws << QString("%1 in the pass %2 is not finite").arg(uniform.name.data(), pass.id);
    }
    flaws.removeDuplicates();
    return flaws;
}

} // namespace shadowlab::test
