#include "lessons/exercises/StateScript.h"

#include "lessons/exercises/GlStateModel.h"
#include "lessons/exercises/ScriptParser.h"

namespace shadowlab {
namespace {

constexpr int maxCallCount = 500;

/// Reports an InputError from `execute` at the line of its call.
void executeCalls(const std::vector<ScriptCall>& calls, const std::function<void(const ScriptCall&)>& execute)
{
    for (const ScriptCall& call : calls) {
        try {
            execute(call);
        } catch (const InputError& error) {
            throw CompileDiagnostic{call.file, call.line, error.message()};
        }
    }
}

/// Returns the state of each draw, by the id of its pass.
std::map<QString, GlStateModel> runStateScript(const ShaderOverrides& code)
{
    const ScriptFunctions functions = parseScript(stateScriptFile, code);
    const bool frameDraws = code.at(stateScriptFile).contains("draw(");
    std::map<QString, GlStateModel> drawStates;
    GlStateModel gl;
    int callCount = 0;
    const std::function<void(const ScriptCall&)> execute = [&](const ScriptCall& call) {
        if (++callCount > maxCallCount)
            throw InputError{
                .cause = QString("There are more than %1 calls. Does a function call itself?").arg(maxCallCount)};
        if (call.arguments.isEmpty() && functions.contains(call.name))
            executeCalls(functions.at(call.name), execute);
        else if (call.name == "draw" && call.arguments.size() == 1 && (call.file == stateScriptFile || !frameDraws))
            drawStates[QString(call.arguments[0]).remove('"')] = gl.draw();
        else
            gl.call(call.name, call.arguments);
    };
    executeCalls(functions.at({}), execute);
    return drawStates;
}

} // namespace

void applyUserCode(SceneState& state, const ShaderOverrides& code)
{
    state.shaders = code;
    state.passOverride = nullptr;
    if (!code.contains(stateScriptFile))
        return;
    state.passOverride = std::make_shared<PassOverride::element_type>([drawStates = runStateScript(code)](Pass& pass) {
        if (!drawStates.contains(pass.id))
            return;
        drawStates.at(pass.id).applyTo(pass);
        // The built-in description would reveal the solution.
        pass.title = QString("Draw \"%1\" in your state").arg(pass.id);
        pass.explanation = "The depth, stencil and culling state of this pass comes from your answer.";
    });
}

TestResult runStateTest(const QString& testCode, const ShaderOverrides& code)
{
    const std::map<QString, GlStateModel> drawStates = runStateScript(code);
    TestResult result;
    executeCalls(parseScript("test.cpp", {{"test.cpp", testCode}}).at({}), [&](const ScriptCall& call) {
        const QString passId = call.arguments.value(0).remove('"');
        if (call.name != "expect" || call.arguments.size() < 3 || !drawStates.contains(passId))
            throw InputError{.cause = R"(Expected expect("id", PARAMETER, VALUE...) for a pass that is drawn.)"};
        const QString actual = drawStates.at(passId).query(call.arguments[1]);
        const QStringList expected = call.arguments.mid(2);
        if (result.passed() && !expected.contains(actual))
            result = {0, QString("%1 is %2 in the pass \"%3\"").arg(call.arguments[1], actual, passId)};
    });
    return result;
}

} // namespace shadowlab
