#pragma once

#include "renderer/import/common/AssetPathResolver.h"

#include <QJsonArray>
#include <QJsonObject>

#include <map>

namespace shadowlab {

/// Returns `array[index]`. Throws InputError, naming the array as `kind`, if that is not an object.
QJsonValue getGltfElement(const QJsonArray& array, const QJsonValue& index, const char* kind);

/// The buffers and buffer views of a glTF asset. Every function may throw InputError.
class GltfBuffers {
public:
    struct View {
        QByteArrayView bytes;
        qint64 stride = 0; ///< Zero if the elements are tightly packed.
        bool isCompressed = false;
    };

    /// Loads every buffer except the fallbacks of compressed views.
    GltfBuffers(const QJsonObject& gltf, const QByteArray& binaryChunk, AssetPathResolver& resolver);

    /// Decompresses the view if it uses meshopt compression. The bytes are valid for the lifetime of this object.
    View readView(const QJsonValue& index);
    /// Returns the index of the new view.
    int appendView(QByteArrayView bytes);
    /// Counts `byteCount` against the limit on decoded data. Call it before allocating.
    void reserveBytes(double byteCount);

    /// Replaces the buffers and views in `gltf`, and returns the files that they reference, by name.
    QHash<QString, QByteArray> writeTo(QJsonObject& gltf) const;

private:
    QByteArray loadBuffer(const QJsonValue& buffer);
    QByteArrayView sliceBuffer(const QJsonValue& range);

    AssetPathResolver& m_resolver;
    QJsonArray m_buffers, m_views;
    std::map<int, QByteArray> m_bufferContents, m_decodedViews;
    QByteArray m_appendedBytes;
    double m_reservedBytes = 0;
};

} // namespace shadowlab
