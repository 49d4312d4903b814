#include "lessons/exercises/Exercise.h"

#include "lessons/exercises/AnswerIsolation.h"
#include "lessons/exercises/StateScript.h"
#include "renderer/gl/ShaderMigration.h"
#include "renderer/io/SceneReader.h"
#include "renderer/techniques/Techniques.h"

#include <QRegularExpression>

namespace shadowlab {

bool Exercise::isStateScript() const
{
    return frames.contains(stateScriptFile);
}

QString Exercise::answerFile() const
{
    return isStateScript() ? "answer.cpp" : glslAnswerFile;
}

ShaderOverrides Exercise::assembleCode(const QString& answer) const
{
    const QString normalized = normalizeCode(answerFile(), answer);
    if (const qsizetype offset = ('\n' + normalized).indexOf("\n#include"); offset >= 0)
        throw CompileDiagnostic{answerFile(), int(normalized.left(offset).count('\n')) + 1,
                                "An answer may not include other files."};
    ShaderOverrides code{{answerFile(), isStateScript() ? normalized : isolateAnswer(normalized, interfaceNames)}};
    for (const auto& [file, text] : frames)
        code[migrateShaderName(file)] =
            isStateScript() ? normalizeCode(file, text)
                            : migrateShaderText(file, normalizeCode(file, text), interfaceNames.values());
    return code;
}

CompileDiagnostics Exercise::translateDiagnostics(CompileDiagnostics diagnostics) const
{
    static const QRegularExpression prefix("\\b" + answerPrefix);
    for (CompileDiagnostic& diagnostic : diagnostics)
        diagnostic.message.remove(prefix);
    if (diagnostics.empty() || diagnostics.front().file.isEmpty() || diagnostics.front().file == answerFile())
        return diagnostics;
    return {{.message = "The code that calls the answer has an error. Keep each function's name and parameters, and "
                        "close every brace. (" +
                        diagnostics.front().toString() + ')'}};
}

void Exercise::applyRequiredSettings(SceneState& state) const
{
    Assets noAssets;
    applyPatch(state, requiredSettings.value(), {}, noAssets);
    state.settings.set(setting::mistake, setting::mistake.initial);
}

} // namespace shadowlab
