#pragma once

#include "lessons/exercises/SourceValidation.h"

#include <map>

namespace shadowlab {

struct ScriptCall {
    QString name;
    QStringList arguments; ///< Without spaces and casts, and with named constants substituted.
    QString file;
    int line = 0;
};

/// The calls outside any function are under the empty name.
using ScriptFunctions = std::map<QString, std::vector<ScriptCall>>;

/// Parses a small subset of C++ in `files[mainFile]` and its includes: named constants, and functions without
/// parameters whose bodies are calls with constant arguments. Throws CompileDiagnostic.
ScriptFunctions parseScript(const QString& mainFile, ShaderOverrides files);

} // namespace shadowlab
