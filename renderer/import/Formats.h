#pragma once

#include <QStringList>

#include <optional>

namespace shadowlab {

/// Returns the canonical extension of the file's format, from its magic number if it has one. Throws InputError for
/// known non-model and unsupported formats.
QString identifyFormat(const QString& path);

/// The supported model file extensions, in lower case.
QStringList listSupportedExtensions();

/// The rank of `fileName` among the files of an archive; the lowest is opened. Returns nullopt for a non-model file.
std::optional<qsizetype> getFormatPriority(const QString& fileName);

} // namespace shadowlab
