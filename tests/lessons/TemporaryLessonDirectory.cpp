#include "tests/lessons/TemporaryLessonDirectory.h"

#include "lessons/LessonLoader.h"
#include "renderer/import/ModelImport.h"
#include "renderer/io/Files.h"

#include <QGuiApplication>

namespace shadowlab::test {

QString TemporaryLessonDirectory::path(const QString& name) const
{
    return QDir::cleanPath(m_parent.filePath("lesson/" + name));
}

QString TemporaryLessonDirectory::write(const QString& name, const QByteArray& bytes) const
{
    QDir().mkpath(QFileInfo(path(name)).path());
    writeFile(path(name), bytes);
    return path(name);
}

Lesson TemporaryLessonDirectory::open(const QString& steps) const
{
    return openPlaylist(write("lesson.md", "---\nformat: 1\n---\n# Title\n" + steps.toUtf8())).lessons.front();
}

QString TemporaryLessonDirectory::captureOpenError(const QString& steps) const
{
    return captureError([&] { open(steps); });
}

QString captureError(const std::function<void()>& action)
try {
    action();
    return {};
} catch (const InputError& error) {
    return error.message();
}

int runLessonTest(int argc, char** argv, const std::function<QObject*()>& makeTest)
{
    if (const auto status = runImportWorker(argc, argv))
        return *status;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QGuiApplication application(argc, argv);
    const std::unique_ptr<QObject> test(makeTest());
    return QTest::qExec(test.get(), argc, argv);
}

} // namespace shadowlab::test
