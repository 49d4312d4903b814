#pragma once

#include <QString>
#include <QStringList>

namespace shadowlab {

/// An error in user input. Parsers throw it, and their callers report it.
struct InputError {
    QString file;
    QString location; ///< A line or a key.
    QString cause;
    QString remedy;

    QString message() const;
};

/// A remedy that suggests the name in `known` closest to `misspelt`, or lists them all if none is close.
QString suggestName(const QString& misspelt, const QStringList& known);

} // namespace shadowlab
