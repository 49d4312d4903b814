#include "renderer/import/assimp/MaterialHints.h"

#include "renderer/import/fbx/FbxObject.h"

#include <pugixml.hpp>

namespace shadowlab {
namespace {

using HintEntries = QHash<QByteArray, MaterialHints::Entry>;

/// Parses only the elements named `tag`, because the geometry can take hundreds of megabytes.
pugi::xml_document parseColladaLibrary(const QByteArray& bytes, const QByteArray& tag)
{
    pugi::xml_document library;
    const QByteArray closingTag = "</" + tag + '>';
    for (qsizetype start = 0, end = 0;
         (start = bytes.indexOf('<' + tag, end)) >= 0 && (end = bytes.indexOf(closingTag, start)) >= 0;)
        library.append_buffer(bytes.constData() + start, end + closingTag.size() - start,
                              pugi::parse_default | pugi::parse_trim_pcdata);
    return library;
}

Wrap parseColladaWrap(std::string_view mode)
{
    if (mode.starts_with("MIRROR"))
        return Wrap::Mirror;
    return mode == "CLAMP" || mode == "BORDER" || mode == "NONE" ? Wrap::Edge : Wrap::Repeat;
}

MaterialHints::Entry readColladaEffect(pugi::xml_node effect)
{
    QHash<QByteArray, MaterialTexture> samplersById;
    for (const pugi::xpath_node& match : effect.select_nodes(".//newparam/sampler2D")) {
        const pugi::xml_node sampler = match.node();
        MaterialTexture& state = samplersById[sampler.parent().attribute("sid").value()];
        state.wrapS = parseColladaWrap(sampler.child_value("wrap_s"));
        state.wrapT = parseColladaWrap(sampler.child_value("wrap_t"));
        state.isNearest = std::string_view(sampler.child_value("magfilter")) == "NEAREST";
    }
    const pugi::xml_node transparent = effect.select_node("profile_COMMON//transparent").node();
    MaterialHints::Entry entry{.statesOpacity = !transparent.empty(),
                               .transparencyMode = transparent.attribute("opaque").value()};
    for (const pugi::xpath_node& match : effect.select_nodes(".//texture"))
        entry.samplers[match.parent().name()] = samplersById.value(match.node().attribute("texture").value());
    return entry;
}

HintEntries readColladaHints(const QByteArray& bytes)
{
    HintEntries effectsByUrl, entries;
    const pugi::xml_document effects = parseColladaLibrary(bytes, "library_effects");
    for (const pugi::xpath_node& effect : effects.select_nodes("*/effect"))
        effectsByUrl['#' + QByteArray(effect.node().attribute("id").value())] = readColladaEffect(effect.node());

    QHash<QByteArray, int> nameCounts;
    const pugi::xml_document materials = parseColladaLibrary(bytes, "library_materials");
    for (const pugi::xpath_node& match : materials.select_nodes("*/material")) {
        const pugi::xml_node material = match.node();
        QByteArray name = material.attribute("name").value();
        if (name.isEmpty())
            name = material.attribute("id").value();
        else if (const int duplicateCount = nameCounts[name]++; duplicateCount > 0)
            name += ' ' + QByteArray::number(duplicateCount); // As Assimp renames it.
        entries[name] = effectsByUrl.value(material.child("instance_effect").attribute("url").value());
    }
    return entries;
}

HintEntries readFbxHints(const QByteArray& bytes)
{
    const FbxRecord root = parseFbxRecords(bytes);
    HintEntries entries;
    QHash<qint64, FbxObject> materials, textures;
    for (const FbxRecord& record : root.findChild("Objects").children) {
        // Without its template, whose default opacity is no statement about this material.
        const FbxObject object{&record};
        if (record.name == "Texture")
            textures[record.values.value(0).toLongLong()] = object;
        if (record.name == "Material") {
            materials[record.values.value(0).toLongLong()] = object;
            entries[object.getName()].statesOpacity = !object.findProperty("Opacity").isEmpty();
        }
    }
    for (const FbxRecord& connection : root.findChild("Connections").children) {
        const FbxObject texture = textures.value(connection.values.value(1).toLongLong());
        const FbxObject material = materials.value(connection.values.value(2).toLongLong());
        if (!texture.record || !material.record)
            continue;
        const auto getWrap = [&](const char* name) {
            return texture.getNumber(name, 0) == 1 ? Wrap::Edge : Wrap::Repeat;
        };
        const QByteArray fileName = texture.record->findChild("RelativeFilename").values.value(0).toByteArray();
        entries[material.getName()].samplers[fileName] = {.wrapS = getWrap("WrapModeU"), .wrapT = getWrap("WrapModeV")};
    }
    return entries;
}

} // namespace

MaterialHints readMaterialHints(const QByteArray& bytes, const QString& format)
{
    return {.format = format,
            .entries = format == "dae"   ? readColladaHints(bytes)
                       : format == "fbx" ? readFbxHints(bytes)
                                         : HintEntries()};
}

} // namespace shadowlab
