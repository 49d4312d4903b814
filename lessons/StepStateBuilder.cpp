#include "lessons/StepStateBuilder.h"

#include "lessons/MarkdownParser.h"
#include "renderer/import/common/PathSandbox.h"
#include "renderer/io/BuiltInScenes.h"
#include "renderer/io/OpenFile.h"
#include "renderer/io/SceneReader.h"
#include "renderer/techniques/Techniques.h"

#include <QDir>

namespace shadowlab {
namespace {

constexpr qsizetype maxHighlightCount = 8, maxViewCount = 4;

SceneState applyPinnedSettings(SceneState state, const Lesson& lesson)
{
    if (lesson.pinnedSettings)
        readJsonBlock(*lesson.pinnedSettings, [&](const JsonField& pins) {
            Assets none;
            pins.rejectUnknownKeys({"technique", "settings"});
            applyPatch(state, pins, {}, none);
        });
    return state;
}

/// A scene file tolerates a missing file, but a lesson's text would then describe something absent.
QString findMissingFile(const Scene& scene)
{
    for (const Object& object : scene.objects) {
        for (const MeshSource* source : {&object.source, &object.shadowModel})
            if (source->missing)
                return source->model;
        if (!object.finish.texture.image && !object.finish.texture.name.isEmpty())
            return object.finish.texture.name;
    }
    return scene.slide.image ? QString() : scene.slide.name;
}

struct StepPatcher {
    const Lesson& lesson;
    Assets assets;

    SceneState loadScene(const QString& name)
    {
        return applyPinnedSettings(name.contains('.') || name.contains('/')
                                       ? openFile(PathSandbox::resolvePath(lesson.directory(), name), assets)
                                       : builtInScene(name),
                                   lesson);
    }

    void patchSceneState(StepState& stepState, const JsonField& patch)
    {
        if (const auto scene = patch["scene"])
            stepState.state = loadScene(scene->text());
        applyPatch(stepState.state, patch, lesson.directory(), assets);
        if (const QString missing = findMissingFile(stepState.state.scene); !missing.isEmpty())
            throw patch.error(
                QString("The file \"%1\" is missing.").arg(QDir(lesson.directory()).relativeFilePath(missing)));
        if (stepState.state.pass == PassCursor(QString("whole")))
            stepState.state.pass = {};
        if (const auto probe = patch["probe"])
            stepState.state.probe = probe->triple();
        if (patch["scene"] || patch["objects"] || patch["track"])
            stepState.allowsAnyScene = false;
        if (const auto any = patch["any_scene"])
            stepState.allowsAnyScene = any->boolean();
    }

    static void patchHighlights(StepState& stepState, const JsonField& patch)
    {
        const auto readList = [&](const QString& key, auto& list, qsizetype maxCount, auto readItem) {
            if (const auto field = patch[key]) {
                list.clear();
                for (const JsonField& item : field->items(maxCount))
                    list.push_back(readItem(item));
            }
        };
        readList("views", stepState.views, maxViewCount,
                 [](const JsonField& item) { return findViewById(item.text()); });
        readList("controls", stepState.controls, maxHighlightCount,
                 [](const JsonField& item) { return &findSetting(item.text()); });
        readList("marks", stepState.callouts, maxHighlightCount, [](const JsonField& item) {
            item.rejectUnknownKeys({"at", "label"});
            return Callout{item.required("at").triple(), item["label"] ? item.required("label").text() : QString()};
        });
        if (const auto view = patch["view"])
            stepState.highlightedView = findViewById(view->text());
        if (const auto hide = patch["hide_lights"])
            stepState.hidesLights = hide->boolean();
        if (const auto closeUp = patch["close_up"])
            stepState.showsCloseUp = closeUp->boolean();
        if (const auto thumbnail = patch["thumbnail"])
            stepState.isThumbnail = thumbnail->boolean();
        if (const auto animate = patch["animate"])
            stepState.animation = readAnimation(*animate);
        if (const auto panel = patch["panel"]) {
            const QStringList panels{"passes", "settings", "scene", "report", "probe"};
            stepState.panel = panels[panel->choice(panels)];
        }
    }

    StepState applyStepPatch(StepState stepState, const std::optional<SourceSpan>& block)
    {
        if (block)
            readJsonBlock(*block, [&](const JsonField& patch) {
                patch.rejectUnknownKeys(patchKeys() + QStringList{"scene", "any_scene", "views", "view", "probe",
                                                                  "marks", "controls", "panel", "hide_lights",
                                                                  "close_up", "thumbnail", "animate"});
                patchSceneState(stepState, patch);
                patchHighlights(stepState, patch);
            });
        return stepState;
    }
};

} // namespace

SceneState makeInitialState(const Lesson& lesson)
{
    return applyPinnedSettings(builtInScene("teapot"), lesson);
}

std::vector<StepStates> buildStepStates(const Lesson& lesson, const Progress& progress)
{
    StepPatcher patcher{lesson, Assets(progress)};
    std::vector<StepStates> all;
    StepState inherited{makeInitialState(lesson)};
    for (const Step& step : lesson.steps) {
        StepState opening = patcher.applyStepPatch(inherited, step.patch);
        if (step.task && opening.controls.empty())
            opening.controls = step.task->goal.settings;
        const StepState outcome = patcher.applyStepPatch(opening, step.outcome);
        all.push_back({opening, outcome});
        // The pass, the probe and the highlights are not inherited.
        inherited = {outcome.state, outcome.views, outcome.allowsAnyScene};
        inherited.state.pass = {};
        inherited.state.probe.reset();
    }
    return all;
}

} // namespace shadowlab
