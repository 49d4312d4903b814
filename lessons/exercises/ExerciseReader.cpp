#include "lessons/exercises/ExerciseReader.h"

#include "lessons/LessonLoader.h"
#include "lessons/MarkdownParser.h"
#include "lessons/MarkdownRenderer.h"
#include "lessons/exercises/AnswerIsolation.h"
#include "lessons/exercises/StateScript.h"
#include "renderer/core/ErrorContext.h"
#include "renderer/core/NameLookup.h"
#include "renderer/gl/ShaderMigration.h"
#include "renderer/import/common/PathSandbox.h"
#include "renderer/io/BuiltInScenes.h"
#include "renderer/io/Files.h"
#include "renderer/io/SceneReader.h"
#include "renderer/techniques/Techniques.h"

#include <QDir>
#include <QRegularExpression>

#include <algorithm>

namespace shadowlab {
namespace {

constexpr std::size_t maxSectionsPerKind = 12;

/// Renders the Markdown once, so that its errors appear now and not when a student asks for the hint.
SourceSpan readMarkdown(const MarkdownSection& section)
{
    MarkdownRenderer().renderBlocks(section.body);
    return section.body;
}

QString readCode(const MarkdownSection& section)
{
    const SourceSpan block = section.requireBlock("code");
    if (block.text.size() >= maxCodeLength)
        throw block.error(QString("This is longer than the limit of %1 characters.").arg(maxCodeLength));
    return block.text + '\n';
}

Tolerance readTolerance(const JsonField& goal)
{
    goal.rejectUnknownKeys({"margin", "wrong", "soft"});
    Tolerance tolerance;
    if (const auto margin = goal["margin"])
        tolerance.margin = int(margin->number(0, 12));
    if (const auto wrong = goal["wrong"])
        tolerance.maxWrongPercent = wrong->number(0, 50);
    if (const auto soft = goal["soft"])
        tolerance.minSoftPercent = soft->number(0, 100);
    return tolerance;
}

struct ExerciseBuilder {
    QString directory;
    Assets assets;
    Exercise exercise;

    void readTitleSection(const MarkdownSection& section)
    {
        section.allowOnlyBlocks({"state", "code"});
        exercise = {.title = section.heading.text, .task = readMarkdown(section), .starterCode = readCode(section)};
        readJsonBlock(section.requireBlock("state"), [&](const JsonField& patch) {
            patch.rejectUnknownKeys({"technique", "settings"});
            patch.required("technique");
            exercise.requiredSettings = patch;
            SceneState validated;
            exercise.applyRequiredSettings(validated);
        });
    }

    void readFrame(const MarkdownSection& section, const QString& file)
    {
        section.allowOnlyBlocks({"code"});
        if (file != stateScriptFile)
            section.heading.locateErrors([&] { return readShaderFile(migrateShaderName(file)); });
        if (!exercise.frames.emplace(file, readCode(section)).second)
            throw section.heading.error("This file has a frame already.");
    }

    void readScene(const MarkdownSection& section, const QString& title)
    {
        section.allowOnlyBlocks({"state", "goal"});
        TestScene& scene = exercise.scenes.emplace_back(TestScene{title});
        readJsonBlock(section.requireBlock("state"), [&](const JsonField& patch) {
            patch.rejectUnknownKeys({"scene", "camera", "lights", "objects", "settings"});
            scene.state = builtInScene(patch["scene"] ? patch.required("scene").text() : "teapot");
            applyPatch(scene.state, patch, directory, assets);
            if (std::ranges::any_of(scene.state.scene.objects,
                                    [](const Object& object) { return object.source.missing; }))
                throw patch.required("objects").error(assets.warnings().last());
            if (scene.state.scene.lights.size() != 1)
                throw patch.error("An answer is graded under one light.", "Give \"lights\" exactly one.");
        });
        exercise.applyRequiredSettings(scene.state);
        if (const std::optional<SourceSpan> goal = section.findBlock("goal"))
            readJsonBlock(*goal, [&](const JsonField& field) { scene.tolerance = readTolerance(field); });
    }

    void readTest(const MarkdownSection& section, const QString& title)
    {
        section.allowOnlyBlocks({"code"});
        exercise.tests.push_back({title, readMarkdown(section), stripComments(readCode(section))});
        if (!exercise.tests.back().code.contains("expect"))
            throw section.heading.error("This test has no expectation, so every answer would pass it.");
    }

    void readMistake(const MarkdownSection& section, const QString& name)
    {
        section.allowOnlyBlocks({"code"});
        if (!section.blocks.empty())
            return exercise.knownMistakes.push_back({name, readMarkdown(section), readCode(section)});
        const Mistake mistake = section.heading.locateErrors([&] { return findMistake(name); });
        const SourceSpan escapedCause{QString(mistake.cause).replace(QRegularExpression("([[:punct:]])"), R"(\\1)")};
        const bool hasAdvice = !section.body.text.trimmed().isEmpty();
        exercise.knownMistakes.push_back(
            {mistake.title, hasAdvice ? readMarkdown(section) : escapedCause, {}, mistake.id});
    }

    void readSection(const MarkdownSection& section)
    {
        const QString kind = section.heading.text.section(':', 0, 0).trimmed().toLower();
        const QString name = section.heading.text.section(':', 1).trimmed();
        if (kind == "hint") {
            section.allowOnlyBlocks({});
            exercise.hints.push_back(readMarkdown(section));
        } else if (kind == "frame" && !name.isEmpty()) {
            readFrame(section, name);
        } else if (kind == "scene" && !name.isEmpty()) {
            readScene(section, name);
        } else if (kind == "test" && !name.isEmpty()) {
            readTest(section, name);
        } else if (kind == "mistake" && !name.isEmpty()) {
            readMistake(section, name);
        } else {
            throw section.heading.error(
                "This heading has no meaning in an exercise.",
                R"(Use "## Hint", "## Frame: file", "## Scene: title", "## Test: title" or "## Mistake: title".)");
        }
        if (std::max({exercise.hints.size(), exercise.scenes.size(), exercise.tests.size(),
                      exercise.knownMistakes.size()}) > maxSectionsPerKind)
            throw section.heading.error(QString("An exercise may have %1 of these at most.").arg(maxSectionsPerKind));
    }
};

} // namespace

const std::vector<BuiltInExercise>& builtInExercises()
{
    static const std::vector<BuiltInExercise> exercises = [] {
        std::vector<BuiltInExercise> list;
        for (const QFileInfo& file : QDir(":/lessons/exercises").entryInfoList({"*.md"}, QDir::Files, QDir::Name))
            list.push_back({file.baseName().section('-', 1), parseSections(readText(file.filePath()))[1].heading.text,
                            file.filePath()});
        return list;
    }();
    return exercises;
}

Exercise parseExercise(const QString& markdown, const QString& directory, const Progress& progress)
{
    const std::vector<MarkdownSection> sections = parseDocument(markdown, {"state", "goal", "code"}, exerciseFormat);
    ExerciseBuilder builder{directory, Assets(progress)};
    builder.readTitleSection(sections.front());
    for (const MarkdownSection& section : std::span(sections).subspan(1))
        builder.readSection(section);

    Exercise& exercise = builder.exercise;
    const SourceSpan& title = sections.front().heading;
    const QString include = QString("#include \"%1\"").arg(exercise.answerFile());
    if (std::ranges::none_of(exercise.frames, [&](const auto& frame) { return frame.second.contains(include); }))
        throw title.error("Nothing uses the answer.", "Add a \"## Frame\" with " + include + '.');
    if (exercise.scenes.empty())
        throw title.error("There is no scene to render an answer in.", "Add a \"## Scene\".");
    if (!exercise.isStateScript())
        exercise.interfaceNames =
            title.locateErrors([&] { return findInterfaceNames(exercise.starterCode, exercise.frames); });
    return exercise;
}

Exercise openExercise(const QString& name, const Progress& progress)
{
    const bool isFile = isLessonFileName(name);
    const QString path = isFile ? QFileInfo(name).absoluteFilePath()
                                : findNamed(builtInExercises(), name, &BuiltInExercise::id, "exercise").path;
    return withFileContext(name, [&] {
        const QString markdown = readText(path), directory = QFileInfo(path).path();
        const PathSandbox sandbox(directory);
        Exercise exercise = parseExercise(markdown, directory, progress);
        exercise.id = isFile ? path : name;
        return exercise;
    });
}

} // namespace shadowlab
