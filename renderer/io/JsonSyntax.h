#pragma once

#include <QJsonDocument>

namespace shadowlab {

/// Parses JSON that a user wrote. Throws InputError with the line, counted from `firstLine`, of a syntax error, a
/// comment, a pasted non-ASCII character or a duplicate key.
QJsonDocument parseJson(const QString& text, int firstLine);

/// Names the first character in `text` that only looks like ASCII, and what to type instead. Empty if there is none.
QString describeConfusableCharacter(const QString& text);

} // namespace shadowlab
