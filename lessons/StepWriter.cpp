#include "lessons/StepWriter.h"

#include "lessons/StepStateBuilder.h"
#include "renderer/io/SceneWriter.h"
#include "renderer/techniques/Techniques.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <algorithm>

namespace shadowlab {
namespace {

/// Omits what a step does not inherit.
QJsonObject serializeInheritedState(SceneState state, const QString& directory)
{
    state.pass = {};
    state.probe.reset();
    QJsonObject json = toJson(state, directory);
    json.remove("settings");
    return json;
}

QJsonObject computePatch(const SceneState& from, const SceneState& to, const QString& directory)
{
    const QJsonObject before = serializeInheritedState(from, directory);
    QJsonObject patch = toJson(to, directory), settings;
    for (const QString& key : patch.keys())
        if (key == "settings" || patch[key] == before[key])
            patch.remove(key);
    for (const SettingInfo* setting : getAllSettings())
        if (from.settings.value(*setting) != to.settings.value(*setting))
            settings[setting->key] = toJson(to.settings.value(*setting));
    if (!settings.isEmpty())
        patch["settings"] = settings;
    if (to.probe)
        patch["probe"] = QJsonArray{to.probe->x, to.probe->y, to.probe->z};
    return patch;
}

} // namespace

QString writeStep(const Lesson& lesson, std::size_t previousStep, const StepState& target, const QString& directory)
{
    // A patch cannot remove a key, such as a slide, so that needs a restart from the default scene.
    const StepState& before = lesson.statesAt(previousStep).outcome;
    const QJsonObject now = serializeInheritedState(target.state, directory);
    const bool canInherit = std::ranges::all_of(serializeInheritedState(before.state, directory).keys(),
                                                [&](const QString& key) { return now.contains(key); });
    QJsonObject patch = computePatch(canInherit ? before.state : makeInitialState(lesson), target.state, directory);
    if (!canInherit)
        patch["scene"] = "teapot";
    if (target.highlightedView)
        patch["view"] = getViewInfo(*target.highlightedView).id;
    if (target.views != before.views)
        patch["views"] = QJsonArray::fromStringList(getViewIds(target.views));

    QStringList lines;
    for (const QString& key : patch.keys())
        lines << QJsonDocument(QJsonObject{{key, patch[key]}}).toJson(QJsonDocument::Compact).mid(1).chopped(1);
    return "## A new step\n\nSay what it shows.\n\n```state\n{" + lines.join(",\n ") + "}\n```\n";
}

} // namespace shadowlab
