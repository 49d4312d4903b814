#include "renderer/techniques/Techniques.h"

#include "renderer/core/NameLookup.h"
#include "renderer/techniques/common/SharedPasses.h"
#include "renderer/techniques/planar/PlanarTechnique.h"
#include "renderer/techniques/projector/ProjectorTechnique.h"
#include "renderer/techniques/ray_traced/RayTracedTechnique.h"
#include "renderer/techniques/shadow_map/ShadowMapTechnique.h"
#include "renderer/techniques/shadow_volume/VolumeTechnique.h"

namespace shadowlab {
namespace {

QStringList listMistakeChoices()
{
    QStringList choices{"none"};
    for (const Mistake& mistake : getMistakes())
        choices << mistake.id;
    return choices;
}

/// Skips the settings that the user has changed. Returns the ones that it changed, as text.
QStringList applyAssumedSettings(Settings& settings, const SettingChanges& assumed)
{
    QStringList applied;
    for (const auto& [setting, value] : assumed) {
        if (!settings.isChanged(*setting) && value != setting->initial) {
            settings.set(*setting, value);
            applied << setting->key + " = " + toText(value);
        }
    }
    return applied;
}

/// Returns the plan, and the end of a sentence that says what became of the mistake.
std::pair<FramePlan, QString> injectMistake(const Technique& technique, const RenderContext& context,
                                            const Mistake& mistake)
{
    if (mistake.technique != technique.id)
        return {planWithoutMistake(technique, context),
                "is ignored: its technique is " + findTechnique(mistake.technique).title.toLower() + '.'};

    const auto buildPlan = [&](const SceneState& state) {
        RenderContext other(state, context.caches, context.name, context.size);
        other.camera = context.camera;
        other.target = context.target;
        return planWithoutMistake(technique, other);
    };
    SceneState state{.scene = context.scene, .settings = context.state.settings, .shaders = context.state.shaders};
    const QStringList assumed = applyAssumedSettings(state.settings, mistake.assumes);
    FaultInjector frame{context, buildPlan, state};
    const Passes correctPasses = frame.plan.passes;
    if (context[setting::shadows] && !context.scene.lights.empty())
        mistake.inject(frame);
    if (frame.plan.passes == correctPasses)
        return {planWithoutMistake(technique, context), "is ignored: this frame lacks what it would change."};

    frame.plan.hasMistake = true;
    return {std::move(frame.plan),
            assumed.isEmpty() ? "is in these passes." : "is in these passes, with " + assumed.join(", ") + '.'};
}

} // namespace

const std::vector<Technique>& getTechniques()
{
    static const std::vector<Technique> all{
        makePlanarTechnique(), makeShadowMapTechnique(), makeProjectorTechnique(),
        makeVolumeTechnique(), makeRayTracedTechnique(),
    };
    return all;
}

const std::vector<Mistake>& getMistakes()
{
    static const std::vector<Mistake> all = [] {
        std::vector<Mistake> mistakes;
        for (const Technique& technique : getTechniques())
            for (const Mistake& mistake : technique.mistakes)
                mistakes.emplace_back(mistake).technique = technique.id;
        return mistakes;
    }();
    return all;
}

const Setting<setting::MistakeChoice> setting::mistake({
    .key = "mistake",
    .label = "Mistake",
    .help = "Writes a common bug into the technique's passes or shaders.",
    .initial = "none",
    .choices = listMistakeChoices(),
    .advanced = true,
});

std::vector<const SettingInfo*> getCommonSettings()
{
    return {&setting::shadows, &setting::openEdges, &setting::mistake, &setting::antialiasing, &setting::optimizer};
}

const std::vector<const SettingInfo*>& getAllSettings()
{
    static const std::vector<const SettingInfo*> all = [] {
        std::vector<const SettingInfo*> settings = getCommonSettings();
        for (const Technique& technique : getTechniques())
            for (const SettingInfo* setting : technique.settings)
                if (!std::ranges::contains(settings, setting))
                    settings.push_back(setting);
        return settings;
    }();
    return all;
}

const Technique& findTechnique(const QString& id)
{
    return findNamed(getTechniques(), id, &Technique::id, "technique");
}

const Mistake& findMistake(const QString& id)
{
    return findNamed(getMistakes(), id, &Mistake::id, "mistake");
}

const SettingInfo& findSetting(const QString& key)
{
    return *findNamed(getAllSettings(), key, &SettingInfo::key, "setting");
}

const Mistake* findActiveMistake(const SceneState& state)
{
    if (!state.hiddenMistake.isEmpty())
        return &findMistake(state.hiddenMistake);
    const setting::MistakeChoice choice = state.settings[setting::mistake];
    return choice == setting::MistakeChoice::None ? nullptr : &getMistakes()[std::size_t(choice) - 1];
}

FramePlan planFrame(const RenderContext& context)
{
    const Technique& technique = findTechnique(context.state.technique);
    const Mistake* mistake = findActiveMistake(context.state);
    if (!mistake)
        return planWithoutMistake(technique, context);

    auto [plan, outcome] = injectMistake(technique, context, *mistake);
    if (context.state.hiddenMistake.isEmpty())
        plan.notes.prepend(QString("The mistake “%1” %2").arg(mistake->title, outcome));
    else if (context[setting::mistake] != setting::MistakeChoice::None)
        plan.notes.prepend("The setting Mistake is ignored while the quiz has a bug planted.");
    return std::move(plan);
}

} // namespace shadowlab
