#include "renderer/import/gltf/GltfDraco.h"

#include "renderer/import/common/ImportErrors.h"

#include <draco/compression/decode.h>

namespace shadowlab {
namespace {

GltfAttribute convertDracoAttribute(draco::PointCloud& geometry, int uniqueId, const QJsonValue& accessor,
                                    GltfBuffers& buffers)
{
    const int attributeId = geometry.GetAttributeIdByUniqueId(uniqueId);
    if (attributeId < 0 || geometry.attribute(attributeId)->num_components() == 0)
        throw makeCorruptFileError(QString("Draco attribute %1 does not exist").arg(uniqueId));
    draco::PointAttribute& source = *geometry.attribute(attributeId);
    source.set_normalized(false); // The accessor specifies this.

    GltfAttribute attribute{.componentCount = std::size_t(source.num_components())};
    buffers.reserveBytes(double(geometry.num_points()) * double(attribute.componentCount * sizeof(float)));
    attribute.values.resize(geometry.num_points() * attribute.componentCount);
    for (draco::PointIndex point(0); point < geometry.num_points(); ++point)
        source.ConvertValue(source.mapped_index(point), &attribute.values[point.value() * attribute.componentCount]);
    if (accessor["normalized"].toBool() && draco::IsDataTypeIntegral(source.data_type()))
        dequantize(attribute.values, GltfComponent(accessor["componentType"].toInt()));
    return attribute;
}

} // namespace

DracoPrimitive decodeDraco(const QJsonValue& primitive, GltfAccessors& accessors)
{
    const QJsonValue extension = primitive["extensions"]["KHR_draco_mesh_compression"];
    const QByteArrayView bytes = accessors.buffers().readView(extension["bufferView"]).bytes;
    draco::DecoderBuffer input;
    input.Init(bytes.data(), bytes.size());
    const auto result = draco::Decoder().DecodePointCloudFromBuffer(&input);
    if (!result.ok())
        throw makeCorruptFileError(QString("Draco data cannot be decoded (%1)").arg(result.status().error_msg()));
    draco::PointCloud& geometry = *result.value();

    // The accessors' counts and index type are ignored, since encoders often leave them as they were before encoding.
    DracoPrimitive decoded;
    if (const auto* mesh = dynamic_cast<const draco::Mesh*>(&geometry)) {
        checkTriangleCount(mesh->num_faces());
        accessors.buffers().reserveBytes(3.0 * sizeof(Index) * mesh->num_faces());
        for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face)
            for (const draco::PointIndex point : mesh->face(face))
                decoded.indices.push_back(point.value());
    }
    const QJsonObject uniqueIds = extension["attributes"].toObject();
    for (const QString& semantic : uniqueIds.keys())
        if (const QJsonValue index = primitive["attributes"][semantic]; index.isDouble())
            decoded.attributes[semantic] = convertDracoAttribute(geometry, uniqueIds[semantic].toInt(-1),
                                                                 accessors.getJson(index), accessors.buffers());
    return decoded;
}

} // namespace shadowlab
