#include "renderer/import/fbx/FbxScene.h"

#include "renderer/import/common/ImportErrors.h"
#include "renderer/import/fbx/FbxTransform.h"

#include <set>

namespace shadowlab {
namespace {

struct FilmGate {
    double aspect;      ///< Of the image.
    bool isWidthFitted; ///< The image spans the film's width, and otherwise its height.
};

FilmGate computeFilmGate(const FbxObject& camera)
{
    enum AspectMode { FixedWidth = 3, FixedHeight };
    enum GateFit { Horizontal = 2, Fill, Overscan };
    const double width = camera.getNumber("AspectWidth", 320), height = camera.getNumber("AspectHeight", 200);
    const auto mode = int(camera.getNumber("AspectRatioMode", 0)), fit = int(camera.getNumber("GateFit", 0));
    // In these two modes, the other dimension holds a ratio.
    const double aspect = mode == FixedWidth ? 1 / height : mode == FixedHeight ? width : width / height;
    const bool isWiderThanFilm = aspect > camera.getNumber("FilmWidth", 0.816) / camera.getNumber("FilmHeight", 0.612);
    return {aspect, fit == Horizontal || (fit == Fill && isWiderThanFilm) || (fit == Overscan && !isWiderThanFilm)};
}

double computeFbxVerticalFov(const FbxObject& camera)
{
    enum ApertureMode { HorizontalAndVertical, Horizontal, Vertical, FocalLength };
    constexpr double millimetresPerInch = 25.4;
    const FilmGate gate = computeFilmGate(camera);
    const double fov = glm::radians(camera.getNumber("FieldOfView", 25.115));
    switch (int(camera.getNumber("ApertureMode", Vertical))) {
    case HorizontalAndVertical:
        return glm::radians(camera.getNumber("FieldOfViewY", 40));
    case Horizontal:
        return 2 * std::atan(std::tan(fov / 2) / gate.aspect);
    case FocalLength: {
        const double inches = gate.isWidthFitted ? camera.getNumber("FilmWidth", 0.816) / gate.aspect
                                                 : camera.getNumber("FilmHeight", 0.612);
        return 2 * std::atan(inches * millimetresPerInch / 2 / camera.getNumber("FocalLength", 35));
    }
    default:
        return fov;
    }
}

FileLight convertFbxLight(const FbxObject& light)
{
    // Area and volume lights become point lights.
    const auto type = int(light.getNumber("LightType", 0)), decayPower = int(light.getNumber("DecayType", 0));
    return {.type = type == 1   ? Light::Type::Directional
                    : type == 2 ? Light::Type::Spot
                                : Light::Type::Point,
            .direction = {0, -1, 0},
            .color = light.getVector("Color", 1) * light.getNumber("Intensity", 100) / 100.0,
            .coneAngle = glm::radians(light.getNumber("OuterAngle", 45)),
            .attenuation = glm::dmat3(1)[std::clamp(decayPower, 0, 2)]};
}

class FbxSceneReader {
public:
    explicit FbxSceneReader(const QByteArray& bytes) : m_root(parseFbxRecords(bytes))
    {
        std::map<QByteArray, const FbxRecord*> templates;
        for (const FbxRecord& type : m_root.findChild("Definitions").children)
            for (const FbxRecord& propertyTemplate : type.children)
                templates[propertyTemplate.values.value(0).toByteArray()] = &propertyTemplate;
        for (const FbxRecord& record : m_root.findChild("Objects").children) {
            const QByteArray subclass = FbxObject{&record}.getSubclass();
            // Assimp creates no nodes for these.
            if (subclass != "IKEffector" && subclass != "FKEffector")
                m_objects[record.values.value(0).toLongLong()] = {
                    &record, templates[record.name == "Model" ? QByteArray("FbxNode") : "Fbx" + subclass]};
        }
        for (const FbxRecord& connection : m_root.findChild("Connections").children)
            addConnection(connection.values);
    }

    std::vector<NodeAnnotation> annotateNodes()
    {
        m_annotations.emplace_back();
        visitChildren(0, {}, false, false);
        for (const auto& [id, index] : m_annotationIndices)
            if (m_targets.contains(id) && m_annotationIndices.contains(m_targets[id]))
                aimAt(m_annotations[index], m_annotations[m_annotationIndices[m_targets[id]]]);
        return std::move(m_annotations);
    }

private:
    void addConnection(const QVariantList& values)
    {
        const qint64 source = values.value(1).toLongLong(), destination = values.value(2).toLongLong();
        if (!m_objects.contains(source))
            return;
        if (values.value(3).toByteArray() == "LookAtProperty")
            m_targets[destination] = source;
        if (values.value(0).toByteArray() != "OO")
            return;
        (m_objects[source].record->name == "Model" ? m_children : m_attributes)[destination].push_back(source);
        const auto layer = m_objects.find(destination);
        if (layer != m_objects.end() && layer->second.getSubclass() == "DisplayLayer" &&
            layer->second.getNumber("Show", 1) == 0)
            m_modelsOnHiddenLayers.insert(source);
    }

    static void aimAt(NodeAnnotation& node, const NodeAnnotation& target)
    {
        const glm::dvec3 direction = glm::inverse(*node.rootFromNode) * (*target.rootFromNode)[3];
        for (FileCamera& camera : node.cameras)
            camera.direction = direction;
        for (FileLight& light : node.lights)
            light.direction = direction;
    }

    FileCamera convertCamera(const FbxObject& camera, const QByteArray& name, const FbxTransform& transform) const
    {
        const FbxObject settings{&m_root.findChild("GlobalSettings")};
        FileCamera result{.direction = {1, 0, 0},
                          .isActive = settings.findProperty("DefaultCamera").value(0).toByteArray() == name};
        if (camera.getNumber("CameraProjectionType", 0) == 0) {
            result.verticalFov = computeFbxVerticalFov(camera);
            return result;
        }
        // The unit of OrthoZoom is Maya's default view width, except in files that Blender writes.
        const QByteArray creator =
            m_root.findChild("FBXHeaderExtension").findChild("Creator").values.value(0).toByteArray();
        const double size = camera.getNumber("OrthoZoom", 1) * (creator.startsWith("Blender") ? 1 : 30);
        const FilmGate gate = computeFilmGate(camera);
        result.orthographicHeight =
            size / (gate.isWidthFitted ? gate.aspect : 1) * glm::length(transform.getMatrix()[1]);
        return result;
    }

    void visitChildren(qint64 parentId, const FbxTransform& parentTransform, bool isParentHidden, bool isLowerLevel)
    {
        if (!m_ancestors.insert(parentId).second)
            throw makeCorruptFileError("a node is its own ancestor");
        checkNodeDepth(qint64(m_ancestors.size()));
        checkTriangleCount(qint64(m_annotations.size())); // Nested instances can multiply exponentially.
        const bool isLodGroup = parentId != 0 && m_objects.at(parentId).getSubclass() == "LodGroup";
        for (const qint64 id : m_children[parentId]) {
            const FbxObject& model = m_objects.at(id);
            const FbxTransform transform = computeFbxTransform(model, parentTransform);
            // A LOD group drives its children's visibility, so they store the level that was in view at export.
            const bool isInvisible = model.getNumber("Visibility", 1) <= 0 || model.getNumber("Show", 1) == 0;
            const bool isHidden = (isInvisible && !isLodGroup) || m_modelsOnHiddenLayers.contains(id) ||
                                  (isParentHidden && model.getNumber("Visibility Inheritance", 1) != 0);
            m_annotationIndices[id] = m_annotations.size();
            NodeAnnotation& annotation = m_annotations.emplace_back(isHidden || isLowerLevel, transform.getMatrix());
            annotation.meshTransforms = {computeFbxGeometricTransform(model)};
            for (const qint64 attributeId : m_attributes[id]) {
                const FbxObject& attribute = m_objects.at(attributeId);
                // The "Producer" cameras are the viewports of the authoring application.
                if (attribute.getSubclass() == "Camera" && !model.getName().startsWith("Producer "))
                    annotation.cameras.push_back(convertCamera(attribute, model.getName(), transform));
                if (attribute.getSubclass() == "Light" && attribute.getNumber("CastLightOnObject", 1) != 0)
                    annotation.lights.push_back(convertFbxLight(attribute));
            }
            visitChildren(id, transform, isHidden, isLowerLevel);
            isLowerLevel = isLowerLevel || isLodGroup;
        }
        m_ancestors.erase(parentId);
    }

    FbxRecord m_root;
    std::map<qint64, FbxObject> m_objects;
    std::map<qint64, std::vector<qint64>> m_children, m_attributes; ///< By Model, in the order of the connections.
    std::map<qint64, qint64> m_targets;                             ///< The Model that a camera or light is aimed at.
    std::set<qint64> m_modelsOnHiddenLayers, m_ancestors;
    std::map<qint64, std::size_t> m_annotationIndices;
    std::vector<NodeAnnotation> m_annotations;
};

} // namespace

std::vector<NodeAnnotation> annotateFbxNodes(const QByteArray& bytes)
{
    return FbxSceneReader(bytes).annotateNodes();
}

} // namespace shadowlab
