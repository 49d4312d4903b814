#pragma once

#include "lessons/exercises/TestResult.h"

namespace shadowlab {

/// Runs the GLSL statements `testCode` on random inputs from `seed`, in a shader that holds only them,
/// numeric_test.frag and `isolatedAnswer`. Needs a current context in its initial state. Throws ShaderError.
TestResult runNumericTest(const QString& testCode, const QString& isolatedAnswer, quint32 seed);

} // namespace shadowlab
