#include "tests/import/Fixtures.h"

#include "renderer/import/ModelReader.h"

#include <QBuffer>

#include <zip.h>

namespace shadowlab {

QString TestDirectory::path(const QString& name) const
{
    return QDir::cleanPath(m_root.filePath("project/models/" + name));
}

QString TestDirectory::writeFile(const QString& name, const QByteArray& contents) const
{
    QFile file(path(name));
    if (!QDir().mkpath(QFileInfo(file).path()) || !file.open(QIODevice::WriteOnly) || file.write(contents) < 0)
        qFatal("Cannot write %s", qPrintable(file.fileName()));
    return file.fileName();
}

SharedMesh TestDirectory::importFile(const QString& name, const QByteArray& contents) const
try {
    return importModel(writeFile(name, contents));
} catch (const InputError& error) {
    qFatal("Import failed: %s", qPrintable(error.message()));
}

MeshData TestDirectory::readMeshData(const QString& name, const QByteArray& contents) const
try {
    return readModel(writeFile(name, contents), m_root.path(), {});
} catch (const InputError& error) {
    qFatal("Reading failed: %s", qPrintable(error.message()));
}

QString TestDirectory::getImportError(const QString& name, const QByteArray& contents) const
{
    return captureError([&] { importModel(writeFile(name, contents)); });
}

QString captureError(const std::function<void()>& action)
try {
    action();
    return "loaded";
} catch (const InputError& error) {
    if (error.remedy.isEmpty())
        return "error without a remedy";
    // Omit the file name, so that it cannot match an expected substring.
    return InputError{.location = error.location, .cause = error.cause, .remedy = error.remedy}.message();
}

QString joinWarnings(const Mesh& mesh)
{
    return mesh.notes.warnings.join('\n');
}

bool isTetrahedron(const Mesh& mesh)
{
    return mesh.triangleCount() == 4 && mesh.topology.parts.size() == 1 && mesh.topology.parts[0].closed &&
           mesh.repairs.flippedTriangles == 0 && hasBounds(mesh, {0, 0, 0}, {2, 3, 5});
}

QByteArray makeTexturedTetraObj(const QByteArray& library)
{
    return "mtllib " + library + '\n' + tetraVertices +
           "vt 0 0\nvt 1 0\nvt 0 1\nusemtl skin\nf 1/1 3/2 2/3\nf 1/1 2/2 4/3\nf 1/1 4/2 3/3\nf 2/1 3/2 4/3\n";
}

bool hasBounds(const Mesh& mesh, glm::dvec3 min, glm::dvec3 max)
{
    const glm::dvec3 actualMin = mesh.origin + glm::dvec3(mesh.bounds.min),
                     actualMax = mesh.origin + glm::dvec3(mesh.bounds.max);
    const bool matches = glm::distance(actualMin, min) + glm::distance(actualMax, max) < 1e-5 * glm::distance(min, max);
    if (!matches)
        qWarning("Actual bounds: (%g, %g, %g) to (%g, %g, %g)", actualMin.x, actualMin.y, actualMin.z, actualMax.x,
                 actualMax.y, actualMax.z);
    return matches;
}

const Material& getFirstMaterial(const Mesh& mesh)
{
    return mesh.materials.at(mesh.sections.at(0).material);
}

QImage makeTwoPixelImage(QColor left, QColor right)
{
    QImage image(2, 1, QImage::Format_ARGB32);
    image.setPixelColor(0, 0, left);
    image.setPixelColor(1, 0, right);
    return image;
}

std::pair<int, int> getTwoAlphas(const Material& material)
{
    if (!material.texture)
        return {-1, -1};
    return {material.texture.image->pixelColor(0, 0).alpha(), material.texture.image->pixelColor(1, 0).alpha()};
}

QByteArray encodePng(const QImage& image)
{
    QBuffer buffer;
    image.save(&buffer, "png");
    return buffer.data();
}

QByteArray encodePng(QColor color)
{
    QImage image(4, 4, QImage::Format_ARGB32);
    image.fill(color);
    return encodePng(image);
}

QByteArray makeZip(const QMap<QString, QByteArray>& files)
{
    const QTemporaryDir directory;
    QFile file(directory.filePath("archive.zip"));
    zip_t* zip = zip_open(QFile::encodeName(file.fileName()).constData(), ZIP_CREATE, nullptr);
    for (auto entry = files.begin(); entry != files.end(); ++entry)
        zip_file_add(zip, qUtf8Printable(entry.key()), zip_source_buffer(zip, entry->constData(), entry->size(), 0), 0);
    if (zip_close(zip) != 0 || !file.open(QIODevice::ReadOnly))
        qFatal("Cannot create the zip archive");
    return file.readAll();
}

} // namespace shadowlab
