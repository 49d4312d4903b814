#pragma once

#include <QStringList>

namespace shadowlab {

/// The lines of both texts in order, each after "  " if both have it, "- " if only the first, and "+ " if only the
/// second.
QStringList diffLines(const QString& before, const QString& after);

} // namespace shadowlab
