#pragma once

#include <QRegularExpression>

namespace shadowlab {

/// The text with each match replaced by what `replace` makes of it. QString::replace() takes no function.
template <class Replace>
QString replaceMatches(const QString& text, const QRegularExpression& pattern, Replace replace)
{
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text)) {
        result += text.mid(done, match.capturedStart() - done) + replace(match);
        done = match.capturedEnd();
    }
    return result + text.mid(done);
}

} // namespace shadowlab
