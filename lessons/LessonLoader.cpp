#include "lessons/LessonLoader.h"

#include "lessons/LessonReader.h"
#include "lessons/MarkdownRenderer.h"
#include "lessons/StepStateBuilder.h"
#include "renderer/core/ErrorContext.h"
#include "renderer/core/NameLookup.h"
#include "renderer/import/common/PathSandbox.h"
#include "renderer/io/Files.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>

namespace shadowlab {
namespace {

/// Reports every error that needs no rendering now, and not during a lecture.
Lesson validateLesson(Lesson lesson, const QString& path, const Progress& progress)
{
    lesson.id = lesson.path = path;
    for (const Step& step : lesson.steps)
        for (const SourceSpan& source : step.listTexts())
            MarkdownRenderer().renderBlocks(source);
    lesson.stepStates = std::make_shared<Lazy<std::vector<StepStates>>>(buildStepStates(lesson, progress));
    return lesson;
}

Lesson loadPlaylistEntry(const SourceSpan& entry, const QString& playlist, const Progress& progress)
{
    const QString& name = entry.text;
    if (std::ranges::contains(builtInLessons(), name, &Lesson::id))
        return findLesson(name);
    if (!isLessonFileName(name)) {
        const SourceSpan patch{QJsonDocument(QJsonObject{{"scene", name}}).toJson(QJsonDocument::Compact), entry.line};
        Lesson scene = validateLesson({.title = name, .steps = {{.title = name, .line = entry.line, .patch = patch}}},
                                      playlist, progress);
        scene.id += '#' + name;
        return scene;
    }
    return entry.locateErrors([&] {
        const QString path = PathSandbox::resolvePath(QFileInfo(playlist).path(), name);
        return withFileContext(path, [&] { return validateLesson(parseLesson(readText(path)), path, progress); });
    });
}

} // namespace

const std::vector<Lesson>& builtInLessons()
{
    static const std::vector<Lesson> course = [] {
        std::vector<Lesson> lessons;
        for (const QFileInfo& file : QDir(":/lessons").entryInfoList({"[0-9]*.md"}, QDir::Files, QDir::Name)) {
            Lesson lesson = withFileContext(file.filePath(), [&] { return parseLesson(readText(file.filePath())); });
            lesson.id = file.baseName().section('-', 1);
            lesson.path = file.filePath();
            lesson.stepStates = lazily([lesson] { return buildStepStates(lesson); });
            lessons.push_back(lesson);
        }
        return lessons;
    }();
    return course;
}

const Lesson& findLesson(const QString& id)
{
    return findNamed(builtInLessons(), id, &Lesson::id, "lesson");
}

bool isLessonFileName(const QString& name)
{
    return name.endsWith(".md", Qt::CaseInsensitive);
}

Playlist openPlaylist(const QString& path, const Progress& progress)
{
    return withFileContext(path, [&] {
        Playlist playlist{QDir::cleanPath(QFileInfo(path).absoluteFilePath())};
        const QString text = readText(path);
        const PathSandbox sandbox(QFileInfo(playlist.path).path());
        for (const SourceSpan& entry : parsePlaylist(text))
            playlist.lessons.push_back(loadPlaylistEntry(entry, playlist.path, progress));
        if (playlist.lessons.empty())
            playlist.lessons = {validateLesson(parseLesson(text), playlist.path, progress)};
        return playlist;
    });
}

} // namespace shadowlab
