// Times the marking of a class of a hundred.

#include "lessons/exercises/BatchGrading.h"
#include "lessons/exercises/ExerciseReader.h"
#include "renderer/io/Files.h"
#include "tests/exercises/SampleAnswers.h"

#include <QElapsedTimer>
#include <QTemporaryDir>

#include <cstdio>

using namespace shadowlab;

int main(int argc, char** argv)
{
    return test::runWithWorkers(argc, argv, [&] {
        const QString id = argc > 1 ? argv[1] : "pcf";
        const test::SampleAnswers samples = test::getSampleAnswers(id);
        QStringList answers = samples.right;
        for (const test::WrongSample& sample : samples.wrong)
            answers << sample.code;

        // A driver that had met an answer before would not compile it again.
        qputenv("MESA_SHADER_CACHE_DISABLE", "true");
        const QTemporaryDir directory;
        QStringList files;
        for (int i = 0; i < 100; ++i)
            writeFile(files.emplace_back(directory.filePath(QString::number(i))), answers[i % answers.size()].toUtf8());

        QElapsedTimer timer;
        timer.start();
        const std::vector<GradeRow> marks = gradeFiles(Grader(openExercise(id)), files, [](const GradeRow&) {});
        std::printf("%zu answers in %.1f s\n", marks.size(), double(timer.elapsed()) / 1000);
        return 0;
    });
}
