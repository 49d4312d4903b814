#include "renderer/import/assimp/AssimpGeometry.h"

#include "renderer/import/common/ImportErrors.h"
#include "renderer/import/common/MessageFormat.h"
#include "renderer/import/common/Recentering.h"
#include "renderer/import/common/SetupSelection.h"

#include <assimp/mesh.h>
#include <glm/gtx/component_wise.hpp>

namespace shadowlab {
namespace {

std::span<const aiFace> getFaces(const aiMesh& mesh)
{
    return {mesh.mFaces, mesh.mFaces ? mesh.mNumFaces : 0};
}

/// Transforms an instance's vertices. `matrices` has one element, or one per vertex.
struct InstanceTransform {
    const aiMesh& mesh;
    std::vector<glm::dmat4> matrices;

    const glm::dmat4& getMatrix(unsigned vertex) const { return matrices[matrices.size() == 1 ? 0 : vertex]; }
    glm::dvec3 transformPosition(unsigned vertex) const
    {
        return getMatrix(vertex) * glm::dvec4(toDvec3(mesh.mVertices[vertex]), 1);
    }
    bool isMirrored() const { return glm::determinant(glm::dmat3(matrices.front())) < 0; }
};

/// The cofactor matrix transforms normals like the inverse transpose, and is also defined for a singular matrix.
glm::vec3 transformNormal(const glm::dmat3& m, glm::dvec3 normal, bool mirrored)
{
    const glm::dmat3 cofactors(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
    return normalizeOrZero(cofactors * (mirrored ? -normal : normal));
}

void appendVertices(MeshData& data, const InstanceTransform& transform, const AssimpMaterials& materials,
                    const AssimpMaterials::Binding& binding)
{
    const aiMesh& mesh = transform.mesh;
    Vertices& vertices = data.vertices;
    const std::size_t first = vertices.positions.size(), end = first + mesh.mNumVertices;
    vertices.positions.resize(end);
    if (mesh.HasNormals() || !vertices.normals.empty())
        vertices.normals.resize(end, glm::vec3(0));
    materials.appendAttributes(vertices, mesh, binding);

    const bool mirrored = transform.isMirrored();
    for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
        vertices.positions[first + i] = transform.transformPosition(i) - data.origin;
        if (mesh.HasNormals())
            vertices.normals[first + i] = transformNormal(transform.getMatrix(i), toDvec3(mesh.mNormals[i]), mirrored);
    }
}

void appendTriangles(MeshData& data, const InstanceTransform& transform, Index firstVertex, Index material)
{
    // A negative determinant reverses the winding, so swap two vertices to restore it.
    const int second = transform.isMirrored() ? 2 : 1;
    for (const aiFace& face : getFaces(transform.mesh))
        if (face.mNumIndices == 3)
            for (const int corner : {0, second, 3 - second})
                data.indices.push_back(firstVertex + face.mIndices[corner]);
    data.materialOfTriangle.resize(data.indices.size() / 3, material);
}

bool hasTriangles(const aiMesh& mesh)
{
    return std::ranges::any_of(getFaces(mesh), [](const aiFace& face) { return face.mNumIndices == 3; });
}

/// Sets `data.origin`, and warns if Assimp's single-precision vertices have already lost significant precision.
void chooseLocalOrigin(MeshData& data, const AssimpNodes& nodes)
{
    DoubleBounds worldBounds;
    double maxRoundingError = 0;
    for (const AssimpNodes::Instance& instance : nodes.instances()) {
        if (!hasTriangles(*instance.mesh))
            continue;
        const InstanceTransform transform{*instance.mesh, nodes.computeVertexTransforms(instance)};
        for (unsigned i = 0; i < instance.mesh->mNumVertices; ++i)
            worldBounds.add(transform.transformPosition(i));
        const glm::dvec3 scaledPosition = glm::dmat3(transform.getMatrix(0)) * toDvec3(instance.mesh->mVertices[0]);
        maxRoundingError =
            std::max(maxRoundingError, glm::compMax(glm::abs(scaledPosition)) * std::numeric_limits<float>::epsilon());
    }
    data.origin = worldBounds.computeLocalOrigin();
    if (std::isfinite(maxRoundingError) && maxRoundingError > 1e-4 * worldBounds.diagonal())
        data.notes.warnings << QString(
                                   "The model is so far from its origin that float precision is limited to %1. Move it "
                                   "to the origin before exporting it, or export it as OBJ or PLY.")
                                   .arg(maxRoundingError, 0, 'g', 2);
}

} // namespace

void checkFaces(const AssimpNodes& nodes)
{
    qint64 triangleCount = 0, lineCount = 0, vertexCount = 0;
    for (const AssimpNodes::Instance& instance : nodes.instances()) {
        const aiMesh& mesh = *instance.mesh;
        vertexCount += mesh.mNumVertices;
        for (const aiFace& face : getFaces(mesh)) {
            triangleCount += std::max<qint64>(face.mNumIndices, 2) - 2;
            lineCount += face.mNumIndices == 2;
            for (const unsigned index : std::span(face.mIndices, face.mNumIndices))
                if (index >= mesh.mNumVertices || !mesh.mVertices)
                    throw makeVertexIndexError();
        }
        checkTriangleCount(triangleCount);
    }
    if (triangleCount == 0)
        throw vertexCount > 0 && lineCount == 0 ? makePointCloudError() : makeNoTrianglesError();
}

MeshData flattenScene(const AssimpNodes& nodes, AssimpMaterials& materials)
{
    MeshData data;
    chooseLocalOrigin(data, nodes);
    qint64 skippedPrimitiveCount = 0;
    for (const AssimpNodes::Instance& instance : nodes.instances()) {
        const aiMesh& mesh = *instance.mesh;
        skippedPrimitiveCount +=
            std::ranges::count_if(getFaces(mesh), [](const aiFace& face) { return face.mNumIndices < 3; });
        if (!hasTriangles(mesh))
            continue;
        const InstanceTransform transform{mesh, nodes.computeVertexTransforms(instance)};
        const AssimpMaterials::Binding binding = materials.bindMaterial(mesh);
        appendTriangles(data, transform, Index(data.vertices.positions.size()), binding.material);
        appendVertices(data, transform, materials, binding);
    }
    materials.appendTo(data);
    data.setup = selectSetup(data, nodes.cameras(), nodes.lights());
    data.notes.warnings << makeSkippedPrimitivesWarning(skippedPrimitiveCount);
    return data;
}

} // namespace shadowlab
