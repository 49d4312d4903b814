#include "renderer/techniques/planar/PlanarReadouts.h"

#include "renderer/frame/SceneDraws.h"
#include "renderer/techniques/planar/PlanarProjectionMatrix.h"
#include "renderer/techniques/planar/PlanarSettings.h"

namespace shadowlab {
namespace {

QString formatPlaneEquation(glm::vec4 plane)
{
    QString text;
    for (int i = 0; i < 4; ++i) {
        const float value = std::abs(plane[i]) < 1e-6f ? 0 : plane[i];
        text += i == 0 ? formatNumber(value) : (value < 0 ? " − " : " + ") + formatNumber(std::abs(value));
        text += std::array{" x", " y", " z", " = 0"}[i];
    }
    return text;
}

} // namespace

void addPlanarReadouts(FramePlan& plan, const RenderContext& context)
{
    const auto caster = std::ranges::find_if(context.scene.objects, isCaster);
    const bool isPerCaster =
        context[setting::planarProjection] == PlanarProjection::Parallel && caster != context.scene.objects.end();
    const QString formula = isPerCaster ? "M = (P · L) I − L Pᵀ, for the plane P and the direction L from the " +
                                              caster->displayName() + " to the light."
                                        : "M = (P · L) I − L Pᵀ, for the plane P and the light L.";
    for (const PlanarReceiver& receiver : findPlanarReceivers(context, 0)) {
        const glm::mat4 matrix = receiver.getShadowMatrix(context, isPerCaster ? *caster : receiver.object);
        if (plan.readouts.empty())
            plan.techniqueData = PlanarShadowData{matrix};
        plan.readouts.push_back(Readout::ofMatrix(
            QString("The %1: %2").arg(receiver.object.displayName(), formatPlaneEquation(receiver.plane)), matrix,
            formula));
    }

    plan.notes << (plan.readouts.empty() ? "This scene has no plane, so planar shadows have nowhere to fall."
                                         : "Only planes receive these shadows: no model shadows itself or another.");
    if (!plan.readouts.empty() && (context[setting::planarTrim] || context[setting::planarOnce]))
        plan.stencilMeaning = !context[setting::planarTrim]   ? "1 marks the pixels that are darkened already."
                              : !context[setting::planarOnce] ? "1 marks where the plane is seen."
                                                              : "1 marks the plane, and 2 where it is darkened.";
}

} // namespace shadowlab
