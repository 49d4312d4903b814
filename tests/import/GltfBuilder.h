#pragma once

#include "tests/import/Fixtures.h"

#include <QJsonArray>
#include <QJsonObject>

namespace shadowlab {

/// Assembles a glTF asset with one buffer. It starts with the tetrahedron's positions in accessor 0, its indices in
/// accessor 1, and one node that shows them. JSON arguments are the members of an object, without the braces.
class GltfBuilder {
public:
    GltfBuilder();

    /// Replaces top-level members.
    GltfBuilder& set(const QByteArray& members);
    /// Replaces the only mesh with one that has this primitive.
    GltfBuilder& setPrimitive(const QByteArray& members);
    /// Each of these returns the index of the new element.
    int addView(const QByteArray& bytes, const QByteArray& members = {});
    int addAccessor(const QByteArray& members);
    /// Stores `values` in a view of their own, as elements of `componentCount` components.
    template <class T>
    int addValues(const std::vector<T>& values, int componentCount, bool isNormalized = false)
    {
        constexpr int componentType = std::is_same_v<T, float> ? 5126
                                      : sizeof(T) == 4         ? 5125
                                                               : 5118 + 2 * int(sizeof(T)) + std::is_unsigned_v<T>;
        return addAccessor(
            QString(R"("bufferView": %1, "componentType": %2, "count": %3, "type": "%4", "normalized": %5)")
                .arg(addView(toBytes(values)))
                .arg(componentType)
                .arg(values.size() / componentCount)
                .arg(componentCount == 1 ? "SCALAR" : QString("VEC%1").arg(componentCount),
                     isNormalized ? "true" : "false")
                .toUtf8());
    }
    /// Adds a view of buffer 1, a fallback without data, whose `extension` object has `members` and locates `bytes`.
    int addMeshoptView(const QByteArray& bytes, const QByteArray& members,
                       const QString& extension = "EXT_meshopt_compression");

    QByteArray toGlb() const;
    SharedMesh importMesh() const { return TestDirectory().importFile("a.glb", toGlb()); }
    QString getImportError() const { return TestDirectory().getImportError("a.glb", toGlb()); }

private:
    QJsonObject m_json;
    QJsonArray m_views, m_accessors;
    QByteArray m_buffer;
};

} // namespace shadowlab
