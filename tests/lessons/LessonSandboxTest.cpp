#include "renderer/import/ModelImport.h"
#include "renderer/io/Files.h"
#include "tests/lessons/TemporaryLessonDirectory.h"

#include <QImage>

using namespace shadowlab;
using namespace shadowlab::test;

class LessonSandboxTest : public QObject {
    Q_OBJECT

    TemporaryLessonDirectory m_directory;
    const QByteArray m_triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n";

    static QString makeStep(const QString& patch) { return "## A\n```state\n" + patch + "\n```"; }

    Material loadMaterial(const QString& model) const
    {
        const Lesson lesson = m_directory.open(makeStep(QString(R"({"objects": [{"model": "%1"}]})").arg(model)));
        return lesson.statesAt(0).opening.state.scene.objects[0].mesh().materials.back();
    }

private slots:
    void initTestCase()
    {
        m_directory.write("../outside.obj", m_triangle);
        m_directory.write("../lesson-2/outside.obj", m_triangle);
        m_directory.write("../outside.mtl", "newmtl m\nKd 1 0 0\n");
        m_directory.write("../outside.json", R"({"format": 1})");
        m_directory.write("inside.json", R"({"format": 1, "objects": [{"model": "../outside.obj"}]})");
        QImage image(2, 2, QImage::Format_RGB32);
        image.fill(Qt::green);
        writeImage(m_directory.path("../outside.png"), image);
        writeImage(m_directory.path("inside.png"), image);
        QVERIFY(QFile::link(m_directory.path("../outside.obj"), m_directory.path("link.obj")));
        QVERIFY(QFile::link(m_directory.path("../outside.png"), m_directory.path("link.png")));
    }

    void rejectsPatchPathsOutsideDirectory()
    {
        QStringList patches{R"({"slide": "../outside.png"})",
                            R"({"slide": "link.png"})",
                            R"({"track": ".."})",
                            R"({"scene": "../outside.json"})",
                            R"({"scene": "inside.json"})",
                            R"({"objects": [{"shape": "cube", "material": {"texture": "../outside.png"}}]})",
                            R"({"objects": [{"shape": "cube", "shadow_model": {"model": "../outside.obj"}}]})"};
        for (const QString& model : QStringList{"../outside.obj", "..\\\\outside.obj", "../lesson-2/outside.obj",
                                                "link.obj", m_directory.path("../outside.obj")})
            patches << QString(R"({"objects": [{"model": "%1"}]})").arg(model);
        for (const QString& patch : patches)
            VERIFY_CONTAINS(m_directory.captureOpenError(makeStep(patch)), "outside the lesson's directory");
        VERIFY_CONTAINS(m_directory.captureOpenError("- ../other.md"), "line 5: \"../other.md\" is outside");
        QCOMPARE(m_directory.captureOpenError(makeStep(R"({"scene": "track", "slide": "inside.png"})")), "");
    }

    void ignoresMaterialsOutsideDirectory()
    {
        const QString red = m_directory.write("red.obj", "mtllib ../outside.mtl\n" + m_triangle);
        QVERIFY(loadMaterial("red.obj").color != glm::vec3(1, 0, 0));
        QVERIFY(importModel(red)->materials.back().color == glm::vec3(1, 0, 0));

        m_directory.write("models/textured.obj", "mtllib textured.mtl\n" + m_triangle);
        m_directory.write("models/textured.mtl", "newmtl m\nmap_Kd ../inside.png\n");
        QVERIFY(loadMaterial("models/textured.obj").texture);
        const QString textured = m_directory.write("textured.obj", "mtllib textured.mtl\n" + m_triangle);
        for (const QByteArray name : {"../outside.png", "link.png"}) {
            m_directory.write("textured.mtl", "newmtl m\nmap_Kd " + name);
            QVERIFY(!loadMaterial("textured.obj").texture);
            QVERIFY(importModel(textured)->materials.back().texture);
        }
    }

    void rejectsBuffersOutsideDirectory()
    {
        const std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 1, 0};
        m_directory.write("../corners.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
        const QString model = m_directory.write("model.gltf", R"({"asset": {"version": "2.0"}, "scene": 0,
            "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "../corners.bin", "byteLength": 36}]})");
        VERIFY_CONTAINS(captureError([&] { loadMaterial("model.gltf"); }), "corners.bin");
        QCOMPARE(importModel(model)->triangleCount(), 1U);
    }
};

int main(int argc, char** argv)
{
    return runLessonTest(argc, argv, [] { return new LessonSandboxTest; });
}

#include "LessonSandboxTest.moc"
