#include "renderer/import/gltf/GltfScene.h"

#include "renderer/import/common/ImportErrors.h"
#include "renderer/import/gltf/GltfMeshes.h"

#include <QJsonDocument>
#include <QSet>

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtx/component_wise.hpp>

#include <numbers>

namespace shadowlab {
namespace {

/// The nodes of the default scene. A file without scenes is a library, of which every root node or mesh is shown.
QJsonArray listGltfRootNodes(const QJsonObject& gltf, QJsonArray& nodes)
{
    if (const QJsonArray scenes = gltf["scenes"].toArray(); !scenes.isEmpty())
        return getGltfElement(scenes, gltf["scene"].toInt(0), "scene")["nodes"].toArray();
    if (nodes.isEmpty())
        for (qsizetype mesh = 0; mesh < gltf["meshes"].toArray().size(); ++mesh)
            nodes.append(QJsonObject{{"mesh", mesh}});
    QSet<int> children;
    for (const QJsonValue node : std::as_const(nodes))
        for (const QJsonValue child : node["children"].toArray())
            children << child.toInt(-1);
    QJsonArray roots;
    for (int index = 0; index < nodes.size(); ++index)
        if (!children.contains(index))
            roots.append(index);
    return roots;
}

FileCamera convertGltfCamera(const QJsonValue& camera)
{
    if (camera["type"] == "orthographic")
        return {.orthographicHeight = 2 * std::abs(camera["orthographic"]["ymag"].toDouble())};
    return {.verticalFov = camera["perspective"]["yfov"].toDouble()};
}

FileLight convertGltfLight(const QJsonValue& light)
{
    const QJsonValue rgb = light["color"];
    const glm::dvec3 color(rgb[0].toDouble(1), rgb[1].toDouble(1), rgb[2].toDouble(1));
    const double peak = glm::compMax(color);
    // The hue is converted for display, as material colours are. The intensity stays linear.
    const glm::dvec3 hue = peak > 0 ? glm::convertLinearToSRGB(color / peak) : glm::dvec3(0);
    return {.type = light["type"] == "directional" ? Light::Type::Directional
                    : light["type"] == "spot"      ? Light::Type::Spot
                                                   : Light::Type::Point,
            .color = hue * peak * light["intensity"].toDouble(1),
            .coneAngle = 2 * light["spot"]["outerConeAngle"].toDouble(std::numbers::pi / 4),
            .attenuation = {0, 0, 1},
            .range = light["range"].toDouble(FileLight().range)};
}

/// Returns an empty object unless `node` has EXT_mesh_gpu_instancing.
QJsonObject getInstanceAttributes(const QJsonValue& node)
{
    return node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"].toObject();
}

qint64 countGltfInstances(const QJsonValue& node, const GltfAccessors& accessors)
{
    const QJsonObject attributes = getInstanceAttributes(node);
    return attributes.isEmpty() ? 1 : std::max<qint64>(accessors.getCount(*attributes.begin()), 0);
}

std::vector<glm::dmat4> readInstanceTransforms(const QJsonValue& node, GltfAccessors& accessors)
{
    const QJsonObject attributes = getInstanceAttributes(node);
    if (attributes.isEmpty())
        return {};
    std::vector transforms(countGltfInstances(node, accessors), glm::dmat4(1));
    const auto applyAttribute = [&](const char* name, std::size_t componentCount, const auto& makeMatrix) {
        if (!attributes.contains(name))
            return;
        const GltfAttribute attribute = accessors.readAttribute(attributes[name]);
        if (attribute.componentCount != componentCount || attribute.count() != transforms.size())
            throw makeCorruptFileError(QString("the instance attribute %1 has the wrong type or count").arg(name));
        for (std::size_t i = 0; i < transforms.size(); ++i)
            transforms[i] *= makeMatrix(attribute.at(i));
    };
    const glm::dmat4 identity(1);
    applyAttribute("TRANSLATION", 3, [&](auto v) { return glm::translate(identity, glm::dvec3(v[0], v[1], v[2])); });
    applyAttribute("ROTATION", 4,
                   [](auto q) { return glm::mat4_cast(glm::normalize(glm::dquat(q[3], q[0], q[1], q[2]))); });
    applyAttribute("SCALE", 3, [&](auto v) { return glm::scale(identity, glm::dvec3(v[0], v[1], v[2])); });
    return transforms;
}

class GltfSceneNormalizer {
public:
    GltfSceneNormalizer(QJsonObject& gltf, GltfAccessors& accessors)
        : m_gltf(gltf), m_accessors(accessors), m_meshNormalizer(accessors), m_nodes(gltf.value("nodes").toArray()),
          m_meshes(gltf.value("meshes").toArray())
    {
    }

    std::vector<NodeAnnotation> normalize()
    {
        const QJsonArray roots = listGltfRootNodes(m_gltf, m_nodes);
        const auto root = int(m_nodes.size());
        m_nodes.append(QJsonObject{{"children", roots}});
        for (const QJsonValue node : std::as_const(m_nodes))
            for (const QJsonValue lowerLevel : node["extensions"]["MSFT_lod"]["ids"].toArray())
                m_lowerLevelsOfDetail << lowerLevel.toInt(-1);
        // The traversal enforces the limits, so it completes before any buffer is decoded.
        visitNode(root, false);

        std::vector<NodeAnnotation> annotations;
        annotations.reserve(m_visits.size());
        for (const auto& [index, isHidden] : m_visits)
            annotations.push_back(annotateNode(m_nodes.at(index), isHidden));
        writeNodesAndMeshes(normalizeSkins());
        m_gltf["scene"] = 0;
        m_gltf["scenes"] = QJsonArray{QJsonObject{{"nodes", QJsonArray{root}}}};
        return annotations;
    }

private:
    void visitNode(const QJsonValue& reference, bool isHidden)
    {
        const QJsonValue node = getGltfElement(m_nodes, reference, "node");
        const int index = reference.toInt();
        if (m_ancestors.contains(index))
            throw makeCorruptFileError(QString("node %1 is its own ancestor").arg(index));
        checkNodeDepth(m_ancestors.size());
        isHidden = isHidden || !node["extensions"]["KHR_node_visibility"]["visible"].toBool(true) ||
                   m_lowerLevelsOfDetail.contains(index);
        m_visits.emplace_back(index, isHidden);
        if (node["mesh"].isDouble()) {
            const double perInstance = countGltfTriangles(getGltfElement(m_meshes, node["mesh"], "mesh"), m_accessors);
            m_triangleCount += std::max(perInstance, 1.0) * double(countGltfInstances(node, m_accessors));
        }
        // Nodes with several parents are invalid but tolerated, and can multiply the visits exponentially.
        checkTriangleCount(qint64(std::clamp(m_triangleCount, double(m_visits.size()), 1e18)));
        m_ancestors << index;
        for (const QJsonValue child : node["children"].toArray())
            visitNode(child, isHidden);
        m_ancestors.remove(index);
    }

    NodeAnnotation annotateNode(const QJsonValue& node, bool isHidden)
    {
        NodeAnnotation annotation{.isHidden = isHidden};
        if (node["mesh"].isDouble())
            annotation.meshTransforms = readInstanceTransforms(node, m_accessors);
        if (const QJsonValue camera = m_gltf.value("cameras")[node["camera"].toInt(-1)]; camera.isObject())
            annotation.cameras.push_back(convertGltfCamera(camera));
        if (const QJsonValue index = node["extensions"]["KHR_lights_punctual"]["light"]; index.isDouble())
            if (const QJsonValue light = m_gltf.value("extensions")["KHR_lights_punctual"]["lights"][index.toInt()];
                light.isObject())
                annotation.lights.push_back(convertGltfLight(light));
        return annotation;
    }

    /// Returns the indices of the nodes that are joints.
    QSet<int> normalizeSkins()
    {
        QSet<int> allJoints;
        QJsonArray skins;
        for (const QJsonValue skin : m_gltf.value("skins").toArray()) {
            const QJsonArray joints = skin["joints"].toArray();
            const QJsonValue accessor = skin["inverseBindMatrices"];
            GltfAttribute matrices = accessor.isDouble() ? m_accessors.readAttribute(accessor) : GltfAttribute{16};
            if (matrices.componentCount != 16)
                throw makeCorruptFileError("the inverse bind matrices of a skin are not of type MAT4");
            // They default to the identity, but Assimp crashes without them.
            while (matrices.count() < std::size_t(joints.size()))
                matrices.values.append_range(std::array<float, 16>{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
            for (const QJsonValue joint : joints)
                allJoints << joint.toInt(-1);
            skins.append(
                QJsonObject{{"joints", joints}, {"inverseBindMatrices", m_accessors.appendAttribute(matrices)}});
        }
        m_gltf["skins"] = skins;
        return allJoints;
    }

    /// Assimp stores the skin and the morph weights in the mesh, so each combination gets its own copy.
    QJsonValue normalizeMeshOfNode(const QJsonValue& node)
    {
        const QJsonValue mesh = m_meshes.at(node["mesh"].toInt());
        const QJsonArray weights = node["weights"].toArray(mesh["weights"].toArray());
        const QByteArray key = QJsonDocument(QJsonArray{node["mesh"], node["skin"].toInt(-1), weights}).toJson();
        if (!m_outputMeshIndices.contains(key)) {
            const QJsonArray primitives = m_meshNormalizer.normalizePrimitives(mesh, weights, node["skin"].isDouble());
            m_outputMeshIndices[key] = m_outputMeshes.size();
            m_outputMeshes.append(QJsonObject{{"name", mesh["name"].toString().left(200)}, {"primitives", primitives}});
        }
        return m_outputMeshIndices[key];
    }

    void writeNodesAndMeshes(const QSet<int>& joints)
    {
        QSet<int> sceneNodes;
        for (const auto& visit : m_visits)
            sceneNodes << visit.first;
        QJsonArray nodes;
        for (const QJsonValue source : std::as_const(m_nodes)) {
            const auto index = int(nodes.size());
            QJsonObject node;
            for (const char* key : {"name", "children", "matrix", "translation", "rotation", "scale"})
                node.insert(key, source[key]);
            // Assimp identifies a joint only by its name, which glTF does not require to be unique.
            if (joints.contains(index))
                node["name"] = QString("joints[%1]").arg(index);
            if (sceneNodes.contains(index) && source["mesh"].isDouble() &&
                countGltfInstances(source, m_accessors) > 0) {
                node["mesh"] = normalizeMeshOfNode(source);
                if (source["skin"].isDouble())
                    getGltfElement(m_gltf.value("skins").toArray(), source["skin"], "skin");
                node.insert("skin", source["skin"]);
            }
            nodes.append(node);
        }
        m_gltf["nodes"] = nodes;
        m_gltf["meshes"] = m_outputMeshes;
    }

    QJsonObject& m_gltf;
    GltfAccessors& m_accessors;
    GltfMeshNormalizer m_meshNormalizer;
    QJsonArray m_nodes, m_meshes, m_outputMeshes;
    QHash<QByteArray, qsizetype> m_outputMeshIndices;
    QSet<int> m_lowerLevelsOfDetail, m_ancestors;
    std::vector<std::pair<int, bool>> m_visits; ///< Each node's index and whether it is hidden, in pre-order.
    double m_triangleCount = 0;
};

} // namespace

std::vector<NodeAnnotation> normalizeGltfScene(QJsonObject& gltf, GltfAccessors& accessors)
{
    return GltfSceneNormalizer(gltf, accessors).normalize();
}

} // namespace shadowlab
