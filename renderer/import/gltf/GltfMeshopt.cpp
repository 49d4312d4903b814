#include "renderer/import/gltf/GltfMeshopt.h"

#include "renderer/import/common/ImportErrors.h"

#include <meshoptimizer.h>

namespace shadowlab {
namespace {

using MeshoptFilter = void (*)(void*, std::size_t, std::size_t);

/// Returns null if the library lacks the filter.
MeshoptFilter findMeshoptFilter(const QString& name)
{
    static const std::map<QString, MeshoptFilter> filters{{"NONE", [](void*, std::size_t, std::size_t) {}},
#if MESHOPTIMIZER_VERSION >= 1000
                                                          {"COLOR", meshopt_decodeFilterColor},
#endif
                                                          {"OCTAHEDRAL", meshopt_decodeFilterOct},
                                                          {"QUATERNION", meshopt_decodeFilterQuat},
                                                          {"EXPONENTIAL", meshopt_decodeFilterExp}};
    return filters.contains(name) ? filters.at(name) : nullptr;
}

/// The library asserts these constraints of the specification.
bool isValidMeshoptLayout(const QString& mode, const QString& filter, qint64 count, qint64 stride)
{
    if (count <= 0)
        return false;
    if (mode != "ATTRIBUTES")
        return (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0)) && (stride == 2 || stride == 4) &&
               filter == "NONE";
    if (filter == "OCTAHEDRAL" || filter == "COLOR")
        return stride == 4 || stride == 8;
    return filter == "QUATERNION" ? stride == 8 : stride > 0 && stride <= 256 && stride % 4 == 0;
}

} // namespace

QJsonValue findMeshoptExtension(const QJsonValue& owner)
{
    const QJsonValue extension = owner["extensions"]["EXT_meshopt_compression"];
    return extension.isObject() ? extension : owner["extensions"]["KHR_meshopt_compression"];
}

std::optional<QByteArray> decodeMeshopt(const QJsonValue& extension, QByteArrayView source)
{
    const QString mode = extension["mode"].toString(), filterName = extension["filter"].toString("NONE");
    const qint64 count = extension["count"].toInteger(), stride = extension["byteStride"].toInteger();
    if (!isValidMeshoptLayout(mode, filterName, count, stride))
        throw makeCorruptFileError("a meshopt buffer view has an invalid mode, filter, count or byteStride");
    const MeshoptFilter applyFilter = findMeshoptFilter(filterName);
    if (!applyFilter)
        return {};

    using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    const Decoder decode = mode == "ATTRIBUTES"  ? Decoder(meshopt_decodeVertexBuffer)
                           : mode == "TRIANGLES" ? Decoder(meshopt_decodeIndexBuffer)
                                                 : Decoder(meshopt_decodeIndexSequence);
    QByteArray decoded(count * stride, Qt::Uninitialized);
    const int status =
        decode(decoded.data(), count, stride, reinterpret_cast<const unsigned char*>(source.data()), source.size());
    if (status == 0) {
        applyFilter(decoded.data(), count, stride);
        return decoded;
    }
    // This header byte marks version 1 of the vertex codec, which meshoptimizer decodes from release 0.23.
    if (MESHOPTIMIZER_VERSION < 230 && source.startsWith('\xA1'))
        return {};
    throw makeCorruptFileError("a meshopt buffer view cannot be decoded");
}

} // namespace shadowlab
