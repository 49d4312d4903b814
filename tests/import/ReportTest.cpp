#include "renderer/import/ModelReport.h"
#include "renderer/import/report/ExtrusionDistance.h"
#include "tests/import/Fixtures.h"

#include <QJsonArray>

using namespace shadowlab;

namespace {

Object makeShape(const QString& shape, double size, glm::dvec3 centre)
{
    Object object = Object::ofShape(shape, size);
    object.translate = centre;
    return object;
}

Object makeShadowModel(const QString& shape, double size, glm::dvec3 centre)
{
    Object object = makeShape(shape, size, centre);
    object.visible = false;
    return object;
}

RequiredExtrusion computeRequiredExtrusion(const Object& caster, const std::vector<Object>& receivers,
                                           glm::vec3 lightDirection)
{
    return ExtrusionEstimator({.objects = receivers}, lightDirection)
        .estimateExtrusion(caster.mesh(), caster.worldFromModel(caster.mesh(), 0))
        .value_or(RequiredExtrusion{-1, -1});
}

bool isNear(float length, double expected)
{
    if (std::abs(length - expected) > 0.02)
        qWarning("Actual length %g, expected %g", length, expected);
    return std::abs(length - expected) <= 0.02;
}

} // namespace

class ReportTest : public QObject {
    Q_OBJECT

private slots:
    void reportsClosedMeshStatistics()
    {
        const TestDirectory directory;
        const ModelReport report =
            inspectFile(directory.writeFile("a.obj", tetraVertices + "f 1 2 3\n" + tetraFaces.mid(8)));
        const QJsonObject json = report.toJson();
        QCOMPARE(json["triangles"], 4);
        QCOMPARE(json["bounds"]["max"].toArray(), QJsonArray({2, 3, 5}));
        QCOMPARE(json["parts"], 1);
        QCOMPARE(json["open_edges"], 0);
        QCOMPARE(json["winding"]["turned_triangles"], 1);
        QCOMPARE(json["techniques"].toObject().keys(),
                 QStringList({"map", "planar", "projector", "raytrace", "volume"}));
        VERIFY_CONTAINS(report.toText(), "2 wide, 3 high and 5 deep");
        VERIFY_CONTAINS(report.toText(), "every part is closed");
    }

    void countsOpenAndNonManifoldEdges()
    {
        const QJsonObject json =
            buildModelReport(*TestDirectory().importFile("a.obj", tetraObj + "v 1 -1 -1\nf 1 2 5\n")).toJson();
        QCOMPARE(json["open_edges"], 2);
        QCOMPARE(json["non_manifold_edges"], 1);
        VERIFY_CONTAINS(json["techniques"]["volume"].toString(), "double fill");
    }

    void sceneTotalsExcludeInvisibleObjects()
    {
        Object sky = makeShape("cube", 1000, {0, 0, 0});
        sky.backdrop = true;
        const Scene scene{.objects = {makeShape("cube", 2, {0, 0, 0}), makeShape("cube", 2, {9, 0, 0}), sky,
                                      makeShadowModel("cube", 2, {50, 0, 0})}};
        const QJsonObject json = buildModelReport(scene).toJson();
        QCOMPARE(json["triangles"].toInteger(), 3 * qint64(sky.mesh().triangleCount()));
        QCOMPARE(json["bounds"]["max"].toArray(), QJsonArray({10, 1, 1}));
        QCOMPARE(json["shadow_models"].toArray().size(), 1);
    }

    void extrusionReachesLastReceiver()
    {
        const Object cube = makeShadowModel("cube", 2, {0, 5, 0}), ground = makeShape("plane", 100, {0, 0, 0});
        QVERIFY(isNear(computeRequiredExtrusion(cube, {ground}, {4, -3, 0}).forZPass, 10));
        // An intermediate receiver, a lower receiver outside the shadow and the ground's thickness have no effect.
        QVERIFY(isNear(computeRequiredExtrusion(cube, {ground, makeShape("plane", 30, {0, 3, 0})}, {4, -3, 0}).forZPass,
                       10));
        QVERIFY(isNear(
            computeRequiredExtrusion(cube, {ground, makeShape("plane", 9, {200, -90, 0})}, {4, -3, 0}).forZPass, 10));
        QVERIFY(isNear(computeRequiredExtrusion(cube, {makeShape("cube", 100, {0, -50, 0})}, {4, -3, 0}).forZPass, 10));
    }

    void extrusionIncludesReceiversBetweenVertices()
    {
        // The far edge projects to x = 9, z in [-1, 1]. A lower receiver lies under its midpoint but not its endpoints.
        const std::vector ground{makeShape("plane", 40, {0, 0, 20.2}), makeShape("plane", 40, {0, 0, -20.2}),
                                 makeShape("plane", 0.6, {13, -3, 0}), makeShape("plane", 1, {90, -3, 0})};
        QVERIFY(
            isNear(computeRequiredExtrusion(makeShadowModel("cube", 2, {0, 5, 0}), ground, {4, -3, 0}).forZPass, 15));
    }

    void extrusionWithoutReceiverReachesSceneMinimum()
    {
        const std::vector receivers{makeShape("plane", 4, {0, 0, 0}), makeShape("plane", 4, {-50, -6, 0})};
        QVERIFY(isNear(computeRequiredExtrusion(makeShadowModel("cube", 2, {0, 5, 0}), receivers, {4, -3, 0}).forZPass,
                       20));
        QCOMPARE(computeRequiredExtrusion(makeShadowModel("cube", 2, {0, 5, 0}), receivers, {1, 0, 0}).forZPass, -1.f);
    }

    void zPassExtrusionUsesOnlySilhouetteEdges()
    {
        const RequiredExtrusion required = computeRequiredExtrusion(makeShadowModel("sphere", 0.2, {0, 5, 0}),
                                                                    {makeShape("plane", 9, {0, 0, 0})}, {0, -1, 0});
        QVERIFY(isNear(required.forZPass, 5));
        QVERIFY(isNear(required.forZFail, 5.1));
    }

    void validatesShadowModels()
    {
        Object cube = makeShadowModel("cube", 2, {0, 5, 0}), pillar = makeShadowModel("pillar", 2, {0, 1, 9});
        cube.extrusion = 9.9f;
        const ModelReport report =
            buildModelReport(Scene{.lights = {{.type = Light::Type::Directional, .direction = {4, -3, 0}}},
                                   .objects = {makeShape("plane", 100, {0, 0, 0}), cube, pillar}});
        VERIFY_CONTAINS(report.toText(), "\n  extrude=10.0\n");
        const QString warnings = report.toJson()["warnings"].toVariant().toStringList().join('\n');
        VERIFY_CONTAINS(warnings, "cube is extruded 9.9 m, which leaves an echo");
        VERIFY_CONTAINS(warnings, "pillar is not closed");
    }
};

IMPORT_TEST_MAIN(ReportTest)
#include "ReportTest.moc"
