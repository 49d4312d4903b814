#pragma once

#include "lessons/exercises/TestResult.h"
#include "renderer/scene/SceneState.h"

// A state script is a list of OpenGL state calls. Each `draw("id");` in it gives the current state to the pass with
// that id. These functions throw CompileDiagnostic or InputError.
namespace shadowlab {

inline const QString stateScriptFile = "passes.cpp";

/// Gives `state` the shaders in `code`, and the pass states of its state script if it has one.
void applyUserCode(SceneState& state, const ShaderOverrides& code);

/// Checks the `expect("id", PARAMETER, VALUE...);` calls in `testCode` against the state script in `code`.
TestResult runStateTest(const QString& testCode, const ShaderOverrides& code);

} // namespace shadowlab
