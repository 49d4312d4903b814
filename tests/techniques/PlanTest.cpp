// The lists of passes, with no OpenGL context.

#include "renderer/gl/ShaderSource.h"
#include "renderer/io/BuiltInScenes.h"
#include "renderer/techniques/Techniques.h"
#include "renderer/techniques/planar/PlanarProjectionMatrix.h"
#include "tests/support/Checks.h"
#include "tests/support/Scenes.h"

#include <QFile>

using namespace shadowlab;
using namespace shadowlab::test;

namespace {

const Pass& passWithId(const FramePlan& plan, const QString& id)
{
    return plan.passes.at(collectPassIds(plan.passes).indexOf(id));
}

} // namespace

class PlanTest : public QObject {
    Q_OBJECT

private slots:
    void passOrderMatchesAlgorithm_data()
    {
        QTest::addColumn<QString>("scene");
        QTest::addColumn<QString>("technique");
        QTest::addColumn<QStringList>("settings");
        QTest::addColumn<QString>("ids");
        const auto row = [](const QString& scene, const QString& technique, const QStringList& settings,
                            const QString& ids) {
            QTest::newRow(qPrintable((QStringList{scene, technique} + settings).join(' ')))
                << scene << technique << settings << ids;
        };
        const QString building = "facing silhouette sides caps ";
        row("cube", "map", {}, "depth-map compare");
        row("cube", "map", {"shadows=false"}, "lit");
        row("lamp", "map", {},
            "depth-map-plus-x depth-map-minus-x depth-map-plus-y depth-map-minus-y depth-map-plus-z "
            "depth-map-minus-z compare");
        row("lamp", "map", {"map.cube=off"}, "depth-map compare");
        row("cube", "volume", {}, "ambient " + building + "front-faces back-faces light");
        row("cube", "volume", {"volume.method=zfail"}, "ambient " + building + "back-faces front-faces light");
        row("cube", "volume", {"volume.simple=true", "volume.show=wireframe"},
            "lit " + building + "front-faces back-faces darken show");
        row("room", "planar", {}, "lit mark squash mark-2 squash-2 mark-3 squash-3");
        row("cube", "planar", {"planar.trim=false", "open_edges=true"}, "lit squash open-edges");
        row("projector", "projector", {"projector.planes=2"},
            "depth-map ambient slide-tag slide plane-1-tag plane-1 plane-2-tag plane-2 haze");
        row("projector", "projector", {"projector.planes=2", "projector.packed=true"},
            "depth-map pack ambient slide plane-1 plane-2 haze");
        row("projector", "projector", {"projector.planes=0"}, "depth-map ambient slide-tag slide");
        row("cube", "raytrace", {}, "trace shade");
    }
    void passOrderMatchesAlgorithm()
    {
        QFETCH(QString, scene);
        QFETCH(QString, technique);
        QFETCH(QStringList, settings);
        QFETCH(QString, ids);
        QCOMPARE(collectPassIds(buildFramePlan(makeSceneState(builtInScene(scene).scene, technique, settings)).passes)
                     .join(' '),
                 ids);
    }

    void pseudocodeHasLineForEachPass_data() { passOrderMatchesAlgorithm_data(); }
    void pseudocodeHasLineForEachPass()
    {
        QFETCH(QString, scene);
        QFETCH(QString, technique);
        QFETCH(QStringList, settings);
        const FramePlan plan = buildFramePlan(makeSceneState(builtInScene(scene).scene, technique, settings));
        const Pseudocode lines = findTechnique(technique).buildPseudocode(plan);
        QVERIFY(lines.size() >= 5 && lines.size() <= 10);
        for (std::size_t index = 0; index < plan.passes.size() && !settings.contains("shadows=false"); ++index) {
            const auto executesPass = [&](const PseudocodeLine& line) { return line.isExecutedBy(plan.passes, index); };
            QCOMPARE(std::ranges::any_of(lines, executesPass), plan.passes[index].role != PassRole::Other);
        }
    }

    void passesHaveUniqueIdsAndDescriptions()
    {
        for (const BuiltInScene& scene : builtInScenes()) {
            for (const Technique& technique : getTechniques()) {
                const FramePlan plan = buildFramePlan(makeSceneState(builtInScene(scene.id).scene, technique.id));
                QCOMPARE(collectPassIds(plan.passes).removeDuplicates(), 0);
                for (const Pass& pass : plan.passes) {
                    QVERIFY2(!pass.title.isEmpty() && pass.explanation.endsWith('.'), qPrintable(pass.id));
                    for (const QString& shader : pass.getShaderFiles())
                        QVERIFY2(isBuiltInShader(shader), qPrintable(shader));
                }
            }
        }
    }

    void zPassCountsWhereTheDepthTestPasses()
    {
        const FramePlan plan = buildFramePlan(builtInScene("cube"));
        const PipelineState front = passWithId(plan, "front-faces").state, back = passWithId(plan, "back-faces").state;
        QVERIFY(front.cull == Face::Back && back.cull == Face::Front && !front.colorWrite && !front.depthWrite);
        QVERIFY(front.stencil->ops == StencilOps{.onDepthPass = StencilOp::IncrementWrap});
        QVERIFY(back.stencil->ops == StencilOps{.onDepthPass = StencilOp::DecrementWrap});
        // A cube that shows the light two faces has a silhouette of six edges.
        QCOMPARE(passWithId(plan, "front-faces").triangleCount(), 12U);
    }

    void openMeshExtrudesBoundaryAndFoldEdges()
    {
        // An open tube has two rims of four edges, and two more edges where it turns from the light.
        const FramePlan plan =
            buildFramePlan(makeSceneState(makeFloorScene({makeShapeObject("pillar", 1, {0, 1, 0})}), "volume"));
        QVERIFY(passWithId(plan, "silhouette").explanation.startsWith("10 edges"));
        // Those two are extruded twice, once for each wall that meets there.
        QCOMPARE(passWithId(plan, "sides").triangleCount(), 2U * 12);
        QCOMPARE(passWithId(plan, "front-faces").triangleCount(), 2U * 12);
    }

    void zFailAddsBothCapsAndDoesNotClip()
    {
        const FramePlan plan = buildFramePlan(withSettings(builtInScene("cube"), {"volume.method=zfail"}));
        const Pass& back = passWithId(plan, "back-faces");
        QVERIFY(back.state.depthClamp);
        QVERIFY(back.state.stencil->ops == StencilOps{.onDepthFail = StencilOp::IncrementWrap});
        QCOMPARE(back.triangleCount(), 12U + 4 + 4);
    }

    void autoMethodReportsReason()
    {
        QVERIFY(buildFramePlan(builtInScene("cube")).notes[0].startsWith("Z-pass"));
        const QString note = buildFramePlan(builtInScene("inside-shadow")).notes[0];
        QVERIFY(note.startsWith("Z-fail") && note.contains("roof"));
    }

    void planarMatrixProjectsAlongLightRay()
    {
        const glm::vec4 floor(0, 1, 0, 0);
        QCOMPARE_LT(glm::distance(projectPoint(makePlanarShadowMatrix(floor, {0, 4, 0, 1}), {1, 2, -1}), {2, 0, -2}),
                    1e-6f);
        QCOMPARE_LT(glm::distance(projectPoint(makePlanarShadowMatrix(floor, {1, 1, 0, 0}), {1, 2, -1}), {-1, 0, -1}),
                    1e-6f);
    }

    void planarReadoutsShowPlaneEquations()
    {
        const FramePlan plan = buildFramePlan(builtInScene("room"));
        QCOMPARE(plan.readouts.size(), 3U);
        QCOMPARE(plan.readouts[1].title, "The back wall: 0 x + 0 y + 1 z + 3.5 = 0");
    }

    void fittedFrustumContainsCaster()
    {
        const SceneState state = builtInScene("teapot");
        const glm::mat4 textureFromWorld = buildFramePlan(state).findData<ShadowMap>()->textureFromWorld();
        const Object& teapot = state.scene.objects[1];
        Bounds used;
        for (const glm::vec3 point : teapot.mesh().topology.points)
            used.add(projectPoint(textureFromWorld * teapot.worldFromModel(teapot.mesh(), 0), point));
        const Bounds whole{glm::vec3(0), glm::vec3(1)};
        QVERIFY(whole.contains(used.min) && whole.contains(used.max));
        QVERIFY(used.size().x > 0.75f && used.size().y > 0.75f);
    }
};

QTEST_GUILESS_MAIN(PlanTest)
#include "PlanTest.moc"
