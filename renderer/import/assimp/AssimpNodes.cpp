#include "renderer/import/assimp/AssimpNodes.h"

#include "renderer/import/common/ImportErrors.h"
#include "renderer/scene/Geometry.h"

#include <assimp/scene.h>
#include <assimp/version.h>
#include <glm/gtc/type_ptr.hpp>

#include <span>

namespace shadowlab {
namespace {

bool isDescendantOf(const aiNode* node, const aiNode* ancestor)
{
    while (node && node != ancestor)
        node = node->mParent;
    return node != nullptr;
}

/// `object` is a FileCamera or a FileLight.
template <class T>
T transformPose(const glm::dmat4& matrix, T object)
{
    object.position = matrix * glm::dvec4(object.position, 1);
    object.direction = normalizeOrZero(glm::dmat3(matrix) * object.direction);
    return object;
}

} // namespace

glm::dmat4 toGlm(const aiMatrix4x4& matrix)
{
    return glm::transpose(glm::make_mat4(matrix[0]));
}

AssimpNodes::AssimpNodes(const aiScene& scene, const glm::dmat4& worldFromRoot, NodeAnnotations annotations)
    : m_annotations(std::move(annotations))
{
    visitNode(scene, *scene.mRootNode, worldFromRoot, 0);
}

void AssimpNodes::visitNode(const aiScene& scene, const aiNode& node, const glm::dmat4& worldFromNode, int depth)
{
    checkNodeDepth(depth);
    m_worldFromNode[&node] = worldFromNode;
    m_nodesByName.emplace(node.mName.C_Str(), &node);
    addNodeContents(scene, node);
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        const std::optional<glm::dmat4>& rootFromChild = m_annotations[child].rootFromNode;
        visitNode(scene, *child,
                  rootFromChild ? m_worldFromNode[scene.mRootNode] * *rootFromChild
                                : worldFromNode * toGlm(child->mTransformation),
                  depth + 1);
    }
}

void AssimpNodes::addNodeContents(const aiScene& scene, const aiNode& node)
{
    const NodeAnnotation& annotation = m_annotations[&node];
    for (const FileCamera& camera : annotation.cameras)
        m_cameras.push_back(transformPose(m_worldFromNode[&node], camera));
    if (annotation.isHidden)
        return;
    for (const FileLight& light : annotation.lights)
        m_lights.push_back(transformPose(m_worldFromNode[&node], light));
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
        if (mesh >= scene.mNumMeshes)
            continue;
        if (annotation.meshTransforms.empty())
            m_instances.push_back({scene.mMeshes[mesh], &node, nullptr});
        for (const glm::dmat4& nodeFromMesh : annotation.meshTransforms)
            m_instances.push_back({scene.mMeshes[mesh], &node, &nodeFromMesh});
    }
}

/// Joint names need not be unique, so this prefers the joint with the nearest common ancestor to `meshNode`.
const aiNode* AssimpNodes::findJoint(const std::string& name, const aiNode* meshNode) const
{
    const auto [first, last] = m_nodesByName.equal_range(name);
    for (const aiNode* ancestor = meshNode; ancestor; ancestor = ancestor->mParent)
        for (auto joint = first; joint != last; ++joint)
            if (isDescendantOf(joint->second, ancestor))
                return joint->second;
    return nullptr;
}

std::vector<glm::dmat4> AssimpNodes::computeVertexTransforms(const Instance& instance) const
{
    const aiMesh& mesh = *instance.mesh;
    const glm::dmat4 nodeFromMesh = instance.nodeFromMesh ? *instance.nodeFromMesh : glm::dmat4(1);
    const glm::dmat4 worldFromMesh = m_worldFromNode.at(instance.node) * nodeFromMesh;
    if (!mesh.HasBones())
        return {worldFromMesh};

    // A bone's offset matrix includes an FBX node's geometric transform only from Assimp 5.4.
    static const bool offsetIncludesGeometry = std::pair(aiGetVersionMajor(), aiGetVersionMinor()) >= std::pair(5U, 4U);
    const glm::dmat4 bindFromMesh = offsetIncludesGeometry ? glm::dmat4(1) : nodeFromMesh;
    std::vector<glm::dmat4> matrices(mesh.mNumVertices, glm::dmat4(0));
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        const aiNode* joint = findJoint(bone->mName.C_Str(), instance.node);
        const glm::dmat4 matrix =
            joint ? m_worldFromNode.at(joint) * toGlm(bone->mOffsetMatrix) * bindFromMesh : worldFromMesh;
        for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights))
            if (weight.mVertexId < mesh.mNumVertices)
                matrices[weight.mVertexId] += matrix * double(weight.mWeight);
    }
    // Normalize: element [3][3] of a weighted sum of affine matrices is the sum of the weights.
    for (glm::dmat4& matrix : matrices)
        matrix = matrix[3][3] > 0 ? matrix / matrix[3][3] : worldFromMesh;
    return matrices;
}

} // namespace shadowlab
