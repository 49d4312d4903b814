#include "renderer/import/WorkerResult.h"

#include <QFile>
#include <QImage>

namespace shadowlab {
namespace {

/// Serializes or deserializes, according to the file's open mode, so that the format is defined once.
class Serializer {
public:
    explicit Serializer(QFile& file) : m_file(file), m_isWriting(file.isWritable()) {}

    bool succeeded() const { return m_succeeded; }

    template <class... T>
    void serialize(T&... values)
    {
        (serializeValue(values), ...);
    }

private:
    void serializeBytes(void* data, std::size_t size)
    {
        auto* start = static_cast<char*>(data);
        if (m_succeeded && size > 0)
            m_succeeded =
                (m_isWriting ? m_file.write(start, qint64(size)) : m_file.read(start, qint64(size))) == qint64(size);
    }

    template <class Container>
    void serializeSize(Container& container)
    {
        qint64 size = qint64(container.size());
        serializeValue(size);
        m_succeeded = m_succeeded && size >= 0 && (m_isWriting || size <= m_file.bytesAvailable());
        if (m_succeeded)
            container.resize(size);
    }

    template <class T>
    void serializeValue(T& value)
    {
        if constexpr (std::is_trivially_copyable_v<T>) {
            serializeBytes(&value, sizeof value);
        } else {
            using Element = typename T::value_type;
            serializeSize(value);
            if constexpr (std::is_trivially_copyable_v<Element>)
                serializeBytes(value.data(), value.size() * sizeof(Element));
            else
                for (Element& element : value)
                    serializeValue(element);
        }
    }

    void serializeValue(InputError& error) { serialize(error.file, error.location, error.cause, error.remedy); }
    void serializeValue(Material& material)
    {
        serialize(material.color, material.specular, material.shininess, material.metalness, material.emission);
        serialize(material.texture, material.emissionTexture, material.normalTexture, material.normalScale);
        serialize(material.alphaMode, material.opacity, material.cutoff, material.isSingleSided, material.isUnlit);
    }

    void serializeValue(MaterialTexture& texture)
    {
        serialize(texture.image, texture.wrapS, texture.wrapT, texture.isNearest);
    }

    void serializeValue(MeshData& data)
    {
        Vertices::forEachAttribute([&](auto attribute) { serialize(data.vertices.*attribute); });
        serialize(data.indices, data.materialOfTriangle, data.materials, data.origin);
        serialize(data.setup.camera, data.setup.lights);
        serialize(data.notes.warnings, data.notes.missingTextures, data.notes.loadedTextures);
    }

    /// Pixels are serialized at an image's first occurrence. Later occurrences store only its index.
    void serializeValue(SharedImage& image)
    {
        std::size_t imageIndex = std::ranges::find(m_images, image) - m_images.begin();
        serializeValue(imageIndex);
        if (imageIndex < m_images.size()) {
            image = m_images[imageIndex];
            return;
        }
        QSize size = image ? image->size() : QSize();
        quint8 hasAlpha = image && image->hasAlphaChannel();
        serialize(size, hasAlpha);
        if (!m_isWriting)
            image = std::make_shared<const QImage>(size, hasAlpha ? QImage::Format_RGBA8888 : QImage::Format_RGBX8888);
        m_succeeded = m_succeeded && !image->isNull();
        serializeBytes(const_cast<uchar*>(image->constBits()), image->sizeInBytes());
        m_images.push_back(image);
    }

    QFile& m_file;
    bool m_isWriting;
    bool m_succeeded = true;
    std::vector<SharedImage> m_images{nullptr};
};

bool serializeResult(QFile& file, WorkerResult& result)
{
    Serializer serializer(file);
    quint8 isError = std::holds_alternative<InputError>(result); // Not bool: a corrupt byte would be invalid.
    serializer.serialize(isError);
    if (isError && !std::holds_alternative<InputError>(result))
        result = InputError();
    std::visit([&](auto& value) { serializer.serialize(value); }, result);
    return serializer.succeeded();
}

/// Memory corruption in the worker can produce an invalid mesh without a crash.
bool isValidMeshData(const MeshData& data)
{
    const Vertices& vertices = data.vertices;
    bool hasValidSizes = true;
    Vertices::forEachAttribute([&](auto attribute) {
        hasValidSizes &= (vertices.*attribute).empty() || (vertices.*attribute).size() == vertices.positions.size();
    });
    const auto areIndicesInRange = [](const Indices& indices, std::size_t count) {
        return std::ranges::all_of(indices, [&](Index index) { return index < count; });
    };
    return hasValidSizes && data.indices.size() % 3 == 0 &&
           areIndicesInRange(data.indices, vertices.positions.size()) && !data.materials.empty() &&
           areIndicesInRange(data.materialOfTriangle, data.materials.size());
}

} // namespace

bool saveWorkerResult(const QString& path, WorkerResult result)
{
    QFile file(path);
    return file.open(QIODevice::WriteOnly) && serializeResult(file, result) && file.flush();
}

std::optional<WorkerResult> loadWorkerResult(const QString& path)
{
    QFile file(path);
    WorkerResult result;
    if (!file.open(QIODevice::ReadOnly) || !serializeResult(file, result))
        return {};
    if (const auto* data = std::get_if<MeshData>(&result); data && !isValidMeshData(*data))
        return {};
    return result;
}

} // namespace shadowlab
