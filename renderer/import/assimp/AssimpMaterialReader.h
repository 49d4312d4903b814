#pragma once

#include "renderer/import/assimp/MaterialHints.h"
#include "renderer/import/materials/MaterialDescription.h"

#include <assimp/material.h>

struct aiScene;

namespace shadowlab {

/// Reads the properties of one Assimp material.
class AssimpMaterialReader {
public:
    AssimpMaterialReader(const aiScene& scene, const aiMaterial& material, const MaterialHints& hints);

    QByteArray getName() const;
    /// The image sources refer to the scene, which must outlive them.
    std::optional<TextureSource> findImage(aiTextureType type) const;
    /// For formats other than glTF.
    MaterialDescription describeMaterial() const;

private:
    template <class T>
    T getProperty(T fallback, const char* key, unsigned type, unsigned index) const;
    std::optional<glm::vec3> findColor(const char* key, unsigned type, unsigned index) const;
    std::optional<TextureMap> findMap(std::initializer_list<aiTextureType> types, const char* colladaElement) const;
    glm::mat3 computeUvTransform(aiTextureType type) const;
    void describeReflectance(MaterialDescription& description) const;
    void describeOpacity(MaterialDescription& description) const;

    const aiScene& m_scene;
    const aiMaterial& m_material;
    bool m_isCollada, m_isFbx;
    MaterialHints::Entry m_hints;
};

} // namespace shadowlab
