#pragma once

#include "lessons/exercises/Grader.h"

namespace shadowlab {

struct GradeRow {
    QString file;
    int score = 0;
    QString reason;
};

/// One row for each file, even an unreadable one. Several are graded concurrently, and
/// `onGraded` is called for each in order. Throws as Grader::grade() does.
std::vector<GradeRow> gradeFiles(const Grader& grader, const QStringList& files,
                                 const std::function<void(const GradeRow&)>& onGraded);

/// CSV with a header row. No text cell can be read as a formula or a number.
QString formatCsv(const std::vector<GradeRow>& rows);

} // namespace shadowlab
