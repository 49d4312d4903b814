#pragma once

#include <QHash>
#include <QStringList>

#include <optional>
#include <vector>

namespace shadowlab {

/// A parsed Racer INI file: a tree of named values. Names are case-insensitive, and the first duplicate takes
/// precedence.
class Ini {
public:
    using NodeId = std::size_t;
    static constexpr NodeId root = 0;

    struct Node {
        QString name;
        QString base; ///< From "name~base".
        QString value;
        NodeId parent = root;
        int line = 0;
        bool isDuplicate = false; ///< This node or an ancestor duplicates an earlier sibling's name.
    };

    /// Tolerates unmatched braces. Throws InputError only if nesting exceeds limits::maxIniDepth.
    explicit Ini(const QByteArray& bytes);

    /// The root, followed by the nodes in file order.
    const std::vector<Node>& nodes() const { return m_nodes; }
    /// The line number of the first unmatched brace.
    std::optional<int> unmatchedBraceLine() const { return m_unmatchedBraceLine; }

    /// Resolves a dot-separated `path`, including inherited children. Returns null if there is no such node.
    const Node* find(const QString& path, NodeId from = root) const;
    NodeId getNodeId(const Node& node) const { return &node - m_nodes.data(); }

private:
    void parseLine(QStringView line, int lineNumber, std::vector<NodeId>& scopeStack, std::optional<NodeId>& lastNode);
    NodeId addNode(QStringView token, NodeId parent, int line);
    std::optional<NodeId> resolveNodePath(const QString& path, NodeId from, int& remainingSteps) const;
    std::optional<NodeId> findChild(NodeId node, const QString& name, int& remainingSteps) const;

    std::vector<Node> m_nodes{Node()};
    QHash<std::pair<NodeId, QString>, NodeId> m_children;
    std::optional<int> m_unmatchedBraceLine;
};

} // namespace shadowlab
