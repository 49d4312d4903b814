#include "renderer/import/racer/Dof.h"

#include "renderer/import/common/ImportErrors.h"
#include "renderer/import/materials/MaterialConversion.h"

#include <QtEndian>

namespace shadowlab {
namespace {

/// Existing files have incorrect chunk lengths, so known chunks are parsed by their element counts. Lengths are used
/// only to skip unknown chunks.
class DofCursor {
public:
    explicit DofCursor(QByteArrayView bytes) : m_remaining(bytes) {}

    bool atEnd() const { return m_remaining.size() < 4; }

    QByteArrayView readBytes(qint64 size)
    {
        if (size < 0)
            throw makeCorruptFileError(QString("a chunk has the negative length %1").arg(size));
        if (size > m_remaining.size())
            throw makeTruncatedFileError("a chunk is incomplete");
        const QByteArrayView result = m_remaining.first(size);
        m_remaining = m_remaining.sliced(size);
        return result;
    }

    template <class T>
    T read()
    {
        return qFromLittleEndian<T>(readBytes(sizeof(T)).data());
    }

    QByteArrayView readTag() { return readBytes(4); }
    QString readString() { return QString::fromUtf8(readBytes(read<quint16>())); }

    /// Reads an element count, and checks that the remaining data can hold that many of `minElementBytes` each.
    qint32 readCount(qint64 minElementBytes)
    {
        const auto declaredCount = read<qint32>();
        DofCursor(m_remaining).readBytes(declaredCount * minElementBytes);
        return declaredCount;
    }

    template <int Size>
    glm::vec<Size, float> readVector()
    {
        glm::vec<Size, float> result(0);
        for (int i = 0; i < Size; ++i)
            result[i] = read<float>();
        return result;
    }

    template <int Size>
    std::vector<glm::vec<Size, float>> readVectors()
    {
        std::vector<glm::vec<Size, float>> result(readCount(4 * Size));
        for (auto& element : result)
            element = readVector<Size>();
        return result;
    }

    void readChunkHeader(const char* expectedTag)
    {
        if (readTag() != expectedTag)
            throw makeCorruptFileError(QString("a %1 chunk is missing").arg(expectedTag));
        read<qint32>();
    }

private:
    QByteArrayView m_remaining;
};

void readDofColors(DofCursor& cursor, Material& material)
{
    cursor.readVector<4>(); // Ambient.
    material.color = clampColor(cursor.readVector<4>());
    const glm::vec3 specular = cursor.readVector<4>();
    cursor.readVector<4>(); // Emission. Ignored, because existing tracks store garbage here.
    material.specular = 0;
    setSpecular(material, specular, cursor.read<float>());
}

Dof::Surface readDofSurface(DofCursor& cursor, int depth = 0)
{
    constexpr int maxDepth = 16;
    if (depth > maxDepth)
        throw makeCorruptFileError(QString("materials are nested deeper than the limit of %1").arg(maxDepth));
    cursor.readChunkHeader("MAT0");
    Dof::Surface surface;
    for (QByteArrayView tag = cursor.readTag(); tag != "MEND"; tag = cursor.readTag()) {
        const auto length = cursor.read<qint32>();
        if (tag == "MHDR") {
            surface.name = cursor.readString();
            cursor.readString(); // Class name.
        } else if (tag == "MCOL") {
            readDofColors(cursor, surface.material);
        } else if (tag == "MTRA") {
            cursor.read<float>();
            surface.blended = cursor.read<qint32>() == 1;
        } else if (tag == "MTEX") {
            for (qint32 remaining = cursor.readCount(2); remaining > 0; --remaining)
                if (const QString name = cursor.readString(); surface.texture.isEmpty())
                    surface.texture = name;
        } else if (tag == "MSUB") {
            for (qint32 remaining = cursor.readCount(12); remaining > 0; --remaining)
                readDofSurface(cursor, depth + 1);
        } else {
            cursor.readBytes(tag == "MUVW" ? 28 : tag == "MCFL" ? 4 : length);
        }
    }
    return surface;
}

Dof::Submesh readDofSubmesh(DofCursor& cursor)
{
    cursor.readChunkHeader("GOB1");
    Dof::Submesh submesh;
    for (QByteArrayView tag = cursor.readTag(); tag != "GEND"; tag = cursor.readTag()) {
        const auto length = cursor.read<qint32>();
        if (tag == "GHDR") {
            cursor.readBytes(8); // Flags.
            submesh.surface = cursor.read<quint32>();
        } else if (tag == "INDI") {
            submesh.indices.resize(cursor.readCount(2));
            for (Index& index : submesh.indices)
                index = cursor.read<quint16>();
        } else if (tag == "VERT") {
            submesh.vertices.positions = cursor.readVectors<3>();
        } else if (tag == "NORM") {
            submesh.vertices.normals = cursor.readVectors<3>();
        } else if (tag == "TVER") {
            submesh.vertices.uvs = cursor.readVectors<2>();
        } else if (tag == "VCOL") {
            for (const glm::vec3 color : cursor.readVectors<3>())
                submesh.vertices.colors.push_back(packVertexColor(color));
        } else {
            cursor.readBytes(tag == "BRST" ? qint64(16) * cursor.readCount(16) : length);
        }
    }
    return submesh;
}

/// Sanitizes the attributes and removes triangles with out-of-range indices. Returns the number removed.
qint64 sanitizeDofSubmesh(Dof::Submesh& submesh)
{
    Vertices& vertices = submesh.vertices;
    const std::size_t count = vertices.positions.size();
    const auto fitAttribute = [&](auto& attribute) { attribute.resize(attribute.size() < count ? 0 : count); };
    fitAttribute(vertices.normals);
    fitAttribute(vertices.uvs);
    fitAttribute(vertices.colors);
    for (glm::vec3& normal : vertices.normals)
        normal = std::isfinite(normal.x + normal.y + normal.z) ? normalizeOrZero(normal) : glm::dvec3(0);
    for (glm::vec2& uv : vertices.uvs)
        uv = sanitizeUv(uv);

    const Indices inputIndices = std::exchange(submesh.indices, {});
    for (std::size_t i = 0; i + 2 < inputIndices.size(); i += 3)
        if (std::max({inputIndices[i], inputIndices[i + 1], inputIndices[i + 2]}) < count)
            submesh.indices.insert(submesh.indices.end(), {inputIndices[i], inputIndices[i + 1], inputIndices[i + 2]});
    return qint64(inputIndices.size() - submesh.indices.size()) / 3;
}

} // namespace

Dof parseDof(QByteArrayView bytes)
{
    if (!bytes.startsWith("DOF1"))
        throw InputError{.cause = "The file is not a Racer model: the DOF1 signature is missing.",
                         .remedy = "Export it again from Racer's Modeler."};
    DofCursor cursor(bytes);
    cursor.readChunkHeader("DOF1");
    Dof dof;
    while (!cursor.atEnd() && (dof.surfaces.empty() || dof.submeshes.empty())) {
        const QByteArrayView tag = cursor.readTag();
        if (tag == "EDOF")
            break;
        if (tag == QByteArrayView("\0\0\0\0", 4))
            continue;
        const auto length = cursor.read<qint32>();
        if (tag == "MATS")
            std::generate_n(std::back_inserter(dof.surfaces), cursor.readCount(12),
                            [&] { return readDofSurface(cursor); });
        else if (tag == "GEOB")
            std::generate_n(std::back_inserter(dof.submeshes), cursor.readCount(12),
                            [&] { return readDofSubmesh(cursor); });
        else
            cursor.readBytes(length);
    }

    const auto defaultSurface = Index(dof.surfaces.size());
    dof.surfaces.emplace_back();
    qint64 triangleCount = 0;
    for (Dof::Submesh& submesh : dof.submeshes) {
        submesh.surface = std::min(submesh.surface, defaultSurface);
        dof.droppedTriangleCount += sanitizeDofSubmesh(submesh);
        triangleCount += qint64(submesh.indices.size() / 3);
    }
    checkTriangleCount(triangleCount);
    if (triangleCount == 0)
        throw dof.droppedTriangleCount > 0 ? makeCorruptFileError("every face has a vertex index that is out of range")
                                           : makeNoTrianglesError();
    return dof;
}

} // namespace shadowlab
