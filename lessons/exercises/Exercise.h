#pragma once

#include "lessons/SourceSpan.h"
#include "lessons/exercises/SourceValidation.h"
#include "renderer/io/JsonField.h"
#include "renderer/scene/SceneState.h"

#include <QSet>

namespace shadowlab {

/// How far an image may differ from the ground truth.
struct Tolerance {
    int margin = 1;               ///< Pixels this close to a ground-truth edge are ignored.
    double maxWrongPercent = 1.5; ///< Relative to the number of pixels in a cast shadow.
    double minSoftPercent = 0;    ///< Of the shadow edges on planes, how many pixels must be partly lit.
};

/// A scene with one light, in which an answer is rendered.
struct TestScene {
    QString title;
    SceneState state;
    Tolerance tolerance;
};

/// Assertions on an answer's return values or, for a state script, on its OpenGL state.
struct ExerciseTest {
    QString title;
    SourceSpan advice;
    QString code;
};

/// A wrong answer that the author expects.
struct KnownMistake {
    QString title;
    SourceSpan advice;
    QString code;
    QString mistakeId; ///< If there is no code, the value of the setting `mistake` that renders it.
};

/// One Markdown file, as docs/exercises.md describes it.
struct Exercise {
    QString id; ///< A built-in exercise's name, or else the file's absolute path.
    QString title;
    SourceSpan task;
    std::vector<SourceSpan> hints;
    QString starterCode;
    std::optional<JsonField> requiredSettings; ///< The technique and the settings that the frames need.
    ShaderOverrides frames;                    ///< The files that include the answer and call it.
    QSet<QString> interfaceNames;              ///< The identifiers that the answer shares with the frames.
    std::vector<TestScene> scenes;
    std::vector<ExerciseTest> tests;
    std::vector<KnownMistake> knownMistakes;

    bool isStateScript() const;
    /// The name under which the frames include the answer.
    QString answerFile() const;
    /// The frames and the isolated `answer`. Throws CompileDiagnostic.
    ShaderOverrides assembleCode(const QString& answer) const;
    /// Restates errors in terms of the answer as it was typed, which is all that the student sees.
    CompileDiagnostics translateDiagnostics(CompileDiagnostics diagnostics) const;
    void applyRequiredSettings(SceneState& state) const;
};

} // namespace shadowlab
