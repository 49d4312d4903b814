#include "tests/monkey/TestSandbox.h"

#include "renderer/io/Files.h"
#include "tests/window/WindowDriver.h"

#include <QDesktopServices>
#include <QSettings>
#include <QStandardPaths>

namespace shadowlab::test {
namespace {

constexpr std::array linkSchemes{"file", "http", "https", "mailto"};

} // namespace

TestSandbox::TestSandbox()
{
    for (const char* scheme : linkSchemes)
        QDesktopServices::setUrlHandler(scheme, this, "ignore");
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    // runWindowTest() has redirected both to a temporary directory.
    QSettings().clear();
    QDir(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation)).removeRecursively();

    rewriteModel(1);
    writeFile(pathOf("sheet.obj"), "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 1\nf 1 2 3 4\n");
    writeFile(pathOf("damaged.ply"), "ply\nformat ascii 1.0\nelement vertex 9\n");
    writeFile(pathOf("damaged.json"), R"({"format": 1, "objects": [{"shape": "cu)");
    writeFile(pathOf("empty.json"), R"({"format": 1, "objects": [], "lights": []})");
    writeFile(pathOf("scene.json"), R"({"format": 1, "technique": "volume", "objects": [{"shape": "plane", "size": 6},
        {"model": "model.obj", "spin": 40}, {"model": "missing.obj", "translate": [2, 1, 0]}]})");
    writeFile(pathOf("lesson.md"), "---\nformat: 1\n---\n\n# A lesson\n\n## One\n\nLook.\n\n## Two\n\nLook again.\n");
    QImage slide(8, 8, QImage::Format_RGB32);
    slide.fill(Qt::red);
    writeImage(pathOf("slide.png"), slide);
}

TestSandbox::~TestSandbox()
{
    for (const char* scheme : linkSchemes)
        QDesktopServices::unsetUrlHandler(scheme);
}

QStringList TestSandbox::files() const
{
    return QDir(m_directory.path()).entryList(QDir::Files, QDir::Name);
}

void TestSandbox::rewriteModel(double side) const
{
    writeFile(pathOf("model.obj"), tetrahedron(side));
}

} // namespace shadowlab::test
