#pragma once

#include <QByteArray>
#include <QString>

namespace shadowlab {

/// Validates and normalizes an STL file. Assimp detects binary STL only if the file size is exact, and does not detect
/// truncated ASCII STL. Throws InputError.
QByteArray readRepairedStl(const QString& path);

} // namespace shadowlab
