// Scenes that invite a division by zero, with every technique and view.

#include "renderer/techniques/Techniques.h"
#include "tests/robustness/RenderAllViews.h"
#include "tests/support/Checks.h"
#include "tests/support/Scenes.h"

using namespace shadowlab;
using namespace shadowlab::test;

namespace {

constexpr glm::ivec2 judgedView(96, 64);

struct Degenerate {
    QString name;
    Scene scene;
    glm::ivec2 size = judgedView;
};

/// The cube's top is at a height of 3.
Scene cubeAndBlock()
{
    return makeFloorScene({makeShapeObject("cube", 2, {0, 2, 0}), makeShapeObject("cube", 1, {2.5, 1, 1}, {0, 30, 0})});
}

Scene changed(const std::function<void(Scene&)>& change)
{
    Scene scene = cubeAndBlock();
    change(scene);
    return scene;
}

std::vector<Degenerate> degenerateShapes()
{
    const auto scaled = [](glm::dvec3 scale) { return changed([=](Scene& scene) { scene.objects[1].scale = scale; }); };
    const auto alone = [](double size) {
        return changed([=](Scene& s) { s.objects = {makeShapeObject("cube", size, {})}; });
    };
    return {{"no objects", changed([](Scene& scene) { scene.objects.clear(); })},
            {"nothing visible", changed([](Scene& scene) {
                 for (Object& object : scene.objects)
                     object.visible = false;
             })},
            {"scale 0", scaled({0, 0, 0})},
            {"scale 0 in y", scaled({1, 0, 1})},
            {"scale 0 in x and z", scaled({0, 1, 0})},
            {"floor of size 0", changed([](Scene& scene) { scene.objects[0].size = 0; })},
            {"only a point", alone(0)},
            {"only a speck", alone(1e-6)},
            {"only a vast room", alone(1e6)},
            {"size 1e-6", makeScaledScene(cubeAndBlock(), 1e-6)},
            {"size 1e6", makeScaledScene(cubeAndBlock(), 1e6)},
            {"camera looks straight down", changed([](Scene& scene) { scene.camera = {.position = {0, 12, 0}}; })},
            {"view 1x1", cubeAndBlock(), {1, 1}},
            {"view 1x200", cubeAndBlock(), {1, 200}},
            {"view 200x1", cubeAndBlock(), {200, 1}}};
}

std::vector<Degenerate> degenerateScenes()
{
    using enum Light::Type;
    std::vector<Degenerate> all{{"no lights", changed([](Scene& scene) { scene.lights.clear(); })},
                                {"nothing at all", Scene()}};
    for (Degenerate shape : degenerateShapes()) {
        all.push_back(shape);
        shape.name += ", sun";
        shape.scene.lights = {{.type = Directional, .direction = {5, -8, -2}}};
        all.push_back(shape);
    }
    const auto addLit = [&](const QString& name, const Light& light) {
        all.push_back({name, changed([&](Scene& scene) { scene.lights = {light}; })});
    };
    for (const auto& [place, position] : {std::pair<QString, glm::vec3>("in the middle of a mesh", {0, 2, 0}),
                                          {"on top of a mesh", {0.25f, 3, 0.5f}},
                                          {"on the underside of a mesh", {0.25f, 1, 0.5f}},
                                          {"on a corner", {1, 3, 1}},
                                          {"on the floor", {-3, 0, 2}},
                                          {"at the eye", cubeAndBlock().camera.position},
                                          {"straight overhead", {0, 9, 0}},
                                          {"under the ground", {0, -3, 0}}}) {
        addLit("lamp " + place, {.position = position});
        addLit("spot " + place, {.type = Spot, .position = position, .fov = 90});
    }
    for (const auto& [way, direction] : {std::pair<QString, glm::vec3>("straight overhead", {0, -1, 0}),
                                         {"on the horizon", {0, 0, -1}},
                                         {"behind the eye", {0, -5.5f, -8}},
                                         {"under the ground", {0, 1, 0}}})
        addLit("sun " + way, {.type = Directional, .direction = direction});
    return all;
}

} // namespace

Q_DECLARE_METATYPE(Degenerate)

class DegenerateScenesTest : public QObject {
    Q_OBJECT

    RenderFixture m_fixture;

    void verifyAgainstRays(const Frame& frame, glm::ivec2 size)
    {
        const Scene& scene = frame.state.scene;
        const Array2D<float>& mask = frame.findViewImage(View::Mask)->values;
        if (scene.lights.empty()) {
            QVERIFY(std::ranges::none_of(mask.cells, [](float share) { return share > 0; }));
            return;
        }
        const QString& technique = frame.state.technique;
        const Errors errors =
            countMaskErrors(mask, traceReferenceVisibility(scene, size,
                                                           technique == "planar" ? ComparedSurfaces::PlanesOnly
                                                                                 : ComparedSurfaces::Everything));
        // A projector makes a beam of any other light, so it may leave dark what rays find lit.
        const bool hasOwnBeam = technique == "projector" && scene.lights[0].type != Light::Type::Spot;
        const int wrong = hasOwnBeam ? errors.wronglyLit : errors.wrong();
        QVERIFY2(wrong <= (errors.lit + errors.dark) / 500, errors.text());
    }

public:
    static void initMain() { qputenv("QT_QPA_PLATFORM", "offscreen"); }

private slots:
    void rendersEveryView_data()
    {
        QTest::addColumn<Degenerate>("degenerate");
        QTest::addColumn<QString>("technique");
        for (const Degenerate& degenerate : degenerateScenes())
            for (const Technique& technique : getTechniques())
                QTest::newRow(qPrintable(degenerate.name + ": " + technique.id)) << degenerate << technique.id;
    }
    void rendersEveryView()
    {
        QFETCH(Degenerate, degenerate);
        QFETCH(QString, technique);
        const SceneState state = makeSceneState(degenerate.scene, technique, {"map.size=256", "projector.planes=4"});
        const Frame frame = drawEveryView(m_fixture, state, degenerate.size, {.passReports = true});
        QVERIFY2(findFrameErrors(frame).isEmpty(), qPrintable(findFrameErrors(frame).join('\n')));
        QCOMPARE(frame.passReports.size(), frame.plan.passes.size());
        verifyAgainstRays(frame, degenerate.size);
    }
};

QTEST_MAIN(DegenerateScenesTest)
#include "DegenerateScenesTest.moc"
