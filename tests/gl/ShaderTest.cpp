#include "renderer/gl/ShaderMigration.h"
#include "renderer/gl/ShaderSource.h"
#include "tests/support/Checks.h"
#include "tests/support/Scenes.h"

#include <QDirIterator>
#include <QRegularExpression>

using namespace shadowlab;
using namespace shadowlab::test;

namespace {

QStringList listShaders(const QString& pattern)
{
    QStringList names;
    for (QDirIterator file(":/shaders", {pattern}, QDir::Files, QDirIterator::Subdirectories); file.hasNext();)
        names << file.nextFileInfo().fileName();
    return names;
}

/// The names of the functions in which something that takes a derivative follows something that may discard.
QStringList findDerivativesAfterDiscard(QString text)
{
    text.remove(QRegularExpression("//.*"));
    const QRegularExpression definition(R"((\w+)\s*\([^()]*\)\s*(\{(?:[^{}]++|(?2))*\}))");
    QStringList discarding{"discard"}, differentiating{"dFdx", "dFdy", "fwidth", "texture", "textureProj"}, faulty;
    // GLSL defines a function before its callers, so one pass finds them all.
    for (const QRegularExpressionMatch& function : definition.globalMatch(text)) {
        const QString name = function.captured(1), body = function.captured(2);
        const qsizetype firstDiscard = body.indexOf(QRegularExpression("\\b(" + discarding.join('|') + ")\\b"));
        const QRegularExpression derivative("\\b(" + differentiating.join('|') + ")\\(");
        if (firstDiscard >= 0 && body.indexOf(derivative, body.indexOf(';', firstDiscard)) >= 0)
            faulty << name;
        if (firstDiscard >= 0)
            discarding << name;
        if (body.contains(derivative))
            differentiating << name;
    }
    return faulty;
}

} // namespace

class ShaderTest : public QObject {
    Q_OBJECT

private slots:
    void shaderNamesAreUnique()
    {
        QStringList names = listShaders("*");
        QCOMPARE_GT(names.size(), 50);
        QCOMPARE(names.removeDuplicates(), 0);
    }

    // GLSL leaves such a derivative undefined, but llvmpipe computes it anyway, so no image would show the fault.
    void noDerivativeFollowsDiscard()
    {
        QCOMPARE(findDerivativesAfterDiscard(
                     "void a() { discard; } float b() { return dFdx(x); } void main() { a(); b(); }"),
                 QStringList{"main"});
        for (const QString& name : listShaders("*.frag"))
            QVERIFY2(findDerivativesAfterDiscard(ShaderSource::assemble(name, {}).text).isEmpty(), qPrintable(name));
    }

    void oldShadersDrawSameImageAfterMigration()
    {
        const ShaderOverrides oldShaders{
            {"filter_pcf.glsl", R"(#include "map_tap.glsl"
                uniform int kernel;
                float litShare(MapPoint point) {
                    Receiver receiver = receiverAt(point);
                    float lit = 0.0;
                    for (int i = 0; i < 25; ++i)
                        lit += tap(receiver, vec2(i % 5 - 2, i / 5 - 2));
                    return lit / 25.0;
                })"},
            {"light.glsl", R"(flat in vec4 lightPlace;
                flat in vec3 directLight;
                vec3 towardsLight(vec3 point) { return normalize(lightPlace.xyz - point * lightPlace.w); }
                bool inBeam(vec3 point) { return true; })"},
            {"cutout.glsl", "in vec2 texCoord;\nuniform sampler2D materialTexture;\nvoid cutHoles() {}"}};

        RenderFixture fixture;
        SceneState state = makeSceneState(makeFloorScene({makeShapeObject("torus", 3, {0, 2, 0})}), "map",
                                          {"map.filter=pcf", "optimizer=false"});
        const Array2D<glm::u8vec4> expected = fixture.renderImage(state);
        for (const auto& [name, text] : oldShaders)
            state.shaders[migrateShaderName(name)] = migrateShaderText(name, text);
        QVERIFY(state.shaders.contains("alpha_test.glsl"));
        QCOMPARE(countDifferentPixels(fixture.renderImage(state), expected, 1), 0);
    }

    void migrationAliasesFunctionThatAnswerDefines()
    {
        QVERIFY(migrateShaderText("filter_nearest.glsl", "#include \"answer.glsl\"", {"litShare"})
                    .startsWith("#define litShare computeVisibility\n"));
    }
};

QTEST_GUILESS_MAIN(ShaderTest)
#include "ShaderTest.moc"
