#pragma once

#include <QStringList>

#include <functional>
#include <vector>

namespace shadowlab::test {

struct WrongSample {
    QString code;
    QString expectedReason = "Wrong in"; ///< A substring of the grade's reason.
};

/// What students might submit. None of it is the code of the exercise's own mistakes.
struct SampleAnswers {
    QStringList right;
    std::vector<WrongSample> wrong;
};

SampleAnswers getSampleAnswers(const QString& exerciseId);

/// Calls `run` as main() would a command: with fonts, no display, and workers.
int runWithWorkers(int argc, char** argv, const std::function<int()>& run);

} // namespace shadowlab::test
