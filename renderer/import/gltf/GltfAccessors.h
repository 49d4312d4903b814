#pragma once

#include "renderer/import/gltf/GltfBuffers.h"
#include "renderer/scene/Geometry.h"

#include <span>

namespace shadowlab {

/// The values of an accessor's `componentType`, which are OpenGL's.
enum class GltfComponent { Int8 = 5120, Uint8, Int16, Uint16, Uint32 = 5125, Float };

/// The elements of an accessor, dequantized.
struct GltfAttribute {
    std::size_t componentCount = 1;
    std::vector<float> values;

    std::size_t count() const { return values.size() / componentCount; }
    std::span<const float> at(std::size_t index) const { return {&values[index * componentCount], componentCount}; }
};

/// Maps `values`, which were stored as normalized integers of `type`, to [0, 1] or [-1, 1].
void dequantize(std::span<float> values, GltfComponent type);

/// Reads the accessors of a glTF asset, and appends new ones. Every function may throw InputError.
class GltfAccessors {
public:
    GltfAccessors(const QJsonObject& gltf, GltfBuffers& buffers);

    GltfBuffers& buffers() { return m_buffers; }
    QJsonValue getJson(const QJsonValue& index) const { return getGltfElement(m_accessors, index, "accessor"); }
    qint64 getCount(const QJsonValue& index) const { return getJson(index)["count"].toInteger(); }
    GltfComponent getComponentType(const QJsonValue& index) const;
    std::size_t getComponentCount(const QJsonValue& index) const;
    /// Whether the elements are stored in a layout that Assimp reads: uncompressed, not sparse, and fully padded.
    bool isStoredPlainly(const QJsonValue& index);

    GltfAttribute readAttribute(const QJsonValue& index);
    Indices readIndices(const QJsonValue& index);

    // Each of these returns the index of the new accessor.
    int appendAttribute(const GltfAttribute& attribute);
    int appendJoints(const GltfAttribute& joints);
    int appendIndices(const Indices& indices);

    void writeTo(QJsonObject& gltf) const { gltf["accessors"] = m_accessors; }

private:
    template <class T>
    std::vector<T> readValues(const QJsonValue& index);
    template <class T>
    int appendValues(const std::vector<T>& values, GltfComponent type, std::size_t componentCount);

    QJsonArray m_accessors;
    GltfBuffers& m_buffers;
};

} // namespace shadowlab
