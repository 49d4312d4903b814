#pragma once

#include <QJsonValue>

#include <optional>

namespace shadowlab {

/// Returns the EXT_meshopt_compression or KHR_meshopt_compression object of a buffer or buffer view, if it has one.
QJsonValue findMeshoptExtension(const QJsonValue& owner);

/// Decodes the `source` bytes of a buffer view as its `extension` object specifies. Returns nothing if the codec
/// version or the filter is newer than the library. Throws InputError if the data is invalid.
std::optional<QByteArray> decodeMeshopt(const QJsonValue& extension, QByteArrayView source);

} // namespace shadowlab
