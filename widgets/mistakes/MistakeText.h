#pragma once

#include "renderer/techniques/Techniques.h"

namespace shadowlab {

/// The title, symptom, cause, and the wrong and corrected lines, as rich text.
QString describeMistake(const Mistake& mistake);

} // namespace shadowlab
