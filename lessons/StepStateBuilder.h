#pragma once

#include "lessons/Lesson.h"

namespace shadowlab {

/// Applies the steps' patches in order. Throws InputError, with the line, or Cancelled.
std::vector<StepStates> buildStepStates(const Lesson& lesson, const Progress& progress = {});

/// The default scene with the lesson's pinned settings.
SceneState makeInitialState(const Lesson& lesson);

} // namespace shadowlab
