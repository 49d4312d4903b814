#pragma once

#include "renderer/scene/ShaderOverrides.h"

#include <QSet>

namespace shadowlab {

inline const QString glslAnswerFile = "answer.glsl";
/// GLSL has no namespaces, so an answer's identifiers get this prefix.
inline const QString answerPrefix = "answer_";

/// The identifiers that an answer shares with `frames`: the global declarations of `starterCode`, the functions that
/// the frames call without declaring them, and whatever a frame declares before it includes the answer.
/// Throws InputError if a frame includes a file that does not exist.
QSet<QString> findInterfaceNames(const QString& starterCode, const ShaderOverrides& frames);

/// Prefixes every identifier in `code` that is neither GLSL's own nor among `interfaceNames`, and undefines the macros
/// that keep their names. The result can neither collide with nor refer to the code round it. Preserves line numbers.
/// Throws CompileDiagnostic.
QString isolateAnswer(const QString& code, const QSet<QString>& interfaceNames);

} // namespace shadowlab
