#include "renderer/import/common/MessageFormat.h"

#include <QLocale>

namespace shadowlab {

QString pluralize(qint64 count, const QString& noun)
{
    return QLocale(QLocale::English).toString(count) + ' ' + noun + (count == 1 ? "" : "s");
}

QString formatByteSize(qint64 byteCount)
{
    return QLocale(QLocale::English).formattedDataSize(byteCount, 0);
}

QString formatNameList(const QStringList& names)
{
    constexpr qsizetype maxNameCount = 8;
    const QString list = names.mid(0, maxNameCount).join(", ");
    return names.size() <= maxNameCount ? list : list + QString(" and %1 more").arg(names.size() - maxNameCount);
}

QStringList makeListWarning(const QString& format, QStringList names)
{
    names.removeDuplicates();
    return names.isEmpty() ? QStringList() : QStringList(format.arg(formatNameList(names)));
}

QStringList makeMissingUvsWarning(const QStringList& materials)
{
    return makeListWarning("Faces without texture coordinates are rendered untextured: material %1.", materials);
}

QStringList makeSkippedPrimitivesWarning(qint64 count)
{
    return makeListWarning("Lines, curves and points cast no shadow, and were skipped (%1).",
                           QStringList(count > 0 ? 1 : 0, pluralize(count, "element")));
}

} // namespace shadowlab
