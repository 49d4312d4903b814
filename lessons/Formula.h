#pragma once

#include "lessons/MathBox.h"

namespace shadowlab {

/// Lays out the subset of TeX that docs/lesson-format.md lists. Needs a QGuiApplication for fonts. Throws InputError.
MathBox layOutFormula(const QString& tex);

} // namespace shadowlab
