#include "renderer/import/threemf/ThreeMfPackage.h"

#include "renderer/import/common/ImportErrors.h"
#include "renderer/import/common/InputFile.h"
#include "renderer/import/common/Tokenizer.h"
#include "renderer/import/images/Images.h"

#include <pugixml.hpp>

namespace shadowlab {
namespace {

/// Ignores the namespace prefix, which each file chooses.
bool hasLocalName(const auto& nodeOrAttribute, std::string_view localName)
{
    const std::string_view name = nodeOrAttribute.name();
    return name.substr(name.find(':') + 1) == localName;
}

pugi::xml_node findChildElement(pugi::xml_node parent, std::string_view localName)
{
    return parent.find_child([&](pugi::xml_node child) { return hasLocalName(child, localName); });
}

/// The document refers to `bytes`.
pugi::xml_document parseXmlPart(QByteArray& bytes, const QString& name)
{
    pugi::xml_document document;
    if (const pugi::xml_parse_result result = document.load_buffer_inplace(bytes.data(), bytes.size()); !result) {
        if (result.status == pugi::status_out_of_memory)
            throw std::bad_alloc();
        throw makeCorruptFileError(QString("XML syntax error (%1)").arg(result.description()), name);
    }
    return document;
}

double parseThreeMfNumber(std::string_view text)
{
    const std::optional<double> number = parseNumber(trimWhitespace(text));
    if (!number)
        throw makeCorruptFileError(QString("\"%1\" is not a number").arg(toQString(text.substr(0, 40))));
    return *number;
}

/// Parses "#RRGGBB" or "#RRGGBBAA". The alpha is ignored, because it applies only between layers of properties.
glm::vec3 parseThreeMfColor(const QByteArray& text)
{
    const QByteArray bytes = QByteArray::fromHex(text);
    return bytes.size() < 3 ? Material().color : glm::vec3(uchar(bytes[0]), uchar(bytes[1]), uchar(bytes[2])) / 255.f;
}

std::vector<double> parseNumberList(std::string_view text)
{
    std::vector<double> numbers;
    for (std::string_view token = takeToken(text); !token.empty(); token = takeToken(text))
        numbers.push_back(parseThreeMfNumber(token));
    return numbers;
}

std::vector<ThreeMfObject::Reference> readObjectReferences(pugi::xml_node parent, const QString& currentPart)
{
    std::vector<ThreeMfObject::Reference> references;
    for (const pugi::xml_node node : parent) {
        if (!node.attribute("objectid"))
            continue;
        const auto path = node.find_attribute([](pugi::xml_attribute each) { return hasLocalName(each, "path"); });
        auto& reference =
            references.emplace_back(*path.value() ? path.value() : currentPart, node.attribute("objectid").as_uint());
        const std::vector<double> numbers = parseNumberList(node.attribute("transform").value());
        if (!numbers.empty() && numbers.size() != 12)
            throw makeCorruptFileError(QString("a transform has %1 numbers, expected 12").arg(numbers.size()),
                                       currentPart);
        for (int i = 0; i < int(numbers.size()); ++i)
            reference.parentFromObject[i / 3][i % 3] = numbers[i];
    }
    return references;
}

/// Returns null if either index is out of range.
const ThreeMfProperty* findThreeMfProperty(const std::map<unsigned, std::vector<ThreeMfProperty>>& groups,
                                           unsigned groupId, unsigned index)
{
    const auto group = groups.find(groupId);
    return group != groups.end() && index < group->second.size() ? &group->second[index] : nullptr;
}

std::vector<unsigned> parseIndexList(std::string_view text)
{
    std::vector<unsigned> indices;
    for (std::string_view token = takeToken(text); !token.empty(); token = takeToken(text))
        std::from_chars(token.data(), token.data() + token.size(), indices.emplace_back());
    return indices;
}

} // namespace

ThreeMfPackage::ThreeMfPackage(const QString& path, const Progress& progress) : m_archive(path), m_progress(progress) {}

const ThreeMfObject& ThreeMfPackage::getBuild()
{
    QByteArray bytes = m_archive.readEntry("_rels/.rels");
    const pugi::xml_document relationships = parseXmlPart(bytes, "_rels/.rels");
    for (const pugi::xml_node relationship : relationships.document_element())
        if (std::string_view(relationship.attribute("Type").value()).ends_with("/3dmodel"))
            return loadPart(relationship.attribute("Target").value()).build;
    throw makeCorruptFileError("_rels/.rels names no 3D model part");
}

const ThreeMfObject& ThreeMfPackage::getObject(const ThreeMfObject::Reference& reference)
{
    const Part& part = loadPart(reference.part);
    if (!part.objects.contains(reference.objectId))
        throw makeCorruptFileError(QString("object %1 is referenced but not defined").arg(reference.objectId),
                                   part.name);
    return part.objects.at(reference.objectId);
}

const ThreeMfPackage::Part& ThreeMfPackage::loadPart(const QString& name)
{
    const auto [entry, isNew] = m_parts.try_emplace(name.toLower(), name);
    Part& part = entry->second;
    if (!isNew)
        return part;
    m_progress.report("Reading the file", 0.3);
    QByteArray bytes = m_archive.readEntry(name);
    const pugi::xml_document document = parseXmlPart(bytes, name);
    for (const pugi::xml_node resource : findChildElement(document.document_element(), "resources")) {
        const unsigned id = resource.attribute("id").as_uint();
        // Properties are referenced by address, so a duplicate ID must not replace a resource.
        if (hasLocalName(resource, "texture2d")) {
            part.textures.try_emplace(id, readTexture(resource));
        } else if (!hasLocalName(resource, "object")) {
            part.propertyGroups.try_emplace(id, readPropertyGroup(resource, part));
        } else if (const auto [object, isUnique] = part.objects.try_emplace(id); isUnique) {
            // Slicers give the type "other" to modifiers and support blockers, which are not built.
            if (std::string_view(resource.attribute("type").value()) != "other")
                readMesh(resource, part, object->second);
            object->second.components = readObjectReferences(findChildElement(resource, "components"), name);
        }
    }
    part.build.components = readObjectReferences(findChildElement(document.document_element(), "build"), name);
    return part;
}

MaterialDescription ThreeMfPackage::readTexture(pugi::xml_node texture) const
{
    const auto getWrap = [&](const char* attribute) {
        const std::string_view style = texture.attribute(attribute).as_string("wrap");
        return style == "wrap" ? Wrap::Repeat : style == "mirror" ? Wrap::Mirror : Wrap::Edge;
    };
    const QString path = texture.attribute("path").value();
    const TextureMap map{{path, [this, path] { return decodeImage(m_archive.readEntry(path), getExtension(path)); }},
                         {.wrapS = getWrap("tilestyleu"),
                          .wrapT = getWrap("tilestylev"),
                          .isNearest = std::string_view(texture.attribute("filter").value()) == "nearest"}};
    return {.colorMap = map, .statesOpacity = true};
}

std::vector<ThreeMfProperty> ThreeMfPackage::readPropertyGroup(pugi::xml_node group, const Part& part)
{
    const auto texture = part.textures.find(group.attribute("texid").as_uint());
    const std::vector<unsigned> layerIds = parseIndexList(group.attribute("pids").value());
    std::vector<ThreeMfProperty> properties;
    for (const pugi::xml_node entry : group) {
        ThreeMfProperty& property = properties.emplace_back(m_defaultProperty);
        if (hasLocalName(entry, "base")) {
            const QByteArray color = entry.attribute("displaycolor").value();
            m_baseMaterials[color].material.color = parseThreeMfColor(color);
            property.material = &m_baseMaterials[color];
        } else if (hasLocalName(entry, "color")) {
            property = {&m_vertexColorMaterial, packVertexColor(parseThreeMfColor(entry.attribute("color").value()))};
        } else if (hasLocalName(entry, "tex2coord") && texture != part.textures.end()) {
            property.material = &texture->second;
            property.uv = sanitizeUv(
                {parseThreeMfNumber(entry.attribute("u").value()), parseThreeMfNumber(entry.attribute("v").value())});
        } else if (hasLocalName(entry, "multi")) {
            // Layers are not blended. The top one is used, or the top texture if there is any.
            std::vector<unsigned> indices = parseIndexList(entry.attribute("pindices").value());
            indices.resize(layerIds.size());
            for (const auto [id, index] : std::views::zip(layerIds, indices))
                if (const auto* layer = findThreeMfProperty(part.propertyGroups, id, index);
                    layer && (layer->material->colorMap || !property.material->colorMap))
                    property = *layer;
        }
    }
    return properties;
}

void ThreeMfPackage::readMesh(pugi::xml_node object, const Part& part, ThreeMfObject& result) const
{
    const pugi::xml_node mesh = findChildElement(object, "mesh");
    for (const pugi::xml_node vertex : findChildElement(mesh, "vertices")) {
        const auto getCoordinate = [&](const char* name) { return parseThreeMfNumber(vertex.attribute(name).value()); };
        result.positions.emplace_back(getCoordinate("x"), getCoordinate("y"), getCoordinate("z"));
    }
    const unsigned objectGroup = object.attribute("pid").as_uint(), objectIndex = object.attribute("pindex").as_uint();
    constexpr Index noVertex = ~Index(0);
    Indices lastVertexByPosition(result.positions.size(), noVertex);
    for (const pugi::xml_node triangle : findChildElement(mesh, "triangles")) {
        const pugi::xml_attribute firstIndex = triangle.attribute("p1");
        const unsigned group = firstIndex ? triangle.attribute("pid").as_uint(objectGroup) : objectGroup;
        for (const auto& [vertexName, propertyName] : {std::pair("v1", "p1"), {"v2", "p2"}, {"v3", "p3"}}) {
            const Index position = triangle.attribute(vertexName).as_uint(noVertex);
            if (position >= result.positions.size())
                throw makeVertexIndexError();
            const unsigned index =
                firstIndex ? triangle.attribute(propertyName).as_uint(firstIndex.as_uint()) : objectIndex;
            const ThreeMfProperty* property = findThreeMfProperty(part.propertyGroups, group, index);
            if (!property)
                property = &m_defaultProperty;
            Index& vertex = lastVertexByPosition[position];
            if (vertex == noVertex || result.vertices[vertex].property != property) {
                vertex = Index(result.vertices.size());
                result.vertices.push_back({position, property});
            }
            result.indices.push_back(vertex);
        }
    }
    checkTriangleCount(qint64(result.indices.size() / 3));
}

} // namespace shadowlab
