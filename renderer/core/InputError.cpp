#include "renderer/core/InputError.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace shadowlab {
namespace {

qsizetype editDistance(const QString& a, const QString& b)
{
    std::vector<qsizetype> row(b.size() + 1);
    std::ranges::iota(row, 0);
    for (const QChar letter : a) {
        qsizetype diagonal = row[0]++;
        for (qsizetype j = 0; j < b.size(); ++j) {
            const qsizetype replaced = diagonal + (letter.toLower() == b[j].toLower() ? 0 : 1);
            diagonal = std::exchange(row[j + 1], std::min({replaced, row[j] + 1, row[j + 1] + 1}));
        }
    }
    return row.back();
}

} // namespace

QString InputError::message() const
{
    QStringList parts{file, location, cause};
    parts.removeAll(QString());
    return (parts.join(": ") + ' ' + remedy).trimmed();
}

QString suggestName(const QString& misspelt, const QStringList& known)
{
    const auto distance = [typed = misspelt.left(64)](const QString& name) { return editDistance(typed, name); };
    const auto nearest = std::ranges::min_element(known, {}, distance);
    if (nearest != known.end() && distance(*nearest) <= std::max<qsizetype>(2, nearest->size() / 3))
        return QString("Did you mean \"%1\"?").arg(*nearest);
    return QString("Use one of: %1.").arg(known.join(", "));
}

} // namespace shadowlab
