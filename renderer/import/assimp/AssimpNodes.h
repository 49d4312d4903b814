#pragma once

#include "renderer/import/assimp/AssimpAnnotations.h"

#include <assimp/matrix4x4.h>

#include <map>
#include <string>

struct aiMesh;

namespace shadowlab {

/// The visible mesh instances, cameras and lights of a scene in world space, in double precision so that large
/// translations lose no detail.
class AssimpNodes {
public:
    struct Instance {
        const aiMesh* mesh;
        const aiNode* node;
        const glm::dmat4* nodeFromMesh; ///< May be null, for the identity.
    };

    /// Throws InputError if the nodes are nested too deeply.
    AssimpNodes(const aiScene& scene, const glm::dmat4& worldFromRoot, NodeAnnotations annotations);
    Q_DISABLE_COPY_MOVE(AssimpNodes)

    const std::vector<Instance>& instances() const { return m_instances; }
    const std::vector<FileCamera>& cameras() const { return m_cameras; }
    const std::vector<FileLight>& lights() const { return m_lights; }

    /// Returns one world matrix for a rigid mesh, or one per vertex for a skinned mesh, posed by its joints' nodes.
    std::vector<glm::dmat4> computeVertexTransforms(const Instance& instance) const;

private:
    void visitNode(const aiScene& scene, const aiNode& node, const glm::dmat4& worldFromNode, int depth);
    void addNodeContents(const aiScene& scene, const aiNode& node);
    const aiNode* findJoint(const std::string& name, const aiNode* meshNode) const;

    NodeAnnotations m_annotations;
    std::vector<Instance> m_instances;
    std::vector<FileCamera> m_cameras;
    std::vector<FileLight> m_lights;
    std::map<const aiNode*, glm::dmat4> m_worldFromNode;
    std::multimap<std::string, const aiNode*> m_nodesByName;
};

glm::dmat4 toGlm(const aiMatrix4x4& matrix);

inline glm::dvec3 toDvec3(const aiVector3D& vector)
{
    return {vector.x, vector.y, vector.z};
}

} // namespace shadowlab
