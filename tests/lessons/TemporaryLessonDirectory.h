#pragma once

#include "lessons/Lesson.h"

#include <QTemporaryDir>
#include <QTest>

namespace shadowlab::test {

/// A lesson's directory, inside a parent that the lesson must not read.
class TemporaryLessonDirectory {
public:
    /// Returns the path. The name may start with "../".
    QString write(const QString& name, const QByteArray& bytes) const;
    QString path(const QString& name) const;

    /// Steps under a format and a title, which take up lines 1 to 4. Throws InputError.
    Lesson open(const QString& steps) const;
    /// The error message, or an empty string if it opens.
    QString captureOpenError(const QString& steps) const;

private:
    QTemporaryDir m_parent;
};

/// The message of the InputError that `action` throws, or an empty string.
QString captureError(const std::function<void()>& action);

/// With fonts, and without a display.
int runLessonTest(int argc, char** argv, const std::function<QObject*()>& makeTest);

} // namespace shadowlab::test

#define VERIFY_CONTAINS(text, part) QVERIFY2(QString(text).contains(part), qPrintable(QString(text).left(600)))
