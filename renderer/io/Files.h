#pragma once

#include <QByteArray>
#include <QString>

class QImage;

namespace shadowlab {

/// A text file of at most 16 MiB, in UTF-8 or, with a byte order mark, UTF-16. Throws InputError.
QString readText(const QString& path);

/// The SHA-256 of a file's contents in hexadecimal, which identifies its version. Empty if it cannot be read.
QString hashFile(const QString& path);

/// Writes atomically: on failure the old file is unchanged. Throws InputError.
void writeFile(const QString& path, const QByteArray& bytes);

/// Whether writeImage() supports the file's extension.
bool canWriteImage(const QString& path);
/// As writeFile().
void writeImage(const QString& path, const QImage& image);

} // namespace shadowlab
