#pragma once

#include "renderer/import/common/Limits.h"

#include <QByteArray>
#include <QString>

namespace shadowlab {

/// Throws InputError unless `path` is a readable regular file of 1 to `maxBytes` bytes.
void checkFile(const QString& path, qint64 maxBytes = limits::maxFileBytes);

/// Calls checkFile(), and reads the whole file. Throws InputError.
QByteArray readFile(const QString& path, qint64 maxBytes = limits::maxFileBytes);

/// Returns up to `byteCount` bytes from the start of the file, or none if it cannot be opened.
QByteArray readFileHeader(const QString& path, qint64 byteCount);

/// Converts to UTF-8 without a byte order mark, and with LF line endings.
QByteArray normalizeText(QByteArray bytes);

/// The extension in lower case, without the dot.
QString getExtension(const QString& path);

/// Also true for image formats that have no decoder.
bool hasImageExtension(const QString& path);

} // namespace shadowlab
