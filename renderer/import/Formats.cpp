#include "renderer/import/Formats.h"

#include "renderer/import/common/ImportErrors.h"
#include "renderer/import/common/InputFile.h"

#include <QMap>

#include <assimp/Importer.hpp>

namespace shadowlab {
namespace {

/// Maps the extension of each known unsupported format to the format's name.
const QMap<QString, QString>& getUnsupportedFormats()
{
    static const QMap<QString, QString> names{
        {"usd", "USD"},       {"usda", "USD"},        {"usdc", "USD"},      {"usdz", "USD"},
        {"abc", "Alembic"},   {"max", "3ds Max"},     {"ma", "Maya"},       {"mb", "Maya"},
        {"c4d", "Cinema 4D"}, {"skp", "SketchUp"},    {"ztl", "ZBrush"},    {"zpr", "ZBrush"},
        {"3dm", "Rhino"},     {"f3d", "Fusion"},      {"dwg", "AutoCAD"},   {"sldprt", "SolidWorks"},
        {"step", "STEP"},     {"stp", "STEP"},        {"iges", "IGES"},     {"igs", "IGES"},
        {"wrl", "VRML"},      {"vox", "MagicaVoxel"}, {"fcstd", "FreeCAD"}, {"jt", "JT"}};
    return names;
}

void rejectPlaceholderFile(const QByteArray& header)
{
    if (header.startsWith("version https://git-lfs"))
        throw InputError{.cause = "The file is a Git LFS pointer, not the model data.",
                         .remedy = "Run \"git lfs pull\", or download the raw file."};
    const QByteArray start = header.trimmed().toLower();
    if (start.startsWith("<!doctype html") || start.startsWith("<html"))
        throw InputError{.cause = "The file is an HTML page, not a model.",
                         .remedy = "Use the page's download link, or its \"Raw\" button."};
}

void rejectUnsupportedExtension(const QString& path)
{
    const QString extension = getExtension(path);
    if (getUnsupportedFormats().contains(extension))
        throw makeReexportError(QString("%1 files are not supported.").arg(getUnsupportedFormats()[extension]));
    if (QStringList{"las", "laz", "e57", "pcd", "xyz", "pts", "splat"}.contains(extension))
        throw makePointCloudError();
    if (QStringList{"rar", "7z", "tar", "gz", "tgz", "xz", "bz2"}.contains(extension))
        throw makeArchiveError(QString("Only zip archives are supported, not .%1.").arg(extension));
    if (extension == "mtl")
        throw InputError{.cause = "The file is a material library, not a model.",
                         .remedy = "Open the .obj file that references it."};
    if (hasImageExtension(path))
        throw InputError{.cause = "The file is an image, not a model.", .remedy = "Open the model that uses it."};
}

/// Blender 2.8 changed the scene layout, and 3.0 introduced Zstandard compression. Assimp supports neither.
void checkBlenderVersion(const QByteArray& header)
{
    const bool isSupported =
        header.startsWith("\x1f\x8b") || (header.startsWith("BLENDER") && header.size() >= 12 &&
                                          (header[7] == '_' || header[7] == '-') && header.mid(9, 3) < "280");
    if (!isSupported)
        throw InputError{.cause = "Files saved by Blender 2.8 or later are not supported.",
                         .remedy = "In Blender, export as glTF (File > Export > glTF 2.0)."};
}

} // namespace

QString identifyFormat(const QString& path)
{
    checkFile(path);
    const QByteArray header = readFileHeader(path, 256);
    const QByteArray text = normalizeText(header);
    rejectPlaceholderFile(text);
    if (header.startsWith("glTF"))
        return "glb";
    if (header.startsWith("Kaydara FBX Binary"))
        return "fbx";
    if (text.startsWith("ply\n"))
        return "ply";

    rejectUnsupportedExtension(path);
    QString extension = getExtension(path);
    if (extension == "blend" || extension == "blend1") {
        checkBlenderVersion(header);
        return "blend";
    }
    if (header.startsWith("PK\3\4") && !QStringList{"3mf", "zae", "pk3", "ifczip", "amf"}.contains(extension))
        return "zip";
    if (extension == "glb" && text.trimmed().startsWith('{'))
        return "gltf";
    return extension;
}

QStringList listSupportedExtensions()
{
    static const QStringList extensions = [] {
        std::string patterns;
        Assimp::Importer().GetExtensionList(patterns);
        QStringList supported = QString::fromStdString(patterns).remove("*.").split(';') << "zip"
                                                                                         << "dof";
        supported.removeIf([](const QString& extension) { return getUnsupportedFormats().contains(extension); });
        supported.sort();
        return supported;
    }();
    return extensions;
}

std::optional<qsizetype> getFormatPriority(const QString& fileName)
{
    // Formats that preserve the most material data rank first, and unsupported formats last.
    static const QStringList preferredFormats{"glb", "gltf", "fbx", "obj", "dae", "3mf", "ply", "stl", "3ds"};
    const QString extension = getExtension(fileName);
    if (fileName.compare("geometry.ini", Qt::CaseInsensitive) == 0)
        return -1;
    if (preferredFormats.contains(extension))
        return preferredFormats.indexOf(extension);
    if (extension == "blend" || getUnsupportedFormats().contains(extension))
        return preferredFormats.size() + 1;
    if (listSupportedExtensions().contains(extension) && extension != "zip" && extension != "xml")
        return preferredFormats.size();
    return {};
}

} // namespace shadowlab
