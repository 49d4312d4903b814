#include "app/Commands.h"

#include "app/SignalHandler.h"
#include "lessons/exercises/BatchGrading.h"
#include "lessons/exercises/ExerciseReader.h"

#include <QFileInfo>

#include <algorithm>

namespace shadowlab {
namespace {

/// Fails before the whole class is graded.
void validateOutputPath(const QString& path)
{
    if (!path.endsWith(".csv", Qt::CaseInsensitive))
        throw UsageError{"-o needs a name that ends in .csv."};
    const QFileInfo file(path), directory(file.absolutePath());
    if (!directory.isDir() || !directory.isWritable() || file.isDir())
        throw InputError{.file = path,
                         .cause = "It cannot be written.",
                         .remedy = "Choose a file in a directory that exists and is writable."};
}

Exit runGrade(const Options& options)
{
    const QStringList files = options.positionalArguments().mid(1);
    if (files.isEmpty()) {
        QStringList ids;
        for (const BuiltInExercise& name : builtInExercises())
            ids << name.id;
        throw UsageError{
            "Give an exercise, and one or more answers. The exercise is a file, or one of: " + ids.join(", ") + '.'};
    }
    if (options.has("output"))
        validateOutputPath(options.text("output"));

    const Grader grader(openExercise(options.positionalArguments().first(), terminalProgress()));
    const Progress progress = terminalProgress("Grading");
    int gradedCount = 0;
    const std::vector<GradeRow> rows = gradeFiles(grader, files, [&](const GradeRow& row) {
        // Ctrl-C also kills the workers, whose scores are then invalid, so check for it before printing.
        const auto deferredSignals = SignalHandler::deferTermination();
        printMessage(QString("%1 of %2: %3 for %4").arg(++gradedCount).arg(files.size()).arg(row.score).arg(row.file));
        progress.report("Grading", double(gradedCount) / double(files.size()));
    });
    if (!options.has("output")) {
        printLine(formatCsv(rows).replace("\r\n", "\n").trimmed());
        return Exit::Done;
    }
    // Without a byte order mark, Excel would not read the students' names as UTF-8.
    saveResult(options.text("output"), (QChar(QChar::ByteOrderMark) + formatCsv(rows)).toUtf8());
    printLine(QString("%1 of %2 answers are right. The scores are in %3.")
                  .arg(std::ranges::count(rows, 100, &GradeRow::score))
                  .arg(rows.size())
                  .arg(options.text("output")));
    return Exit::Done;
}

} // namespace

Command gradeCommand()
{
    // Reading an exercise lays out its formulas, which needs fonts.
    return {"grade",  "EXERCISE FILE... [-o OUT.csv]", "Grade answers to an exercise.", {"output"},
            runGrade, ApplicationType::Fonts};
}

} // namespace shadowlab
