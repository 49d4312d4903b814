#pragma once

#include "lessons/Lesson.h"

namespace shadowlab {

/// Renders every step, and returns the errors with file and line. It also verifies that each task fails initially and
/// passes with its solution, and that each prediction changes the image. Throws Cancelled.
std::vector<InputError> checkLesson(Renderer& renderer, const Lesson& lesson, const Progress& progress = {});

} // namespace shadowlab
