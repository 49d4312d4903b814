#pragma once

#include "renderer/import/materials/MaterialDescription.h"

namespace shadowlab {

/// Turns a model's material descriptions into materials. Every colour map is loaded before any other map, so that the
/// less visible maps are the ones skipped at limits::maxTextureBytes.
class MaterialBuilder {
public:
    struct AddedMaterial {
        Index index = 0;
        MaterialUvMappings uvMappings;
        bool hasColorTexture = false;
    };

    explicit MaterialBuilder(TextureLoader& textureLoader) : m_textureLoader(textureLoader) {}

    /// Call this only for materials that faces use. `hasUvs` is whether those faces have texture coordinates.
    AddedMaterial addMaterial(MaterialDescription description, bool hasUvs);
    void setColor(Index material, glm::vec3 color) { m_descriptions[material].material.color = color; }

    /// Loads the remaining maps, and sets `data.materials`.
    void finish(MeshData& data);

private:
    void loadColorMap(MaterialDescription& description, bool hasUvs);
    void applyOpacityMap(MaterialDescription& description);
    void correctInvertedOpacities();
    void loadEmissionMap(MaterialDescription& description);
    void loadNormalMap(MaterialDescription& description);

    TextureLoader& m_textureLoader;
    std::vector<MaterialDescription> m_descriptions;
    QStringList m_materialsWithoutUvs;
};

} // namespace shadowlab
