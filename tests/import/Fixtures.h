#pragma once

#include "renderer/core/InputError.h"
#include "renderer/import/ModelImport.h"

#include <QImage>
#include <QMap>
#include <QTemporaryDir>
#include <QTest>

/// Like QTEST_GUILESS_MAIN, for a test program that also runs as its own import worker.
#define IMPORT_TEST_MAIN(Test)                                                                                         \
    int main(int argc, char** argv)                                                                                    \
    {                                                                                                                  \
        if (const auto status = shadowlab::runImportWorker(argc, argv))                                                \
            return *status;                                                                                            \
        const QCoreApplication application(argc, argv);                                                                \
        Test test;                                                                                                     \
        return QTest::qExec(&test, argc, argv);                                                                        \
    }

#define VERIFY_CONTAINS(text, substring) QVERIFY2(QString(text).contains(substring), qPrintable(text))

namespace shadowlab {

/// A directory two levels below a temporary root, because asset resolution searches the parent of a model's directory.
class TestDirectory {
public:
    QString path(const QString& name = {}) const;
    /// Returns the file's path.
    QString writeFile(const QString& name, const QByteArray& contents) const;
    SharedMesh importFile(const QString& name, const QByteArray& contents) const;
    /// Writes the file and runs its reader in this process, without building a mesh.
    MeshData readMeshData(const QString& name, const QByteArray& contents) const;
    /// Writes and imports the file. Returns the error message, or "loaded".
    QString getImportError(const QString& name, const QByteArray& contents) const;

private:
    QTemporaryDir m_root;
};

QString captureError(const std::function<void()>& action);
QString joinWarnings(const Mesh& mesh);

/// A tetrahedron with bounds (0, 0, 0) to (2, 3, 5) and outward-facing winding.
inline const QByteArray tetraVertices = "v 0 0 0\nv 2 0 0\nv 0 3 0\nv 0 0 5\n";
inline const QByteArray tetraFaces = "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
inline const QByteArray tetraObj = tetraVertices + tetraFaces;
inline const std::vector<float> tetraPoints{0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0, 5};
inline const std::vector<quint16> tetraIndices{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
bool isTetrahedron(const Mesh& mesh);

/// The tetrahedron as an OBJ with texture coordinates, using the material "skin" from `library`.
QByteArray makeTexturedTetraObj(const QByteArray& library);

/// Whether the mesh's bounds, offset by its origin, equal `min` and `max`.
bool hasBounds(const Mesh& mesh, glm::dvec3 min, glm::dvec3 max);
const Material& getFirstMaterial(const Mesh& mesh);

/// A 2 × 1 image.
QImage makeTwoPixelImage(QColor left, QColor right);
/// The alpha of the first two texels of the material's texture.
std::pair<int, int> getTwoAlphas(const Material& material);
QByteArray encodePng(const QImage& image);
QByteArray encodePng(QColor color);
QByteArray makeZip(const QMap<QString, QByteArray>& files);

/// Native byte order. The tests assume a little-endian host.
template <class T>
QByteArray toBytes(const std::vector<T>& values)
{
    return {reinterpret_cast<const char*>(values.data()), qsizetype(values.size() * sizeof(T))};
}

} // namespace shadowlab
