#include "lessons/exercises/BatchGrading.h"

#include "renderer/io/Files.h"

#include <QRegularExpression>
#include <QThread>

#include <deque>
#include <future>

namespace shadowlab {
namespace {

GradeRow gradeFile(const Grader& grader, const QString& file)
{
    QString answer;
    try {
        answer = readText(file);
    } catch (const InputError& error) {
        return {file, 0, error.cause};
    }
    const Grade grade = grader.grade(answer);
    return {file, grade.score, grade.reason};
}

/// Quotes do not stop a spreadsheet from evaluating a cell, but a leading apostrophe does.
QString quoteCsvCell(QString text)
{
    static const QRegularExpression formulaOrNumber(R"(^\s*[-=+@]|^[\t\r]|^[\d\s.,:/%eE+-]+$|^(?i:true|false)$)");
    if (text.contains(formulaOrNumber))
        text.prepend('\'');
    return '"' + text.replace('"', "\"\"") + '"';
}

} // namespace

std::vector<GradeRow> gradeFiles(const Grader& grader, const QStringList& files,
                                 const std::function<void(const GradeRow&)>& onGraded)
{
    // Each driver is multithreaded, so more concurrent processes would only risk the timeout.
    const std::size_t maxConcurrency = std::clamp(QThread::idealThreadCount(), 1, 4);
    std::vector<GradeRow> rows;
    std::deque<std::future<GradeRow>> running;
    for (auto next = files.begin(); next != files.end() || !running.empty(); running.pop_front()) {
        for (; next != files.end() && running.size() < maxConcurrency; ++next)
            running.push_back(std::async(std::launch::async, gradeFile, std::cref(grader), *next));
        onGraded(rows.emplace_back(running.front().get()));
    }
    return rows;
}

QString formatCsv(const std::vector<GradeRow>& rows)
{
    QString csv = "file,score,reason\r\n";
    for (const GradeRow& row : rows)
        csv += quoteCsvCell(row.file) + ',' + QString::number(row.score) + ',' + quoteCsvCell(row.reason) + "\r\n";
    return csv;
}

} // namespace shadowlab
