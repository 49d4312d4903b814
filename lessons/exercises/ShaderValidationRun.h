#pragma once

#include "lessons/exercises/SourceValidation.h"
#include "lessons/exercises/TestResult.h"
#include "renderer/core/Progress.h"
#include "renderer/frame/TextureDesc.h"
#include "renderer/scene/SceneState.h"

#include <chrono>

namespace shadowlab {

/// The fraction of the light that reaches each pixel, from 0 to 255.
using VisibilityImage = Array2D<std::uint8_t>;

/// A user's code may hang or crash the driver, so it first runs in a child process.
struct ShaderValidationRun {
    struct Case {
        SceneState state;
        ShaderOverrides code;
    };

    std::vector<Case> cases;
    glm::ivec2 size;
    bool includesViews = false; ///< Also runs the shaders of the other views and of the probe.
    std::chrono::milliseconds timeout = std::chrono::seconds(10); ///< For each case and each test.
    QStringList numericTests;                                     ///< Run on the answer in the first case.
    quint32 seed = 0;
};

struct ValidationResult {
    CompileDiagnostics diagnostics;
    std::vector<VisibilityImage> images; ///< One for each case, unless there are diagnostics.
    std::vector<TestResult> tests;       ///< One for each test, unless there are diagnostics.
    QStringList usedFiles;               ///< The shader files that the images were rendered with.
};

/// Blocks, and needs no event loop. Throws InputError, GraphicsUnavailable or Cancelled, but never because of the code.
ValidationResult validateShaders(const ShaderValidationRun& run, const Progress& progress = {});

/// Call this first in main(). In the child process of validateShaders() it does the work and returns the exit status.
std::optional<int> runValidationWorker(int argc, char** argv);

} // namespace shadowlab
