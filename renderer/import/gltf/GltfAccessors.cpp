#include "renderer/import/gltf/GltfAccessors.h"

#include "renderer/import/common/ImportErrors.h"

#include <QMap>
#include <QtEndian>

namespace shadowlab {
namespace {

const QMap<QString, std::size_t> componentCountOfType{
    {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};

/// Calls `visit` with a value of the C++ type that corresponds to `type`.
auto visitComponentType(GltfComponent type, const auto& visit)
{
    switch (type) {
    case GltfComponent::Int8: // NOLINT(bugprone-branch-clone): the branches differ in type.
        return visit(qint8());
    case GltfComponent::Uint8:
        return visit(quint8());
    case GltfComponent::Int16:
        return visit(qint16());
    case GltfComponent::Uint16:
        return visit(quint16());
    case GltfComponent::Uint32:
        return visit(quint32());
    case GltfComponent::Float:
        return visit(float());
    }
    throw makeCorruptFileError(QString("an accessor has the invalid componentType %1").arg(int(type)));
}

/// Evenly spaced elements in a buffer view.
struct ElementRange {
    GltfBuffers::View view;
    qint64 offset, count;
    GltfComponent type;
    std::size_t componentCount;
};

/// `source` is an accessor, or the indices or values of a sparse accessor. The result's stride is never zero.
ElementRange locateElements(GltfBuffers& buffers, const QJsonValue& source, qint64 count, GltfComponent type,
                            std::size_t componentCount)
{
    GltfBuffers::View view = buffers.readView(source["bufferView"]);
    const auto elementBytes = qint64(componentCount * visitComponentType(type, [](auto zero) { return sizeof zero; }));
    if (view.stride == 0)
        view.stride = elementBytes;
    const qint64 offset = source["byteOffset"].toInteger();
    const double end = double(offset) + double(count - 1) * double(view.stride) + double(elementBytes);
    if (offset < 0 || count < 0 || view.stride < 0 || (count > 0 && end > double(view.bytes.size())))
        throw makeCorruptFileError(
            QString("an accessor of %1 elements exceeds buffer view %2").arg(count).arg(source["bufferView"].toInt()));
    return {view, offset, count, type, componentCount};
}

template <class T>
std::vector<T> convertElements(const ElementRange& range)
{
    std::vector<T> values(range.count * range.componentCount);
    visitComponentType(range.type, [&]<class Stored>(Stored) {
        T* output = values.data();
        for (qint64 i = 0; i < range.count; ++i) {
            const char* element = range.view.bytes.data() + range.offset + i * range.view.stride;
            for (std::size_t component = 0; component < range.componentCount; ++component)
                // NOLINTNEXTLINE(bugprone-signed-char-misuse): it is a number, and not a character.
                *output++ = T(qFromLittleEndian<Stored>(element + component * sizeof(Stored)));
        }
    });
    return values;
}

} // namespace

void dequantize(std::span<float> values, GltfComponent type)
{
    if (type == GltfComponent::Float)
        return;
    const float maximum = visitComponentType(type, []<class T>(T) { return float(std::numeric_limits<T>::max()); });
    for (float& value : values)
        value = std::max(value / maximum, -1.f);
}

GltfAccessors::GltfAccessors(const QJsonObject& gltf, GltfBuffers& buffers)
    : m_accessors(gltf["accessors"].toArray()), m_buffers(buffers)
{
}

GltfComponent GltfAccessors::getComponentType(const QJsonValue& index) const
{
    return GltfComponent(getJson(index)["componentType"].toInt());
}

std::size_t GltfAccessors::getComponentCount(const QJsonValue& index) const
{
    const std::size_t count = componentCountOfType.value(getJson(index)["type"].toString());
    if (count == 0)
        throw makeCorruptFileError(QString("accessor %1 has an invalid type").arg(index.toInt()));
    return count;
}

bool GltfAccessors::isStoredPlainly(const QJsonValue& index)
{
    const QJsonValue accessor = getJson(index);
    if (!accessor["bufferView"].isDouble() || accessor["sparse"].isObject())
        return false;
    const ElementRange range =
        locateElements(m_buffers, accessor, getCount(index), getComponentType(index), getComponentCount(index));
    return !range.view.isCompressed && range.count * range.view.stride <= range.view.bytes.size();
}

template <class T>
std::vector<T> GltfAccessors::readValues(const QJsonValue& index)
{
    const QJsonValue accessor = getJson(index), sparse = accessor["sparse"];
    const qint64 count = std::max<qint64>(getCount(index), 0);
    const GltfComponent type = getComponentType(index);
    const std::size_t componentCount = getComponentCount(index);
    m_buffers.reserveBytes(double(count) * double(componentCount * sizeof(T)));
    std::vector<T> values = accessor["bufferView"].isDouble()
                                ? convertElements<T>(locateElements(m_buffers, accessor, count, type, componentCount))
                                : std::vector<T>(count * componentCount);
    if (!sparse.isObject())
        return values;

    const qint64 sparseCount = std::min(sparse["count"].toInteger(), count);
    const auto indexType = GltfComponent(sparse["indices"]["componentType"].toInt());
    const auto targets =
        convertElements<Index>(locateElements(m_buffers, sparse["indices"], sparseCount, indexType, 1));
    const auto replacements =
        convertElements<T>(locateElements(m_buffers, sparse["values"], sparseCount, type, componentCount));
    for (std::size_t i = 0; i < targets.size(); ++i) {
        if (targets[i] >= count)
            throw makeCorruptFileError(QString("accessor %1 has a sparse index out of range").arg(index.toInt()));
        std::copy_n(&replacements[i * componentCount], componentCount, &values[targets[i] * componentCount]);
    }
    return values;
}

GltfAttribute GltfAccessors::readAttribute(const QJsonValue& index)
{
    GltfAttribute attribute{getComponentCount(index), readValues<float>(index)};
    if (getJson(index)["normalized"].toBool())
        dequantize(attribute.values, getComponentType(index));
    return attribute;
}

Indices GltfAccessors::readIndices(const QJsonValue& index)
{
    return readValues<Index>(index);
}

template <class T>
int GltfAccessors::appendValues(const std::vector<T>& values, GltfComponent type, std::size_t componentCount)
{
    // Assimp reads buffers in the host's byte order.
    const QByteArrayView bytes(reinterpret_cast<const char*>(values.data()), qsizetype(values.size() * sizeof(T)));
    m_accessors.append(QJsonObject{{"bufferView", m_buffers.appendView(bytes)},
                                   {"componentType", int(type)},
                                   {"count", qint64(values.size() / componentCount)},
                                   {"type", componentCountOfType.key(componentCount)}});
    return int(m_accessors.size() - 1);
}

int GltfAccessors::appendAttribute(const GltfAttribute& attribute)
{
    return appendValues(attribute.values, GltfComponent::Float, attribute.componentCount);
}

int GltfAccessors::appendJoints(const GltfAttribute& joints)
{
    return appendValues(std::vector<quint16>(joints.values.begin(), joints.values.end()), GltfComponent::Uint16,
                        joints.componentCount);
}

int GltfAccessors::appendIndices(const Indices& indices)
{
    return appendValues(indices, GltfComponent::Uint32, 1);
}

} // namespace shadowlab
