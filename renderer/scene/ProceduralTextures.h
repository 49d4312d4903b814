#pragma once

#include "renderer/scene/Material.h"

#include <QStringList>

namespace shadowlab {

QStringList patternNames();

/// A built-in image, or null for an unknown name: `tiles` for a floor, `lattice` with cut-outs, and a `slide`.
SharedImage builtInPattern(const QString& name);

} // namespace shadowlab
