#include "renderer/import/gltf/GltfMeshes.h"

#include "renderer/import/common/ImportErrors.h"
#include "renderer/import/gltf/GltfDraco.h"

namespace shadowlab {
namespace {

// The modes between these two are lines, and those above are triangle strips and fans.
constexpr int gltfPointsMode = 0, gltfTrianglesMode = 4;
/// Assimp's limit on the texture coordinate sets of a mesh.
constexpr int maxAttributeSets = 8;

qint64 countGltfCorners(const QJsonValue& primitive, const GltfAccessors& accessors)
{
    const QJsonValue positions = primitive["attributes"]["POSITION"];
    if (!positions.isDouble())
        return 0;
    return accessors.getCount(primitive["indices"].isDouble() ? primitive["indices"] : positions);
}

/// Adds an alpha of 1 to RGB colours, which Assimp would give an alpha of 0.
GltfAttribute resizeElements(GltfAttribute attribute, std::size_t componentCount)
{
    if (attribute.componentCount == componentCount)
        return attribute;
    GltfAttribute resized{componentCount, std::vector(attribute.count() * componentCount, 1.f)};
    for (std::size_t i = 0; i < attribute.count(); ++i)
        std::ranges::copy(attribute.at(i) | std::views::take(componentCount), &resized.values[i * componentCount]);
    return resized;
}

void addDisplacements(GltfAttribute& attribute, const GltfAttribute& displacements, float weight)
{
    const std::size_t componentCount = std::min(attribute.componentCount, displacements.componentCount);
    for (std::size_t i = 0; i < std::min(attribute.count(), displacements.count()); ++i)
        for (std::size_t component = 0; component < componentCount; ++component)
            attribute.values[i * attribute.componentCount + component] += weight * displacements.at(i)[component];
}

} // namespace

double countGltfTriangles(const QJsonValue& mesh, const GltfAccessors& accessors)
{
    double triangleCount = 0;
    for (const QJsonValue primitive : mesh["primitives"].toArray()) {
        const auto cornerCount = double(countGltfCorners(primitive, accessors));
        if (const int mode = primitive["mode"].toInt(gltfTrianglesMode); mode >= gltfTrianglesMode)
            triangleCount += std::max(0.0, mode == gltfTrianglesMode ? cornerCount / 3 : cornerCount - 2);
    }
    return triangleCount;
}

struct GltfMeshNormalizer::Primitive {
    const QJsonValue source;
    const QJsonArray& morphWeights;
    QJsonObject output;
    std::size_t vertexCount = 0; ///< Of the source.
    Indices usedVertices;        ///< The source vertex of each output vertex. Empty if all are kept.
    std::map<QString, GltfAttribute> dracoAttributes;
};

QJsonArray GltfMeshNormalizer::normalizePrimitives(const QJsonValue& mesh, const QJsonArray& morphWeights,
                                                   bool isSkinned)
{
    QJsonArray primitives;
    for (const QJsonValue source : mesh["primitives"].toArray()) {
        // Assimp rejects the whole file for one primitive that is too short to draw.
        const int mode = source["mode"].toInt(gltfTrianglesMode);
        if (countGltfCorners(source, m_accessors) < (mode >= gltfTrianglesMode ? 3 : mode == gltfPointsMode ? 1 : 2))
            continue;
        Primitive primitive{source, morphWeights, {{"mode", mode}}};
        primitive.output.insert("material", source["material"]);
        readTopology(primitive);
        primitive.output["attributes"] = normalizeAttributes(primitive, isSkinned);
        primitives.append(primitive.output);
    }
    return primitives;
}

void GltfMeshNormalizer::readTopology(Primitive& primitive)
{
    if (primitive.source["extensions"]["KHR_draco_mesh_compression"].isObject()) {
        DracoPrimitive decoded = decodeDraco(primitive.source, m_accessors);
        primitive.dracoAttributes = std::move(decoded.attributes);
        primitive.vertexCount = primitive.dracoAttributes["POSITION"].count();
        primitive.output["mode"] = decoded.indices.empty() ? gltfPointsMode : gltfTrianglesMode;
        if (!decoded.indices.empty())
            primitive.output["indices"] = m_accessors.appendIndices(decoded.indices);
        return;
    }
    const QJsonValue accessor = primitive.source["indices"];
    primitive.vertexCount = m_accessors.getCount(primitive.source["attributes"]["POSITION"]);
    if (!accessor.isDouble())
        return;
    // Primitives often index into one shared vertex array, all of which Assimp would copy for each of them.
    const bool hasUnusedVertices = primitive.vertexCount > std::size_t(m_accessors.getCount(accessor));
    if (!hasUnusedVertices && m_accessors.isStoredPlainly(accessor)) {
        primitive.output["indices"] = accessor;
        return;
    }
    Indices indices = m_accessors.readIndices(accessor);
    if (hasUnusedVertices) {
        Indices& used = primitive.usedVertices = indices;
        std::ranges::sort(used);
        used.erase(std::ranges::unique(used).begin(), used.end());
        if (used.back() >= primitive.vertexCount)
            throw makeVertexIndexError();
        for (Index& index : indices)
            index = Index(std::ranges::lower_bound(used, index) - used.begin());
    }
    primitive.output["indices"] = m_accessors.appendIndices(indices);
}

QJsonObject GltfMeshNormalizer::normalizeAttributes(Primitive& primitive, bool isSkinned)
{
    QJsonObject attributes;
    const auto addAttribute = [&](const QString& semantic, std::size_t componentCount) {
        const std::optional<int> accessor = normalizeAttribute(primitive, semantic, componentCount);
        if (accessor)
            attributes[semantic] = *accessor;
        return accessor.has_value();
    };
    if (!addAttribute("POSITION", 3))
        throw makeCorruptFileError("a primitive has no vertex positions");
    addAttribute("NORMAL", 3);
    addAttribute("COLOR_0", 4);

    const auto getSetName = [](const char* prefix, int set) { return prefix + QString::number(set); };
    // Assimp rejects gaps in the set numbers, so a missing set repeats the next one.
    for (int set = maxAttributeSets - 1; set >= 0; --set)
        if (!addAttribute(getSetName("TEXCOORD_", set), 2))
            attributes.insert(getSetName("TEXCOORD_", set), attributes.value(getSetName("TEXCOORD_", set + 1)));
    for (int set = 0; isSkinned && set < maxAttributeSets && addAttribute(getSetName("JOINTS_", set), 4); ++set)
        if (!addAttribute(getSetName("WEIGHTS_", set), 4)) {
            attributes.remove(getSetName("JOINTS_", set));
            break;
        }
    return attributes;
}

std::optional<int> GltfMeshNormalizer::normalizeAttribute(Primitive& primitive, const QString& semantic,
                                                          std::size_t componentCount)
{
    const QJsonValue accessor = primitive.source["attributes"][semantic];
    const auto decoded = primitive.dracoAttributes.find(semantic);
    const bool isDecoded = decoded != primitive.dracoAttributes.end(), isJoints = semantic.startsWith("JOINTS");
    if (!accessor.isDouble() || primitive.vertexCount == 0 ||
        (!isDecoded && std::size_t(m_accessors.getCount(accessor)) != primitive.vertexCount))
        return {};

    std::vector<std::pair<QJsonValue, float>> targets;
    for (qsizetype i = 0; i < primitive.morphWeights.size(); ++i)
        if (const auto weight = float(primitive.morphWeights[i].toDouble()); weight != 0)
            if (const QJsonValue target = primitive.source["targets"][i][semantic]; target.isDouble())
                targets.emplace_back(target, weight);

    const GltfComponent type = m_accessors.getComponentType(accessor);
    const bool isColor = semantic == "COLOR_0";
    const bool hasSupportedType = type == GltfComponent::Float
                                      ? !isJoints
                                      : isColor && (type == GltfComponent::Uint8 || type == GltfComponent::Uint16);
    if (!isDecoded && targets.empty() && primitive.usedVertices.empty() && hasSupportedType &&
        m_accessors.getComponentCount(accessor) == componentCount && m_accessors.isStoredPlainly(accessor))
        return accessor.toInt();

    GltfAttribute attribute = isDecoded ? std::move(decoded->second) : readUsedElements(primitive, accessor);
    if (isColor && !m_accessors.getJson(accessor)["normalized"].toBool())
        dequantize(attribute.values,
                   type); // Integer colours are always normalized, though some exporters omit the flag.
    for (const auto& [target, weight] : targets)
        if (std::size_t(m_accessors.getCount(target)) == primitive.vertexCount)
            addDisplacements(attribute, readUsedElements(primitive, target), weight);
    attribute = resizeElements(std::move(attribute), componentCount);
    return isJoints ? m_accessors.appendJoints(attribute) : m_accessors.appendAttribute(attribute);
}

GltfAttribute GltfMeshNormalizer::readUsedElements(const Primitive& primitive, const QJsonValue& accessor)
{
    if (primitive.usedVertices.empty())
        return m_accessors.readAttribute(accessor);
    if (!m_sharedAttributes.contains(accessor.toInt()))
        m_sharedAttributes[accessor.toInt()] = m_accessors.readAttribute(accessor);
    const GltfAttribute& all = m_sharedAttributes[accessor.toInt()];
    GltfAttribute used{.componentCount = all.componentCount};
    for (const Index vertex : primitive.usedVertices)
        used.values.append_range(all.at(vertex));
    return used;
}

} // namespace shadowlab
