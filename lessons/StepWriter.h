#pragma once

#include "lessons/Lesson.h"

namespace shadowlab {

/// Markdown for a step that displays `target` when it follows `previousStep`. Paths are relative to `directory`.
QString writeStep(const Lesson& lesson, std::size_t previousStep, const StepState& target, const QString& directory);

} // namespace shadowlab
