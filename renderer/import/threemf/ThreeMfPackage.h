#pragma once

#include "renderer/import/common/ZipExtractor.h"
#include "renderer/import/materials/MaterialBuilder.h"

#include <map>

namespace pugi {
class xml_node;
}

namespace shadowlab {

/// The appearance of one triangle corner: an entry of a 3MF property group.
struct ThreeMfProperty {
    const MaterialDescription* material = nullptr;
    glm::u8vec4 color{255};
    glm::vec2 uv{0};
};

struct ThreeMfObject {
    struct Vertex {
        Index position;
        const ThreeMfProperty* property;
    };
    /// A build item or a component.
    struct Reference {
        QString part;
        unsigned objectId = 0;
        glm::dmat4 parentFromObject{1};
    };

    std::vector<glm::dvec3> positions;
    std::vector<Vertex> vertices;
    Indices indices; ///< Into `vertices`.
    std::vector<Reference> components;
};

/// The objects of a 3MF file. Each model part is parsed when it is first referenced. Throws InputError.
class ThreeMfPackage {
public:
    ThreeMfPackage(const QString& path, const Progress& progress);
    Q_DISABLE_COPY_MOVE(ThreeMfPackage)
    ~ThreeMfPackage() = default;

    /// Returns an object whose components are the build items.
    const ThreeMfObject& getBuild();
    const ThreeMfObject& getObject(const ThreeMfObject::Reference& reference);

private:
    /// Resource IDs are local to a part.
    struct Part {
        QString name;
        std::map<unsigned, MaterialDescription> textures;
        std::map<unsigned, std::vector<ThreeMfProperty>> propertyGroups;
        std::map<unsigned, ThreeMfObject> objects;
        ThreeMfObject build;
    };

    const Part& loadPart(const QString& name);
    MaterialDescription readTexture(pugi::xml_node texture) const;
    std::vector<ThreeMfProperty> readPropertyGroup(pugi::xml_node group, const Part& part);
    void readMesh(pugi::xml_node object, const Part& part, ThreeMfObject& result) const;

    ZipArchive m_archive;
    Progress m_progress;
    std::map<QString, Part> m_parts;
    std::map<QByteArray, MaterialDescription> m_baseMaterials; ///< By display colour.
    const MaterialDescription m_defaultMaterial, m_vertexColorMaterial{.material = {.color = glm::vec3(1)}};
    const ThreeMfProperty m_defaultProperty{&m_defaultMaterial};
};

} // namespace shadowlab
