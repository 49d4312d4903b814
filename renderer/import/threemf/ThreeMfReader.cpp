#include "renderer/import/threemf/ThreeMfReader.h"

#include "renderer/import/common/ImportErrors.h"
#include "renderer/import/common/Recentering.h"
#include "renderer/import/threemf/ThreeMfPackage.h"

namespace shadowlab {
namespace {

/// Flattens the component tree into one mesh.
class ThreeMfFlattener {
public:
    ThreeMfFlattener(ThreeMfPackage& package, TextureLoader& textureLoader)
        : m_package(package), m_builder(textureLoader)
    {
    }

    MeshData flatten()
    {
        const ThreeMfObject& build = m_package.getBuild();
        if (countTriangles(build, 0) == 0)
            throw makeNoTrianglesError();
        const glm::dmat4 yUpFromZUp(glm::dmat3(1, 0, 0, 0, 0, -1, 0, 1, 0));
        DoubleBounds bounds;
        visitInstances(build, yUpFromZUp, [&](const ThreeMfObject& object, const glm::dmat4& worldFromObject) {
            for (const ThreeMfObject::Vertex& vertex : object.vertices)
                bounds.add(worldFromObject * glm::dvec4(object.positions[vertex.position], 1));
        });
        m_data.origin = bounds.computeLocalOrigin();
        visitInstances(build, yUpFromZUp, std::bind_front(&ThreeMfFlattener::appendInstance, this));
        m_builder.finish(m_data);
        return std::move(m_data);
    }

private:
    /// Checks the limits before any instance is expanded. A cycle exceeds the depth limit.
    qint64 countTriangles(const ThreeMfObject& object, int depth)
    {
        checkNodeDepth(depth);
        if (!m_triangleCounts.contains(&object)) {
            auto count = qint64(object.indices.size() / 3);
            for (const ThreeMfObject::Reference& component : object.components)
                count += countTriangles(m_package.getObject(component), depth + 1);
            checkTriangleCount(count);
            m_triangleCounts[&object] = count;
        }
        return m_triangleCounts[&object];
    }

    void visitInstances(const ThreeMfObject& object, const glm::dmat4& worldFromObject, const auto& visit,
                        int depth = 0)
    {
        if (countTriangles(object, depth) == 0)
            return;
        visit(object, worldFromObject);
        for (const ThreeMfObject::Reference& component : object.components)
            visitInstances(m_package.getObject(component), worldFromObject * component.parentFromObject, visit,
                           depth + 1);
    }

    void appendInstance(const ThreeMfObject& object, const glm::dmat4& worldFromObject)
    {
        Vertices& vertices = m_data.vertices;
        const auto firstVertex = Index(vertices.positions.size());
        for (const auto& [position, property] : object.vertices) {
            vertices.positions.emplace_back(glm::dvec3(worldFromObject * glm::dvec4(object.positions[position], 1)) -
                                            m_data.origin);
            if (property->color != glm::u8vec4(255) || !vertices.colors.empty()) {
                vertices.colors.resize(vertices.positions.size(), glm::u8vec4(255));
                vertices.colors.back() = property->color;
            }
            if (property->material->colorMap || !vertices.uvs.empty()) {
                vertices.uvs.resize(vertices.positions.size(), glm::vec2(0));
                vertices.uvs.back() = property->uv;
            }
        }
        // A negative determinant reverses the winding, so swap two vertices to restore it.
        const int second = glm::determinant(worldFromObject) < 0 ? 2 : 1;
        for (std::size_t first = 0; first < object.indices.size(); first += 3) {
            for (const int corner : {0, second, 3 - second})
                m_data.indices.push_back(firstVertex + object.indices[first + corner]);
            const MaterialDescription* material = object.vertices[object.indices[first]].property->material;
            const auto [entry, isNew] = m_materialIndices.try_emplace(material);
            if (isNew)
                entry->second = m_builder.addMaterial(*material, true).index;
            m_data.materialOfTriangle.push_back(entry->second);
        }
    }

    ThreeMfPackage& m_package;
    MaterialBuilder m_builder;
    MeshData m_data;
    std::map<const ThreeMfObject*, qint64> m_triangleCounts;
    std::map<const MaterialDescription*, Index> m_materialIndices;
};

} // namespace

MeshData readThreeMf(const QString& path, const Progress& progress)
{
    ThreeMfPackage package(path, progress);
    AssetPathResolver resolver(path);
    TextureLoader textureLoader(resolver, progress);
    MeshData data = ThreeMfFlattener(package, textureLoader).flatten();
    textureLoader.appendTo(data.notes);
    return data;
}

} // namespace shadowlab
