#pragma once

#include "renderer/scene/Material.h"

#include <QHash>
#include <QJsonObject>

namespace shadowlab {

/// The material properties in a file that Assimp does not pass on.
struct MaterialHints {
    struct Entry {
        bool statesOpacity = false;
        QByteArray transparencyMode; ///< Collada's `opaque` attribute, such as "RGB_ZERO".
        /// By the texture's file name in FBX, and by its element name in Collada.
        QHash<QByteArray, MaterialTexture> samplers;
    };

    QString format;
    QHash<QByteArray, Entry> entries; ///< By the material's name in Assimp.
    QJsonObject gltf;                 ///< Empty unless the file is glTF.
};

/// `bytes` is the contents of a file in `format`.
MaterialHints readMaterialHints(const QByteArray& bytes, const QString& format);

} // namespace shadowlab
