#pragma once

#include "renderer/import/materials/MaterialBuilder.h"

namespace shadowlab {

/// Maps a lower-case keyword to its arguments.
using MtlStatements = QHash<QString, QString>;

/// The materials in an OBJ's .mtl files.
class ObjMaterials {
public:
    /// `statements` holds the arguments of each "mtllib" statement.
    ObjMaterials(const QString& modelPath, const QStringList& statements, const Progress& progress);
    Q_DISABLE_COPY_MOVE(ObjMaterials)
    ~ObjMaterials() = default;

    /// Adds the default grey material if `name` is undefined. Names are bytes, because the format has no encoding.
    MaterialBuilder::AddedMaterial addMaterial(const QByteArray& name, bool hasUvs);
    /// Sets the materials, and adds the warnings.
    void finish(MeshData& data);

private:
    void readLibrary(const QString& name);

    AssetPathResolver m_resolver;
    TextureLoader m_textureLoader;
    MaterialBuilder m_builder;
    QHash<QByteArray, MtlStatements> m_definitions;
    QStringList m_missingLibraries, m_undefinedMaterials, m_warnings;
};

} // namespace shadowlab
