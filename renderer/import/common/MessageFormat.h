#pragma once

#include <QStringList>

namespace shadowlab {

/// "1 edge", "1,204 edges".
QString pluralize(qint64 count, const QString& noun);

/// "16 MiB".
QString formatByteSize(qint64 byteCount);

/// "a, b, c and 7 more".
QString formatNameList(const QStringList& names);

// Each of these returns one warning, or an empty list if `names` or `materials` is empty or `count` is 0.

/// Substitutes formatNameList(names) for %1 in `format`.
QStringList makeListWarning(const QString& format, QStringList names);
QStringList makeMissingUvsWarning(const QStringList& materials);
QStringList makeSkippedPrimitivesWarning(qint64 count);

} // namespace shadowlab
