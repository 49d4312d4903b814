#include "renderer/import/obj/ObjMaterials.h"

#include "renderer/core/InputError.h"
#include "renderer/import/common/InputFile.h"
#include "renderer/import/common/MessageFormat.h"
#include "renderer/import/common/Tokenizer.h"
#include "renderer/import/materials/MaterialConversion.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace shadowlab {
namespace {

/// Removes up to three numbers from the front of `text`.
std::vector<float> takeMtlNumbers(std::string_view& text)
{
    std::vector<float> numbers;
    for (std::string_view remaining = text; numbers.size() < 3; text = remaining) {
        const auto number = parseNumber(takeToken(remaining));
        if (!number)
            break;
        numbers.push_back(float(*number));
    }
    return numbers;
}

/// A single number is replicated to all three components.
glm::vec3 parseMtlVector(const QString& value, glm::vec3 fallback)
{
    const std::string text = value.toStdString();
    std::string_view remaining = text;
    const std::vector<float> numbers = takeMtlNumbers(remaining);
    if (numbers.empty())
        return fallback;
    return numbers.size() < 3 ? glm::vec3(numbers[0]) : glm::vec3(numbers[0], numbers[1], numbers[2]);
}

/// The arguments of a texture map statement: options, then a file name that may contain spaces.
struct MtlMap {
    QString file;
    QHash<QString, QString> tokens;
    QHash<QString, std::vector<float>> numbers;

    float getNumber(const QString& option, std::size_t index, float fallback) const
    {
        const std::vector<float> values = numbers.value(option);
        return index < values.size() && std::isfinite(values[index]) ? values[index] : fallback;
    }

    std::optional<TextureMap> toTextureMap() const
    {
        if (file.isEmpty())
            return {};
        const Wrap wrap = tokens["-clamp"] == "on" ? Wrap::Edge : Wrap::Repeat;
        const glm::vec2 offset(getNumber("-o", 0, 0), getNumber("-o", 1, 0));
        const glm::vec2 scale(getNumber("-s", 0, 1), getNumber("-s", 1, 1));
        return TextureMap{{file}, {.wrapS = wrap, .wrapT = wrap}, {0, makeUvTransform(offset, 0, scale)}};
    }
};

MtlMap parseMtlMap(const QString& value)
{
    static const QStringList tokenOptions{"-blendu", "-blendv", "-cc", "-clamp", "-imfchan", "-type", "-colorspace"};
    static const QStringList numericOptions{"-s", "-o", "-t", "-mm", "-bm", "-boost", "-texres"};
    const std::string text = value.toStdString();
    MtlMap map;
    for (std::string_view remaining = text;;) {
        map.file = toQString(trimWhitespace(remaining));
        const QString option = toQString(takeToken(remaining));
        if (tokenOptions.contains(option))
            map.tokens[option] = toQString(takeToken(remaining)).toLower();
        else if (numericOptions.contains(option))
            map.numbers[option] = takeMtlNumbers(remaining);
        else
            break;
    }
    // 3ds Max writes this option after the file name.
    if (const qsizetype start = map.file.lastIndexOf(" -bm "); start > 0) {
        map.numbers["-bm"] = {parseMtlVector(map.file.mid(start + 5), glm::vec3(1)).x};
        map.file.truncate(start);
    }
    return map;
}

float parseMtlNumber(const QString& value, float fallback)
{
    return parseMtlVector(value, glm::vec3(fallback)).x;
}

void describeMtlOpacity(const MtlStatements& statements, MaterialDescription& description)
{
    // "d" takes precedence, because exporters disagree on the sense of "Tr".
    const float transparency = parseMtlNumber(statements["tr"], 0);
    description.material.opacity =
        sanitizeOpacity(parseMtlNumber(statements.value("d").remove("-halo"), 1 - transparency));
    description.statesOpacity = statements.contains("d") || statements.contains("tr");

    const MtlMap map = parseMtlMap(statements["map_d"]);
    description.opacityMap = map.toTextureMap();
    static const QStringList channelNames{"r", "g", "b", "m", "l"}; // In the order of OpacityFunction::Channel.
    if (const qsizetype channel = channelNames.indexOf(map.tokens["-imfchan"]); channel >= 0)
        description.opacityFunction.channel = OpacityFunction::Channel(channel);
}

MaterialDescription describeMtlMaterial(const MtlStatements& statements)
{
    MaterialDescription description;
    Material& material = description.material;
    material.color = clampColor(parseMtlVector(statements["kd"], material.color));
    material.emission = clampColor(parseMtlVector(statements["ke"], glm::vec3(0)));
    setSpecular(material, parseMtlVector(statements["ks"], glm::vec3(material.specular)),
                parseMtlNumber(statements["ns"], material.shininess));
    if (statements.contains("pr") || statements.contains("pm"))
        setMetallicRoughness(material, parseMtlNumber(statements["pm"], 0), parseMtlNumber(statements["pr"], 0.5f));
    description.colorMap = parseMtlMap(statements["map_kd"]).toTextureMap();
    description.emissionMap = parseMtlMap(statements["map_ke"]).toTextureMap();
    // Tinkercad and others write illumination model 0 for plain colours, which would show only as a silhouette.
    material.isUnlit = parseMtlNumber(statements["illum"], 2) == 0 && description.colorMap;

    description.mayHaveHeightMap = !statements.contains("norm");
    const MtlMap normalMap = parseMtlMap(statements.value("norm", statements.value("map_bump", statements["bump"])));
    description.normalMap = normalMap.toTextureMap();
    material.normalScale = normalMap.getNumber("-bm", 0, 1);
    describeMtlOpacity(statements, description);
    return description;
}

/// An "mtllib" statement may list several files, or one whose name contains spaces.
QStringList splitLibraryNames(const QStringList& statements)
{
    static const QRegularExpression separator("(?<=\\.mtl)\\s+", QRegularExpression::CaseInsensitiveOption);
    QStringList names;
    for (const QString& statement : statements)
        names << statement.split(separator, Qt::SkipEmptyParts);
    names.removeDuplicates();
    return names;
}

} // namespace

ObjMaterials::ObjMaterials(const QString& modelPath, const QStringList& statements, const Progress& progress)
    : m_resolver(modelPath), m_textureLoader(m_resolver, progress), m_builder(m_textureLoader)
{
    // Fall back to MODEL.mtl, because renaming both files leaves a stale "mtllib" statement.
    const QString fallbackName = QFileInfo(modelPath).completeBaseName() + ".mtl";
    QStringList names = splitLibraryNames(statements);
    const auto exists = [&](const QString& name) { return m_resolver.resolveFile(name).has_value(); };
    if (std::ranges::none_of(names, exists) && exists(fallbackName))
        names = QStringList{fallbackName};
    for (const QString& name : names) {
        try {
            readLibrary(name);
        } catch (const InputError& error) {
            m_warnings << QString("Skipped the material library %1. %2").arg(extractFileName(name), error.cause);
        }
    }
}

void ObjMaterials::readLibrary(const QString& name)
{
    const auto path = m_resolver.resolveFile(name);
    if (!path) {
        m_missingLibraries << extractFileName(name);
        return;
    }
    m_resolver.addImageSearchPath(*path);
    const QByteArray text = normalizeText(readFile(*path, limits::maxMetadataFileBytes));
    MtlStatements* current = nullptr;
    for (std::string_view remaining(text.constData(), text.size()); !remaining.empty();) {
        std::string_view line = takeLine(remaining);
        const QString keyword = toQString(takeToken(line)).toLower(), value = toQString(trimWhitespace(line));
        if (keyword == "newmtl")
            current = &m_definitions[QByteArray(line.data(), qsizetype(line.size())).simplified()];
        else if (current)
            current->insert(keyword, value);
    }
}

MaterialBuilder::AddedMaterial ObjMaterials::addMaterial(const QByteArray& name, bool hasUvs)
{
    if (!m_definitions.contains(name)) {
        // Exporters write these names for faces that have no material.
        if (!QByteArrayList{"", "(null)", "none", "default"}.contains(name.toLower()))
            m_undefinedMaterials << name;
        return m_builder.addMaterial({.isPlaceholder = true}, hasUvs);
    }
    MaterialDescription description = describeMtlMaterial(m_definitions[name]);
    description.name = name;
    return m_builder.addMaterial(std::move(description), hasUvs);
}

void ObjMaterials::finish(MeshData& data)
{
    m_builder.finish(data);
    ImportNotes& notes = data.notes;
    notes.warnings << m_warnings
                   << makeListWarning("The material library %1 was not found. Put it in the model's directory.",
                                      m_missingLibraries);
    if (m_missingLibraries.isEmpty())
        notes.warnings << makeListWarning("No material library defines %1, so the default grey material is used.",
                                          m_undefinedMaterials);
    m_textureLoader.appendTo(notes);
}

} // namespace shadowlab
