#include "renderer/import/obj/ObjReader.h"

#include "renderer/import/common/ImportErrors.h"
#include "renderer/import/common/InputFile.h"
#include "renderer/import/common/MessageFormat.h"
#include "renderer/import/common/Recentering.h"
#include "renderer/import/common/Tokenizer.h"
#include "renderer/import/common/Triangulate.h"
#include "renderer/import/materials/MaterialConversion.h"
#include "renderer/import/obj/ObjMaterials.h"

#include <glm/gtx/component_wise.hpp>

#include <array>

namespace shadowlab {
namespace {

constexpr Index invalidIndex = ~Index(0);

/// A face vertex, as indices into the attribute arrays.
struct ObjCorner {
    Index position, uv, normal, material;

    bool operator==(const ObjCorner&) const = default;
};

struct ObjContents {
    std::vector<glm::dvec3> positions;
    std::vector<glm::vec3> colors; ///< Indexed by position; may be shorter. Negative if a position has no colour.
    std::vector<glm::vec2> uvs;
    std::vector<glm::vec3> normals;
    std::vector<ObjCorner> vertices;
    Indices indices; ///< Into `vertices`.
    QStringList libraries;
    QByteArrayList materials{QByteArray()};
    qint64 skippedPrimitiveCount = 0;
    bool hasCurves = false, mayBeTruncated = false;
};

class ObjParser {
public:
    explicit ObjParser(std::string_view text) : m_text(text), m_remaining(text) {}

    ObjContents parse(const Progress& progress)
    {
        for (int statementCount = 0; !m_remaining.empty(); ++statementCount) {
            if (statementCount % (1 << 18) == 0)
                progress.report("Reading the file", 0.8 * (1 - double(m_remaining.size()) / double(m_text.size())));
            parseStatement(readStatement());
        }
        if (m_maxReference.vertex > qint64(m_obj.positions.size()))
            throw makeCorruptFileError(QString("a face references vertex %1, but the vertex count is %2")
                                           .arg(m_maxReference.vertex)
                                           .arg(m_obj.positions.size()),
                                       QString("line %1").arg(m_maxReference.line));
        // OBJ has no end marker. An unterminated last line with over 2% unreferenced positions suggests truncation.
        const auto unreferencedCount = std::size_t(std::ranges::count(m_lastVertexByPosition, invalidIndex));
        m_obj.mayBeTruncated = isOnUnterminatedLine() && 50 * unreferencedCount > m_lastVertexByPosition.size();
        if (m_obj.mayBeTruncated && m_obj.indices.empty())
            throw InputError{
                .cause = "The file has no faces and its last line is unterminated: it is truncated, or a point cloud.",
                .remedy = "Download or export it again, with its faces."};
        if (m_obj.indices.empty())
            throw m_obj.positions.empty() || m_obj.hasCurves ? makeNoTrianglesError() : makePointCloudError();
        return std::move(m_obj);
    }

private:
    std::string_view readLine()
    {
        ++m_lineNumber;
        return trimWhitespace(takeLine(m_remaining));
    }

    /// A backslash at the end of a line continues it.
    std::string_view readStatement()
    {
        const std::string_view line = readLine();
        if (!line.ends_with('\\') || line.starts_with('#'))
            return line;
        for (m_joinedLines = line; m_joinedLines.ends_with('\\'); m_joinedLines += readLine())
            m_joinedLines.back() = ' ';
        return m_joinedLines;
    }

    bool isOnUnterminatedLine() const { return m_remaining.empty() && !m_text.ends_with('\n'); }

    [[noreturn]] void throwParseError(const QString& detail) const
    {
        if (isOnUnterminatedLine())
            throw makeTruncatedFileError(QString("line %1 is incomplete").arg(m_lineNumber));
        throw makeCorruptFileError(detail, QString("line %1").arg(m_lineNumber));
    }

    void parseStatement(std::string_view arguments)
    {
        const std::string_view keyword = takeToken(arguments);
        if (keyword == "f") {
            parseFace(arguments);
        } else if (keyword == "v") {
            parsePosition(arguments);
        } else if (keyword == "vt") {
            m_obj.uvs.emplace_back(parseNumbers(arguments, 1).first);
        } else if (keyword == "vn") {
            m_obj.normals.emplace_back(normalizeOrZero(parseNumbers(arguments, 3).first));
        } else if (keyword == "mtllib") {
            m_obj.libraries << toQString(trimWhitespace(arguments));
        } else if (keyword == "usemtl") {
            const QByteArray name = QByteArray(arguments.data(), qsizetype(arguments.size())).simplified();
            m_material = m_materialIndices.value(name, Index(m_obj.materials.size()));
            if (m_material == m_obj.materials.size())
                m_materialIndices[m_obj.materials.emplace_back(name)] = m_material;
        } else if (keyword == "l" || keyword == "p" || keyword == "cstype") {
            m_obj.hasCurves = m_obj.hasCurves || keyword != "p";
            ++m_obj.skippedPrimitiveCount;
        } else {
            rejectMalformedStatement(keyword, arguments);
        }
    }

    /// Skipping a malformed vertex would shift later indices, and skipping a malformed face would leave a hole.
    void rejectMalformedStatement(std::string_view keyword, std::string_view arguments) const
    {
        const std::string_view first = keyword.substr(0, 1);
        if (first == "V" || first == "F" || first == "v" || first == "f") {
            const bool lacksSeparator = keyword.size() > 1 && !std::isalpha(static_cast<unsigned char>(keyword[1]));
            if (lacksSeparator || (keyword.size() == 1 && parseNumber(takeToken(arguments).substr(0, 1))))
                throwParseError(QString("\"%1\" is not a valid OBJ statement").arg(toQString(keyword.substr(0, 40))));
        }
        if (keyword.find('\0') != keyword.npos || keyword.starts_with("<<<<<<<"))
            throwParseError(keyword.starts_with('<') ? "it contains a merge conflict marker"
                                                     : "it contains binary data");
    }

    struct Numbers {
        glm::dvec3 first{0}, second{0};
        int count = 0;
    };

    Numbers parseNumbers(std::string_view text, int minCount) const
    {
        Numbers numbers;
        for (; numbers.count < 6; ++numbers.count) {
            const std::string_view token = takeToken(text);
            if (token.empty() || token.starts_with('#'))
                break;
            const auto value = parseNumber(token);
            if (!value)
                throwParseError(QString("\"%1\" is not a number").arg(toQString(token.substr(0, 40))));
            (numbers.count < 3 ? numbers.first : numbers.second)[numbers.count % 3] = *value;
        }
        if (numbers.count < minCount)
            throwParseError(
                QString("a vertex has %1, expected at least %2").arg(pluralize(numbers.count, "number")).arg(minCount));
        return numbers;
    }

    void parsePosition(std::string_view text)
    {
        const Numbers numbers = parseNumbers(text, 3);
        if (numbers.count == 6) {
            m_obj.colors.resize(m_obj.positions.size(), glm::vec3(-1));
            m_obj.colors.emplace_back(numbers.second);
        }
        m_obj.positions.push_back(numbers.first);
        m_lastVertexByPosition.push_back(invalidIndex);
    }

    /// Parses "position/uv/normal". Indices are 1-based, or relative to the end of the array if negative.
    ObjCorner parseCorner(std::string_view token)
    {
        const std::array counts{m_obj.positions.size(), m_obj.uvs.size(), m_obj.normals.size()};
        std::array<qint64, 3> numbers{};
        const char *cursor = token.data(), *const end = cursor + token.size();
        for (std::size_t i = 0; i < 3 && cursor != end; ++i) {
            int number = 0;
            cursor = std::from_chars(cursor + (*cursor == '+'), end, number).ptr;
            cursor += cursor != end && *cursor == '/';
            numbers[i] = number < 0 ? std::max<qint64>(number + qint64(counts[i]) + 1, 0) : number;
        }
        if (cursor != end || numbers[0] == 0)
            throwParseError(QString("\"%1\" is not a valid vertex reference").arg(toQString(token.substr(0, 40))));
        if (numbers[0] > m_maxReference.vertex)
            m_maxReference = {numbers[0], m_lineNumber};
        return {Index(numbers[0] - 1), Index(numbers[1] - 1), Index(numbers[2] - 1), m_material};
    }

    /// Reuses the last vertex created for this position if it is equal. buildMesh() merges the remaining duplicates.
    Index findOrAddVertex(const ObjCorner& corner)
    {
        Index forwardReference = invalidIndex;
        Index& lastVertex = corner.position < m_lastVertexByPosition.size() ? m_lastVertexByPosition[corner.position]
                                                                            : forwardReference;
        if (lastVertex == invalidIndex || m_obj.vertices[lastVertex] != corner) {
            lastVertex = Index(m_obj.vertices.size());
            m_obj.vertices.push_back(corner);
        }
        return lastVertex;
    }

    void parseFace(std::string_view text)
    {
        m_face.clear();
        for (auto token = takeToken(text); !token.empty() && !token.starts_with('#'); token = takeToken(text))
            m_face.push_back(findOrAddVertex(parseCorner(token)));
        if (m_face.size() == 3) {
            m_obj.indices.append_range(m_face);
        } else if (m_face.size() > 3) {
            addPolygon();
        } else {
            if (isOnUnterminatedLine())
                throwParseError("a face has fewer than 3 vertices");
            ++m_obj.skippedPrimitiveCount;
        }
        checkTriangleCount(qint64(m_obj.indices.size() / 3));
    }

    void addPolygon()
    {
        // A forward-referenced position is NaN here, which makes triangulate() emit a fan.
        const auto getPosition = [&](Index vertex) {
            const Index position = m_obj.vertices[vertex].position;
            return position < m_obj.positions.size() ? m_obj.positions[position] : glm::dvec3(std::nan(""));
        };
        m_facePositions.clear();
        for (const Index vertex : m_face)
            m_facePositions.push_back(getPosition(vertex));
        triangulate(m_facePositions, m_face, m_obj.indices);
    }

    std::string_view m_text, m_remaining;
    std::string m_joinedLines;
    qint64 m_lineNumber = 0;
    ObjContents m_obj;
    Indices m_lastVertexByPosition, m_face;
    std::vector<glm::dvec3> m_facePositions;
    Index m_material = 0;
    QHash<QByteArray, Index> m_materialIndices{{QByteArray(), 0}};
    struct {
        qint64 vertex = 0, line = 0;
    } m_maxReference;
};

/// Indexed like ObjContents::materials.
using AddedMaterials = std::vector<MaterialBuilder::AddedMaterial>;

/// Adds only the referenced materials, so that unused textures are neither loaded nor reported missing.
AddedMaterials addUsedMaterials(const ObjContents& obj, ObjMaterials& materials)
{
    std::vector<bool> used(obj.materials.size()), hasUvs(obj.materials.size());
    for (const ObjCorner& vertex : obj.vertices) {
        used[vertex.material] = true;
        if (vertex.uv < obj.uvs.size())
            hasUvs[vertex.material] = true;
    }
    AddedMaterials addedMaterials(obj.materials.size());
    for (qsizetype i = 0; i < obj.materials.size(); ++i)
        if (used[i])
            addedMaterials[i] = materials.addMaterial(obj.materials[i], hasUvs[i]);
    return addedMaterials;
}

/// Vertex colours replace the colour of an untextured material. Their range is [0, 1] or [0, 255].
void addObjColors(const ObjContents& obj, const AddedMaterials& addedMaterials, MeshData& data)
{
    float maxChannel = 0;
    for (const glm::vec3 color : obj.colors)
        maxChannel = std::max(maxChannel, glm::compMax(color));
    if (maxChannel == 0)
        return;
    for (const ObjCorner& vertex : obj.vertices) {
        const Material& material = data.materials[addedMaterials[vertex.material].index];
        const bool hasColor = vertex.position < obj.colors.size() && obj.colors[vertex.position].r >= 0;
        const glm::vec3 color =
            hasColor ? obj.colors[vertex.position] / (maxChannel > 2 ? 255.f : 1.f) : material.color;
        data.vertices.colors.push_back(packVertexColor(material.texture ? material.color : color));
    }
    for (Material& material : data.materials)
        material.color = glm::vec3(1);
}

void addObjVertices(const ObjContents& obj, const AddedMaterials& addedMaterials, MeshData& data)
{
    DoubleBounds bounds;
    for (const Index vertex : obj.indices)
        bounds.add(obj.positions[obj.vertices[vertex].position]);
    data.origin = bounds.computeLocalOrigin();

    Vertices& vertices = data.vertices;
    vertices.positions.resize(obj.vertices.size());
    vertices.normals.resize(obj.normals.empty() ? 0 : obj.vertices.size(), glm::vec3(0));
    vertices.uvs.resize(obj.uvs.empty() ? 0 : obj.vertices.size(), glm::vec2(0));
    for (std::size_t i = 0; i < obj.vertices.size(); ++i) {
        const ObjCorner& vertex = obj.vertices[i];
        vertices.positions[i] = obj.positions[vertex.position] - data.origin;
        if (vertex.normal < obj.normals.size())
            vertices.normals[i] = obj.normals[vertex.normal];
        if (vertex.uv < obj.uvs.size())
            addedMaterials[vertex.material].uvMappings.writeUvs(vertices, i,
                                                                [&](unsigned) { return obj.uvs[vertex.uv]; });
    }
}

ObjContents parseObjFile(const QString& path, const Progress& progress)
{
    const QByteArray text = normalizeText(readFile(path));
    return ObjParser({text.constData(), std::size_t(text.size())}).parse(progress);
}

} // namespace

MeshData readObj(const QString& path, const Progress& progress)
{
    ObjContents obj = parseObjFile(path, progress);
    ObjMaterials materials(path, obj.libraries, progress);
    const AddedMaterials addedMaterials = addUsedMaterials(obj, materials);

    MeshData data;
    materials.finish(data);
    addObjVertices(obj, addedMaterials, data);
    addObjColors(obj, addedMaterials, data);
    data.indices = std::move(obj.indices);
    data.materialOfTriangle.reserve(data.indices.size() / 3);
    for (std::size_t corner = 0; corner < data.indices.size(); corner += 3)
        data.materialOfTriangle.push_back(addedMaterials[obj.vertices[data.indices[corner]].material].index);

    data.notes.warnings << makeSkippedPrimitivesWarning(obj.skippedPrimitiveCount);
    if (obj.mayBeTruncated)
        data.notes.warnings
            << "The file may be truncated: its last line is unterminated, and some vertices are unreferenced.";
    return data;
}

} // namespace shadowlab
