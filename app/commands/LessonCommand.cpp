#include "app/Commands.h"
#include "lessons/LessonLoader.h"

#include "app/CourseUi.h"
#include "lessons/Handout.h"
#include "lessons/LessonCheck.h"
#include "renderer/gl/HeadlessContext.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonObject>

namespace shadowlab {
namespace {

std::vector<Lesson> loadRequestedLessons(const Options& options)
{
    const QString name = options.positionalArguments().value(1);
    return name.isEmpty() ? builtInLessons() : loadLessons({name});
}

Exit listLessons(const Options& options)
{
    QJsonArray list;
    for (const Lesson& lesson : loadRequestedLessons(options)) {
        list << QJsonObject{{"id", lesson.id}, {"title", lesson.title}, {"steps", int(lesson.steps.size())}};
        if (!options.has("json"))
            printLine(QString("%1 %2 steps  ")
                          .arg(lesson.id.leftJustified(20), QString::number(lesson.steps.size()).rightJustified(2)) +
                      lesson.title);
    }
    if (options.has("json"))
        printJson({{"lessons", list}});
    return Exit::Done;
}

Exit checkLessons(const Options& options)
{
    const std::vector<Lesson> lessons = loadRequestedLessons(options);
    const HeadlessContext context;
    Renderer renderer;
    QJsonArray list;
    bool allPassed = true;
    for (const Lesson& lesson : lessons) {
        QJsonArray errors;
        for (const InputError& error : checkLesson(renderer, lesson, terminalProgress())) {
            printMessage(error.message());
            errors << error.message();
        }
        allPassed &= errors.isEmpty();
        list << QJsonObject{{"id", lesson.id}, {"steps", int(lesson.steps.size())}, {"faults", errors}};
        if (!options.has("json"))
            printLine(lesson.id + (errors.isEmpty() ? ": every step holds" : ": fails"));
    }
    if (options.has("json"))
        printJson({{"lessons", list}});
    return allPassed ? Exit::Done : Exit::Refused;
}

Exit exportLessons(const Options& options)
{
    const QString path = options.has("output") ? options.text("output") : QString();
    const QString format = QFileInfo(path).suffix().toLower();
    if (options.positionalArguments().size() < 2 || (format != "pdf" && format != "html"))
        throw UsageError{"lesson export needs an ID or a FILE, and -o OUT.pdf or -o OUT.html."};
    const std::vector<Lesson> lessons = loadRequestedLessons(options);
    const HeadlessContext context;
    Renderer renderer;
    const Handout handout(renderer, lessons, options.has("answers") ? Answers::Shown : Answers::Hidden,
                          terminalProgress());
    const Progress progress = terminalProgress("Laying out the pages");
    saveResult(path, format == "pdf" ? handout.pdf() : handout.html());
    if (options.has("json"))
        printJson({{"output", path}});
    return Exit::Done;
}

Exit writeNewLesson(const Options& options)
{
    const QString path = options.positionalArguments().value(1);
    if (!isLessonFileName(path))
        throw UsageError{"lesson new needs a FILE whose name ends in .md."};
    if (QFileInfo::exists(path))
        throw InputError{
            .file = path, .cause = "It exists already, and was left as it is.", .remedy = "Choose another name."};
    saveResult(path, readLessonTemplate());
    if (options.has("json"))
        printJson({{"output", path}});
    return Exit::Done;
}

Exit runLessonAction(const Options& options)
{
    const QString action = options.positionalArguments().value(0);
    if (action == "list")
        return listLessons(options);
    if (action == "new")
        return writeNewLesson(options);
    if (action == "check")
        return checkLessons(options);
    if (action == "export")
        return exportLessons(options);
    throw UsageError{"lesson needs an action: list, new, check or export."};
}

} // namespace

Command lessonCommand()
{
    return {"lesson",
            "ACTION [ID|FILE]",
            "list, new, check, or export with -o OUT.pdf or -o OUT.html.",
            {"json", "output", "answers"},
            runLessonAction,
            ApplicationType::Fonts};
}

} // namespace shadowlab
