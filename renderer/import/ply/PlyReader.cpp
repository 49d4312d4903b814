#include "renderer/import/ply/PlyReader.h"

#include "renderer/import/common/ImportErrors.h"
#include "renderer/import/common/InputFile.h"
#include "renderer/import/common/MessageFormat.h"
#include "renderer/import/common/Recentering.h"
#include "renderer/import/common/Triangulate.h"
#include "renderer/import/materials/MaterialConversion.h"
#include "renderer/import/materials/TextureLoader.h"
#include "renderer/import/ply/PlyFile.h"

#include <numeric>

namespace shadowlab {
namespace {

using PlyColumns = std::vector<std::size_t>;

/// Returns the property indices of the first of `alternatives` whose space-separated names all exist, or an empty list.
PlyColumns findColumns(const PlyFile::Element& element, std::initializer_list<QByteArray> alternatives,
                       bool isList = false)
{
    for (const QByteArray& alternative : alternatives) {
        const QByteArrayList names = alternative.split(' ');
        PlyColumns columns;
        for (const QByteArray& name : names) {
            const auto found = std::ranges::find(element.properties, name, &PlyFile::Property::name);
            if (found != element.properties.end() && found->lengthType.has_value() == isList)
                columns.push_back(found - element.properties.begin());
        }
        if (qsizetype(columns.size()) == names.size())
            return columns;
    }
    return {};
}

PlyColumns findColorColumns(const PlyFile::Element& element)
{
    return findColumns(element, {"red green blue", "r g b", "diffuse_red diffuse_green diffuse_blue"});
}

glm::dvec3 getVector(const PlyFile::Record& record, const PlyColumns& columns)
{
    glm::dvec3 vector(0);
    for (std::size_t i = 0; i < columns.size(); ++i)
        vector[int(i)] = record[columns[i]][0];
    return vector;
}

glm::u8vec4 getColor(const PlyFile::Record& record, const PlyFile::Element& element, const PlyColumns& columns)
{
    const PlyFile::Type type = element.properties[columns[0]].type;
    const double maxChannel = type >= PlyFile::Type::Float ? 1 : type == PlyFile::Type::Uint16 ? 65535 : 255;
    return packVertexColor(getVector(record, columns) / maxChannel);
}

/// Untriangulated faces. Triangulation is deferred, because the vertex element may follow the face element.
struct PlyFaces {
    Indices corners;
    Indices sizes;
    std::vector<glm::vec2> uvs;      ///< One for each corner, or none.
    std::vector<glm::u8vec4> colors; ///< One for each corner, or none.
    Indices textures;                ///< One for each face, or none.
    qint64 triangleCount = 0;

    void bindFace(std::span<const double> vertices)
    {
        for (const double vertex : vertices)
            corners.push_back(vertex >= 0 && vertex < ~Index(0) ? Index(vertex) : ~Index(0));
        sizes.push_back(Index(vertices.size()));
        checkTriangleCount(triangleCount += std::max<qint64>(qint64(vertices.size()) - 2, 0));
    }

    /// Winding alternates along a strip, and -1 is the primitive restart index.
    void addStrips(const std::vector<double>& list)
    {
        for (std::size_t i = 0, length = 0; i < list.size(); ++i) {
            length = list[i] < 0 ? 0 : length + 1;
            if (length >= 3)
                bindFace(length % 2 ? std::array{list[i - 2], list[i - 1], list[i]}
                                    : std::array{list[i - 1], list[i - 2], list[i]});
        }
    }
};

void readPlyVertices(PlyFile& file, const PlyFile::Element& element, MeshData& data)
{
    const PlyColumns position = findColumns(element, {"x y z"}), normal = findColumns(element, {"nx ny nz"});
    const PlyColumns uv = findColumns(element, {"s t", "u v", "texture_u texture_v"}),
                     color = findColorColumns(element);
    if (position.empty())
        throw makeCorruptFileError("the vertex element lacks an x, y or z property");
    data.vertices = {};
    std::vector<glm::dvec3> doublePositions;
    DoubleBounds bounds;
    PlyFile::Record record;
    for (qint64 i = 0; i < element.count; ++i) {
        file.readRecord(element, record);
        bounds.add(doublePositions.emplace_back(getVector(record, position)));
        if (!normal.empty())
            data.vertices.normals.emplace_back(normalizeOrZero(getVector(record, normal)));
        if (!uv.empty())
            data.vertices.uvs.push_back(sanitizeUv(getVector(record, uv)));
        if (!color.empty())
            data.vertices.colors.push_back(getColor(record, element, color));
    }
    data.origin = bounds.computeLocalOrigin();
    data.vertices.positions.reserve(doublePositions.size());
    for (const glm::dvec3& point : doublePositions)
        data.vertices.positions.emplace_back(point - data.origin);
}

void readPlyFaces(PlyFile& file, const PlyFile::Element& element, PlyFaces& faces)
{
    const PlyColumns list = findColumns(element, {"vertex_indices", "vertex_index"}, true);
    const PlyColumns uvs = findColumns(element, {"texcoord"}, true), color = findColorColumns(element);
    const PlyColumns texture = findColumns(element, {"texnumber"});
    if (list.empty())
        throw makeCorruptFileError("the face element lacks a vertex_indices property");
    PlyFile::Record record;
    for (qint64 i = 0; i < element.count; ++i) {
        file.readRecord(element, record);
        if (element.name == "tristrips") {
            faces.addStrips(record[list[0]]);
            continue;
        }
        const std::size_t first = faces.corners.size();
        faces.bindFace(record[list[0]]);
        if (!uvs.empty()) {
            const std::vector<double>& pairs = record[uvs[0]];
            faces.uvs.resize(faces.corners.size(), glm::vec2(0));
            for (std::size_t k = 0; k < faces.sizes.back() && 2 * k + 1 < pairs.size(); ++k)
                faces.uvs[first + k] = sanitizeUv({pairs[2 * k], pairs[2 * k + 1]});
        }
        if (!color.empty())
            faces.colors.resize(faces.corners.size(), getColor(record, element, color));
        if (!texture.empty())
            faces.textures.resize(faces.sizes.size(),
                                  record[texture[0]][0] > 0 ? Index(std::min(record[texture[0]][0], 1e6)) : 0);
    }
}

/// Per-corner attributes require a separate vertex for each face corner.
void moveCornerDataToVertices(PlyFaces& faces, Vertices& vertices)
{
    if (faces.uvs.empty() && faces.colors.empty())
        return;
    const std::size_t count = faces.corners.size();
    vertices = vertices.select(faces.corners);
    std::ranges::iota(faces.corners, 0);
    if (faces.uvs.size() == count)
        vertices.uvs = std::move(faces.uvs);
    if (faces.colors.size() == count && vertices.colors.empty())
        vertices.colors = std::move(faces.colors);
}

void addPlyTriangles(const PlyFaces& faces, MeshData& data)
{
    data.indices.reserve(3 * faces.triangleCount);
    std::vector<glm::dvec3> facePositions;
    const Index* corners = faces.corners.data();
    for (std::size_t face = 0; face < faces.sizes.size(); corners += faces.sizes[face++]) {
        if (faces.sizes[face] == 3) {
            data.indices.insert(data.indices.end(), corners, corners + 3);
        } else {
            facePositions.clear();
            for (const Index vertex : std::span(corners, faces.sizes[face]))
                facePositions.emplace_back(data.vertices.positions[vertex]);
            triangulate(facePositions, {corners, faces.sizes[face]}, data.indices);
        }
        if (face < faces.textures.size())
            data.materialOfTriangle.resize(data.indices.size() / 3,
                                           std::min(faces.textures[face], Index(data.materials.size() - 1)));
    }
}

void addPlyMaterials(const QStringList& textures, const QString& path, MeshData& data, const Progress& progress)
{
    AssetPathResolver resolver(path);
    TextureLoader textureLoader(resolver, progress);
    data.materials.resize(std::max<qsizetype>(textures.size(), 1));
    for (qsizetype i = 0; i < textures.size() && !data.vertices.uvs.empty(); ++i)
        data.materials[i].texture.image = textureLoader.load({textures[i]});
    // In a textured scan, vertex colours duplicate the texture.
    if (std::ranges::all_of(data.materials, [](const Material& material) { return bool(material.texture); }))
        data.vertices.colors.clear();
    for (Material& material : data.materials)
        if (material.texture || !data.vertices.colors.empty())
            material = {.color = glm::vec3(1), .specular = 0.1f, .texture = material.texture};
    textureLoader.appendTo(data.notes);
}

bool containsFaces(const PlyFile::Element& element)
{
    return (element.name == "face" || element.name == "tristrips") && element.count > 0;
}

void checkPlyCounts(const std::vector<PlyFile::Element>& elements)
{
    for (const PlyFile::Element& element : elements)
        if (containsFaces(element))
            checkTriangleCount(element.count);
    if (std::ranges::none_of(elements, containsFaces))
        throw makePointCloudError();
}

} // namespace

MeshData readPly(const QString& path, const Progress& progress)
{
    PlyFile file(readFile(path));
    checkPlyCounts(file.elements());
    MeshData data;
    PlyFaces faces;
    PlyFile::Record skipped;
    for (const PlyFile::Element& element : file.elements()) {
        if (element.name == "vertex")
            readPlyVertices(file, element, data);
        else if (containsFaces(element))
            readPlyFaces(file, element, faces);
        else
            for (qint64 i = 0; i < element.count && !element.properties.empty(); ++i)
                file.readRecord(element, skipped);
    }
    if (faces.triangleCount == 0)
        throw makeNoTrianglesError();
    if (std::ranges::max(faces.corners) >= data.vertices.positions.size())
        throw makeVertexIndexError();
    moveCornerDataToVertices(faces, data.vertices);
    addPlyMaterials(file.textures(), path, data, progress);
    addPlyTriangles(faces, data);
    data.notes.warnings << makeSkippedPrimitivesWarning(
        std::ranges::count_if(faces.sizes, [](Index size) { return size < 3; }));
    return data;
}

} // namespace shadowlab
