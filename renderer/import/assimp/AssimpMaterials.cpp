#include "renderer/import/assimp/AssimpMaterials.h"

#include "renderer/import/assimp/AssimpMaterialReader.h"
#include "renderer/import/gltf/GltfMaterials.h"

#include <assimp/scene.h>

namespace shadowlab {
namespace {

/// Exporters write an unused colour layer as all black.
bool hasNonBlackVertexColors(const aiMesh& mesh)
{
    return mesh.HasVertexColors(0) && std::any_of(mesh.mColors[0], mesh.mColors[0] + mesh.mNumVertices,
                                                  [](const aiColor4D& c) { return c.r + c.g + c.b > 0; });
}

aiTextureType toAssimpTextureType(GltfTextureSlot slot)
{
    switch (slot) {
    case GltfTextureSlot::Color:
        return aiTextureType_DIFFUSE;
    case GltfTextureSlot::Emission:
        return aiTextureType_EMISSIVE;
    case GltfTextureSlot::Normal:
        return aiTextureType_NORMALS;
    case GltfTextureSlot::MetallicRoughness:
        return aiTextureType_METALNESS;
    case GltfTextureSlot::SpecularGlossiness:
        return aiTextureType_SPECULAR;
    case GltfTextureSlot::Transmission:
        return aiTextureType_TRANSMISSION;
    }
    std::unreachable();
}

} // namespace

AssimpMaterials::AssimpMaterials(const aiScene& scene, TextureLoader& textureLoader, MaterialHints hints)
    : m_scene(scene), m_hints(std::move(hints)), m_isGltf(m_hints.gltf.value("meshes").isArray()),
      m_builder(textureLoader)
{
}

AssimpMaterials::Binding AssimpMaterials::bindMaterial(const aiMesh& mesh)
{
    const bool hasColors = m_isGltf ? mesh.HasVertexColors(0) : hasNonBlackVertexColors(mesh);
    const std::tuple key(mesh.mMaterialIndex, mesh.HasTextureCoords(0), hasColors);
    if (!m_bindings.contains(key))
        m_bindings[key] = addMaterial(mesh.mMaterialIndex, mesh.HasTextureCoords(0), hasColors);
    return m_bindings[key];
}

AssimpMaterials::Binding AssimpMaterials::addMaterial(unsigned index, bool hasUvs, bool hasColors)
{
    static const aiMaterial emptyMaterial;
    const AssimpMaterialReader reader(
        m_scene, index < m_scene.mNumMaterials ? *m_scene.mMaterials[index] : emptyMaterial, m_hints);
    if (m_isGltf) {
        const MaterialDescription description =
            describeGltfMaterial(m_hints.gltf, reader.getName(),
                                 [&](GltfTextureSlot slot) { return reader.findImage(toAssimpTextureType(slot)); });
        const auto added = m_builder.addMaterial(description, hasUvs);
        const bool usesAlpha = description.material.alphaMode != AlphaMode::Opaque && !description.ignoresColorMapAlpha;
        return {added.index, added.uvMappings, hasColors, usesAlpha};
    }
    // Outside glTF, vertex colours replace the material's colour. On a textured mesh they are usually shader masks.
    const auto added = m_builder.addMaterial(reader.describeMaterial(), hasUvs);
    const bool usesColors = hasColors && !added.hasColorTexture;
    if (usesColors)
        m_builder.setColor(added.index, glm::vec3(1));
    return {added.index, added.uvMappings, usesColors};
}

void AssimpMaterials::appendAttributes(Vertices& vertices, const aiMesh& mesh, const Binding& binding) const
{
    const std::size_t end = vertices.positions.size(), first = end - mesh.mNumVertices;
    const bool hasUvs = mesh.HasTextureCoords(0);
    for (std::vector<glm::vec2>* uvs : {&vertices.uvs, &vertices.emissionUvs, &vertices.normalUvs})
        if (!uvs->empty() || (hasUvs && uvs == &vertices.uvs))
            uvs->resize(end, glm::vec2(0));
    for (unsigned i = 0; hasUvs && i < mesh.mNumVertices; ++i)
        binding.uvMappings.writeUvs(vertices, first + i, [&](unsigned set) {
            const aiVector3D& uv = mesh.mTextureCoords[mesh.HasTextureCoords(set) ? set : 0][i];
            return glm::vec2(uv.x, uv.y);
        });

    if (binding.hasVertexColors || !vertices.colors.empty())
        vertices.colors.resize(end, glm::u8vec4(255));
    for (unsigned i = 0; binding.hasVertexColors && i < mesh.mNumVertices; ++i) {
        const aiColor4D& color = mesh.mColors[0][i];
        const glm::vec3 rgb(color.r, color.g, color.b);
        vertices.colors[first + i] =
            packVertexColor(m_isGltf ? toSrgb(rgb) : rgb, binding.hasVertexAlpha ? color.a : 1);
    }
}

} // namespace shadowlab
