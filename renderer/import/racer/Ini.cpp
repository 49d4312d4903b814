#include "renderer/import/racer/Ini.h"

#include "renderer/core/InputError.h"
#include "renderer/import/common/InputFile.h"

namespace shadowlab {
namespace {

/// Bounds a lookup, so that cyclic inheritance terminates.
constexpr int maxLookupSteps = 512;

bool isIniNameDelimiter(QChar character)
{
    return character.isSpace() || character == '=' || character == '{' || character == '}';
}

} // namespace

Ini::Ini(const QByteArray& bytes)
{
    const QString text = QString::fromUtf8(normalizeText(bytes));
    std::vector<NodeId> scopeStack{root};
    std::optional<NodeId> lastNode;
    int lineNumber = 0;
    for (const QStringView line : QStringView(text).tokenize(u'\n')) {
        const qsizetype comment = line.indexOf(';');
        parseLine(comment < 0 ? line : line.first(comment), ++lineNumber, scopeStack, lastNode);
    }
    if (scopeStack.size() > 1 && !m_unmatchedBraceLine)
        m_unmatchedBraceLine = m_nodes[scopeStack.back()].line;
}

void Ini::parseLine(QStringView line, int lineNumber, std::vector<NodeId>& scopeStack, std::optional<NodeId>& lastNode)
{
    for (line = line.trimmed(); !line.isEmpty();) {
        qsizetype length = 1;
        if (line.front() == '=') {
            if (lastNode && m_nodes[*lastNode].value.isEmpty())
                m_nodes[*lastNode].value = line.sliced(1).trimmed().toString();
            return;
        }
        if (line.front() == '{') {
            // An anonymous block pushes the current scope again, so that its closing brace does not pop the parent.
            scopeStack.push_back(std::exchange(lastNode, std::nullopt).value_or(scopeStack.back()));
            if (scopeStack.size() > limits::maxIniDepth)
                throw InputError{.location = QString("line %1").arg(lineNumber),
                                 .cause =
                                     QString("Braces are nested deeper than the limit of %1.").arg(limits::maxIniDepth),
                                 .remedy = "Add the missing closing braces above this line."};
        } else if (line.front() == '}') {
            lastNode.reset();
            if (scopeStack.size() > 1)
                scopeStack.pop_back();
            else if (!m_unmatchedBraceLine)
                m_unmatchedBraceLine = lineNumber;
        } else if (!line.front().isSpace()) {
            length = std::ranges::find_if(line, isIniNameDelimiter) - line.begin();
            lastNode = addNode(line.first(length), scopeStack.back(), lineNumber);
        }
        line = line.sliced(length);
    }
}

Ini::NodeId Ini::addNode(QStringView token, NodeId parent, int line)
{
    const QString text = token.toString(), name = text.section('~', 0, 0);
    const std::pair key(parent, name.toCaseFolded());
    const bool isDuplicate = m_children.contains(key);
    if (!isDuplicate)
        m_children.insert(key, m_nodes.size());
    m_nodes.push_back({.name = name,
                       .base = text.section('~', 1),
                       .parent = parent,
                       .line = line,
                       .isDuplicate = isDuplicate || m_nodes[parent].isDuplicate});
    return m_nodes.size() - 1;
}

const Ini::Node* Ini::find(const QString& path, NodeId from) const
{
    int remainingSteps = maxLookupSteps;
    const auto found = resolveNodePath(path, from, remainingSteps);
    return found ? &m_nodes[*found] : nullptr;
}

std::optional<Ini::NodeId> Ini::resolveNodePath(const QString& path, NodeId from, int& remainingSteps) const
{
    std::optional<NodeId> node = from;
    for (const QStringView name : QStringView(path).tokenize(u'.'))
        node = node.and_then(
            [&](NodeId parent) { return findChild(parent, name.toString().toCaseFolded(), remainingSteps); });
    return node;
}

std::optional<Ini::NodeId> Ini::findChild(NodeId node, const QString& name, int& remainingSteps) const
{
    if (--remainingSteps < 0)
        return {};
    if (const auto child = m_children.find({node, name}); child != m_children.end())
        return *child;
    if (m_nodes[node].base.isEmpty())
        return {};
    // Resolve the base in the enclosing scopes, from innermost to outermost.
    for (NodeId scope = node; scope != root && remainingSteps > 0;) {
        scope = m_nodes[scope].parent;
        if (const auto base = resolveNodePath(m_nodes[node].base, scope, remainingSteps); base && *base != node)
            return findChild(*base, name, remainingSteps);
    }
    return {};
}

} // namespace shadowlab
