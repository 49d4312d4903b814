#pragma once

#include "lessons/Lesson.h"

namespace shadowlab {

/// The Markdown that lecture mode shows beside the figure: the step's `caption` block, or else an excerpt of its text.
/// The excerpt is the first formula, table or list with the sentences before it, or else the first sentences.
SourceSpan makeCaption(const Step& step);

} // namespace shadowlab
