#include "renderer/import/racer/RacerModels.h"

#include "renderer/core/ErrorContext.h"
#include "renderer/import/common/ImportErrors.h"
#include "renderer/import/common/InputFile.h"
#include "renderer/import/common/MessageFormat.h"
#include "renderer/import/images/TexelOperations.h"
#include "renderer/import/materials/MaterialConversion.h"
#include "renderer/import/racer/Dof.h"

#include <map>
#include <set>

namespace shadowlab {
namespace {

/// An untextured white material gets its appearance from a Racer shader script, which is not read. A grey hashed from
/// the name distinguishes such materials, and is light enough not to resemble a shadow.
glm::vec3 makePlaceholderColor(const QString& materialName)
{
    constexpr int shadeCount = 8;
    return glm::vec3(0.76f + 0.24f * float(qChecksum(materialName.toUtf8()) % shadeCount + 1) / shadeCount);
}

/// Merges DOF files into one mesh.
class DofMerger {
public:
    /// Merging equal materials reduces a track's draw calls. A single DOF file keeps them separate, because the shadow
    /// model check counts them.
    enum class EqualMaterials { Merged, Separate };

    DofMerger(AssetPathResolver& resolver, EqualMaterials equalMaterials)
        : m_textureLoader(resolver), m_equalMaterials(equalMaterials)
    {
        m_data.materials.clear();
    }

    void addDof(const Dof& dof, const QString& fileName)
    {
        for (const Dof::Submesh& submesh : dof.submeshes)
            if (!submesh.indices.empty())
                addSubmesh(submesh, findOrAddMaterial(dof.surfaces[submesh.surface], submesh.surface));
        checkTriangleCount(qint64(m_data.indices.size() / 3));
        if (dof.droppedTriangleCount > 0)
            addWarning(QString("%1 is corrupt: skipped %2 with out-of-range vertex indices.")
                           .arg(fileName, pluralize(dof.droppedTriangleCount, "triangle")));
    }

    void addWarning(const QString& warning) { m_data.notes.warnings << warning; }

    MeshData takeMeshData()
    {
        m_textureLoader.appendTo(m_data.notes);
        return std::move(m_data);
    }

private:
    void addSubmesh(const Dof::Submesh& submesh, Index material)
    {
        Vertices& merged = m_data.vertices;
        const std::size_t first = merged.positions.size(), count = submesh.vertices.positions.size();
        const auto append = [&]<class T>(std::vector<T>& destination, const std::vector<T>& source, T defaultValue) {
            if (destination.empty() && source.empty())
                return;
            destination.resize(first, defaultValue);
            destination.append_range(source);
            destination.resize(first + count, defaultValue);
        };
        append(merged.positions, submesh.vertices.positions, glm::vec3(0));
        append(merged.normals, submesh.vertices.normals, glm::vec3(0));
        append(merged.uvs, submesh.vertices.uvs, glm::vec2(0));
        append(merged.colors, submesh.vertices.colors, glm::u8vec4(255));
        for (const Index index : submesh.indices)
            m_data.indices.push_back(Index(first + index));
        m_data.materialOfTriangle.resize(m_data.indices.size() / 3, material);
    }

    /// In Racer, pure magenta is transparent.
    SharedImage loadKeyedTexture(const QString& reference)
    {
        bool isKeyed = false;
        SharedImage texture = m_textureLoader.load({reference}, "colour key", [&](QImage image) {
            isKeyed = applyColorKey(image, {255, 0, 255});
            return image;
        });
        if (isKeyed)
            m_keyedTextures.insert(texture);
        return texture;
    }

    Index findOrAddMaterial(const Dof::Surface& surface, Index surfaceIndex)
    {
        Material material = surface.material;
        if (!surface.texture.isEmpty())
            replaceColorWithTexture(material, loadKeyedTexture(surface.texture));
        if (!material.texture && material.color == glm::vec3(1))
            material.color = makePlaceholderColor(surface.name);
        const MaterialKey key{
            m_equalMaterials == EqualMaterials::Merged ? 0 : surfaceIndex,
            material.texture.image.get(),
            surface.blended,
            {material.color.r, material.color.g, material.color.b, material.specular, material.shininess}};
        const auto [entry, isNew] = m_materialIndices.try_emplace(key, Index(m_data.materials.size()));
        if (isNew) {
            material.alphaMode =
                inferAlphaMode(material, surface.blended ? AlphaMeaning::Opacity : AlphaMeaning::Unknown);
            if (material.alphaMode == AlphaMode::Opaque && m_keyedTextures.contains(material.texture.image))
                material.alphaMode = AlphaMode::Mask;
            m_data.materials.push_back(material);
        }
        return entry->second;
    }

    using MaterialKey = std::tuple<Index, const QImage*, bool, std::array<float, 5>>;
    TextureLoader m_textureLoader;
    std::set<SharedImage> m_keyedTextures;
    EqualMaterials m_equalMaterials;
    MeshData m_data;
    std::map<MaterialKey, Index> m_materialIndices;
};

MeshData readVisibleObjects(const QString& path, const Progress& progress)
{
    const TrackLayout layout = readTrackLayout(readIni(path));
    if (layout.objects.empty())
        throw InputError{.cause = "The file is not a Racer geometry.ini: it lists no objects.",
                         .remedy = "Open a track's directory, its geometry.ini, or one .dof file."};
    AssetPathResolver resolver(path);
    DofMerger merger(resolver, DofMerger::EqualMaterials::Merged);
    for (const QString& warning : layout.warnings)
        merger.addWarning(warning);
    std::optional<QString> firstError;
    for (std::size_t i = 0; i < layout.objects.size(); ++i) {
        const TrackLayout::Entry& entry = layout.objects[i];
        progress.report("Reading the track", double(i) / double(layout.objects.size()));
        Dof dof;
        try {
            dof = parseDof(readFile(resolveTrackFile(entry, resolver)));
        } catch (const InputError& error) {
            merger.addWarning(makeSkippedEntryWarning(entry, error.cause));
            firstError = firstError.value_or(makeSkippedEntryWarning(entry, error.cause));
        }
        merger.addDof(dof, extractFileName(entry.file));
    }
    MeshData data = merger.takeMeshData();
    if (data.indices.empty())
        throw InputError{.cause = "None of the track's models could be read. " + firstError.value_or(""),
                         .remedy = "Put the track's .dof files in the same directory as geometry.ini."};
    return data;
}

} // namespace

bool isRacerModel(const QString& path)
{
    const QString extension = getExtension(path);
    return extension == "dof" || extension == "ini";
}

MeshData readRacerModel(const QString& path, const Progress& progress)
{
    if (getExtension(path) == "ini")
        return readVisibleObjects(path, progress);
    const Dof dof = parseDof(readFile(path));
    AssetPathResolver resolver(path);
    DofMerger merger(resolver, DofMerger::EqualMaterials::Separate);
    merger.addDof(dof, extractFileName(path));
    return merger.takeMeshData();
}

Ini readIni(const QString& path)
{
    return withFileContext(path, [&] { return Ini(readFile(path, limits::maxMetadataFileBytes)); });
}

QString resolveTrackFile(const TrackLayout::Entry& entry, AssetPathResolver& resolver)
{
    const auto path = resolver.resolveFile(entry.file);
    if (!path)
        throw InputError{.cause = "The file was not found in the track's directory."};
    if (getExtension(*path) != "dof")
        throw InputError{.cause = "The file extension is not .dof."};
    return *path;
}

QString makeSkippedEntryWarning(const TrackLayout::Entry& entry, const QString& cause)
{
    return QString("Skipped %1. %2").arg(extractFileName(entry.file), cause);
}

} // namespace shadowlab
