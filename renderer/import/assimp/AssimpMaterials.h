#pragma once

#include "renderer/import/assimp/MaterialHints.h"
#include "renderer/import/materials/MaterialBuilder.h"

#include <map>

struct aiMesh;
struct aiScene;

namespace shadowlab {

/// Converts Assimp materials to Phong materials on demand.
class AssimpMaterials {
public:
    /// The material and vertex attributes that one mesh uses.
    struct Binding {
        Index material = 0;
        MaterialUvMappings uvMappings;
        bool hasVertexColors = false, hasVertexAlpha = false;
    };

    AssimpMaterials(const aiScene& scene, TextureLoader& textureLoader, MaterialHints hints);

    Binding bindMaterial(const aiMesh& mesh);
    /// Appends the texture coordinates and colours of `mesh`, whose positions have just been appended to `vertices`.
    void appendAttributes(Vertices& vertices, const aiMesh& mesh, const Binding& binding) const;
    void appendTo(MeshData& data) { m_builder.finish(data); }

private:
    Binding addMaterial(unsigned index, bool hasUvs, bool hasColors);

    const aiScene& m_scene;
    MaterialHints m_hints;
    bool m_isGltf; ///< glTF 2. Version 1 has Phong materials.
    MaterialBuilder m_builder;
    std::map<std::tuple<unsigned, bool, bool>, Binding> m_bindings;
};

} // namespace shadowlab
