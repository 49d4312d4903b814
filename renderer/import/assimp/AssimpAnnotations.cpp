#include "renderer/import/assimp/AssimpAnnotations.h"

#include "renderer/import/common/MessageFormat.h"

#include <QRegularExpression>
#include <QSet>

#include <assimp/scene.h>

namespace shadowlab {
namespace {

using AssimpNodeList = std::vector<const aiNode*>;

/// Omits the nodes that Assimp inserts for the pivots of an FBX node.
AssimpNodeList listChildNodes(const aiNode& node)
{
    AssimpNodeList children;
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        if (std::string_view(child->mName.C_Str()).contains("_$AssimpFbx$_"))
            children.append_range(listChildNodes(*child));
        else
            children.push_back(child);
    }
    return children;
}

AssimpNodeList listNodesInPreOrder(const aiNode& root)
{
    AssimpNodeList nodes, stack{&root};
    while (!stack.empty()) {
        nodes.push_back(stack.back());
        stack.pop_back();
        stack.append_range(listChildNodes(*nodes.back()) | std::views::reverse);
    }
    return nodes;
}

void hideSubtree(const aiNode& root, NodeAnnotations& annotations)
{
    for (const aiNode* node : listNodesInPreOrder(root))
        annotations[node].isHidden = true;
}

/// Splits "Rock_LOD2" into "Rock" and 2. A name without a level is level 0.
std::pair<QString, int> splitLevelOfDetail(const aiNode& node)
{
    static const QRegularExpression pattern(R"((?:(?:^|[_ .-])(?i:lod)|LOD)_?(\d\d?)(?!\d))");
    QString name = node.mName.C_Str();
    const QRegularExpressionMatch match = pattern.match(name);
    if (!match.hasMatch())
        return {name, 0};
    return {name.remove(match.capturedStart(), match.capturedLength()), match.captured(1).toInt()};
}

/// Among siblings that differ only in their level, keeps the lowest. Returns whether the subtree has a visible mesh.
bool hideLowerLevelsOfDetail(const aiNode& node, NodeAnnotations& annotations)
{
    std::map<QString, std::multimap<int, const aiNode*>> groups;
    for (const aiNode* child : listChildNodes(node)) {
        if (hideLowerLevelsOfDetail(*child, annotations)) {
            const auto [name, level] = splitLevelOfDetail(*child);
            groups[name].emplace(level, child);
        }
    }
    for (const auto& levels : groups | std::views::values)
        for (const auto& [level, child] : levels)
            if (level > levels.begin()->first)
                hideSubtree(*child, annotations);
    return !groups.empty() || (node.mNumMeshes > 0 && !annotations[&node].isHidden);
}

/// Unreal marks a hull by a prefix to the name of its visible mesh, and Godot by a suffix.
bool isCollisionHull(const QString& name, const QSet<QString>& allNames)
{
    static const QRegularExpression unambiguous(R"(^UCX_|-(conv)?colonly$)"),
        prefixed(R"(^U(?:BX|SP|CP)_(.+?)(_\d+)?$)");
    // These prefixes also begin ordinary names, such as "USP_slide", so the visible mesh must exist.
    const QRegularExpressionMatch match = prefixed.match(name);
    return name.contains(unambiguous) ||
           (match.hasMatch() && (allNames.contains(match.captured(1)) || allNames.contains(name.mid(4))));
}

} // namespace

NodeAnnotations matchAnnotations(const aiScene& scene, std::vector<NodeAnnotation> annotations)
{
    const AssimpNodeList nodes = listNodesInPreOrder(*scene.mRootNode);
    NodeAnnotations matched;
    for (std::size_t i = 0; i < nodes.size() && nodes.size() == annotations.size(); ++i)
        matched[nodes[i]] = std::move(annotations[i]);
    return matched;
}

void hideAuxiliaryNodes(const aiScene& scene, NodeAnnotations& annotations)
{
    const AssimpNodeList nodes = listNodesInPreOrder(*scene.mRootNode);
    QSet<QString> names;
    for (const aiNode* node : nodes)
        names << node->mName.C_Str();
    for (const aiNode* node : nodes)
        if (isCollisionHull(node->mName.C_Str(), names))
            hideSubtree(*node, annotations);
    hideLowerLevelsOfDetail(*scene.mRootNode, annotations);
}

QStringList resolveHiddenMeshes(const aiScene& scene, NodeAnnotations& annotations)
{
    AssimpNodeList meshNodes = listNodesInPreOrder(*scene.mRootNode);
    std::erase_if(meshNodes, [](const aiNode* node) { return node->mNumMeshes == 0; });
    QStringList hiddenNames;
    for (const aiNode* node : meshNodes)
        if (annotations[node].isHidden)
            hiddenNames << node->mName.C_Str();
    if (std::size_t(hiddenNames.size()) < meshNodes.size())
        return makeListWarning("Skipped hidden meshes, lower levels of detail and collision hulls: %1.", hiddenNames);
    for (const aiNode* node : meshNodes)
        annotations[node].isHidden = false;
    return makeListWarning("Every mesh in the file is hidden, so all are shown: %1.", hiddenNames);
}

} // namespace shadowlab
