#include "renderer/io/BuiltInScenes.h"
#include "renderer/scene/SceneOperations.h"
#include "renderer/techniques/shadow_map/ShadowMapSettings.h"
#include "tests/support/Scenes.h"
#include "widgets/core/Actions.h"

#include <QTest>

using namespace shadowlab;

namespace {

void editAtRandom(Session& session, test::SeededRandom& random)
{
    const Scene& scene = session.state().scene;
    if (random.below(4) == 0 && !scene.lights.empty())
        session.selection.select({Selection::Kind::Light, std::size_t(random.below(int(scene.lights.size())))});
    else if (!scene.objects.empty())
        session.selection.select({Selection::Kind::Object, std::size_t(random.below(int(scene.objects.size())))});
    const std::vector<std::function<void()>> edits{
        [&] { addObject(session, Object::ofShape("cube", 1).source); },
        [&] { addLight(session, Light::Type(random.below(3))); },
        [&] { duplicateSelected(session); },
        [&] { deleteSelected(session); },
        [&] { dropSelected(session); },
        [&] { turnModelUpright(session); },
        [&] { chooseTechnique(session.document, getTechniques()[random.below(5)].id); },
        [&] { changeSetting(session.document, setting::mapSize, 16 + random.below(999)); },
        [&] {
            session.document.beginGesture();
            for (int i = 0; i < 5; ++i)
                orbitLight(session.document, 0, {random.between(1, 9), 0});
            session.document.endGesture();
        }};
    edits[random.below(int(edits.size()))]();
}

} // namespace

class DocumentTest : public QObject {
    Q_OBJECT

private slots:
    void clearsOutOfRangeSelection()
    {
        Session session;
        session.document.replace(builtInScene("teapot"), {});
        session.selection.select({Selection::Kind::Light, 0});
        QCOMPARE(session.selection.current().kind, Selection::Kind::Light);
        session.selection.select({Selection::Kind::Light, 1});
        QCOMPARE(session.selection.current().kind, Selection::Kind::Nothing);
    }

    void undoAndRedoMatchHistory()
    {
        for (unsigned seed = 1; seed <= 40; ++seed) {
            test::SeededRandom random(seed);
            Session session;
            session.document.replace(builtInScene("two-cubes"), {DocumentSource::Kind::SceneFile, "a.json"});
            std::vector<SceneState> history{session.state()};
            std::size_t index = 0;
            for (int iteration = 0; iteration < 80; ++iteration) {
                if (const int choice = random.below(10); choice < 3) {
                    session.document.undoStack().undo();
                    index -= index > 0;
                } else if (choice < 5) {
                    session.document.undoStack().redo();
                    index += index + 1 < history.size();
                } else if (editAtRandom(session, random); session.state() != history[index]) {
                    history.resize(++index);
                    history.push_back(session.state());
                }
                QVERIFY2(session.state() == history[index],
                         qPrintable(QString("seed %1, turn %2").arg(seed).arg(iteration)));
                QCOMPARE(session.document.hasUnsavedWork(), index > 0);
            }
        }
    }

    void undoIsBoundedAndStoresOnlyChangedObjects()
    {
        SceneState state = builtInScene("teapot");
        state.scene.objects.assign(1000, Object::ofShape("cube", 1));
        Session session;
        session.document.replace(state, {});
        const auto countCopies = [&] { return state.scene.objects[0].source.mesh.use_count(); };
        const long initialCount = countCopies();
        for (int edit = 0; edit < Document::undoLimit + 10; ++edit)
            chooseTechnique(session.document, edit % 2 == 0 ? "volume" : "map");
        QCOMPARE(session.document.undoStack().count(), Document::undoLimit);
        QCOMPARE(countCopies(), initialCount);

        session.document.beginGesture();
        for (const std::size_t index : {501, 500, 501})
            session.document.edit("Move", EditKind::Content,
                                  [&](SceneState& edited) { ++edited.scene.objects[index].translate.x; });
        session.document.endGesture();
        QCOMPARE(countCopies(), initialCount + 4);
        const Scene moved = session.state().scene;
        session.document.undoStack().undo();
        QVERIFY(session.state().scene == state.scene);
        session.document.undoStack().redo();
        QVERIFY(session.state().scene == moved);
    }

    void undoPreservesCamera()
    {
        Session session;
        session.document.replace(builtInScene("cube"), {});
        addObject(session, Object::ofShape("sphere", 1).source);
        session.document.editWithoutUndo([](SceneState& state) { state.scene.camera.orbit({30, 0}); });
        const Camera moved = session.state().scene.camera;
        session.document.undoStack().undo();
        QCOMPARE(session.state().scene.objects.size(), session.document.initialState().scene.objects.size());
        QVERIFY(session.state().scene.camera == moved);
    }

    void experimentIsNotUnsavedWork()
    {
        Session session;
        session.document.replace(builtInScene("teapot"), {});
        changeSetting(session.document, setting::mapSize, 64);
        QVERIFY(!session.document.hasUnsavedWork());
        addLight(session, Light::Type::Spot);
        QVERIFY(session.document.hasUnsavedWork());
        session.document.markSaved("a.json");
        session.document.undoStack().undo();
        QVERIFY(session.document.hasUnsavedWork());
    }

    void orbitsLightAt45DegreesPerSecondAndResets()
    {
        Session session;
        session.document.replace(builtInScene("teapot"), {});
        session.document.advanceAnimation(2);
        QVERIFY(glm::distance(session.state().scene.lights[0].position, {80, 60, 80}) < 1e-3f);
        session.document.resetView();
        QVERIFY(glm::distance(session.state().scene.lights[0].position, {-80, 60, 80}) < 1e-3f);
    }

    void turnUprightPreservesBaseHeight()
    {
        Object lying = Object::ofShape("cube", 1);
        lying.scale = {1, 2, 5};
        lying.setBaseHeight(3);
        rotateUpright(lying);
        QVERIFY(glm::distance(lying.bounds(0).min, {-0.5f, 3, -1}) < 1e-4f);
        QVERIFY(glm::distance(lying.bounds(0).max, {0.5f, 8, 1}) < 1e-4f);
    }

    void flipReversesOpenMesh()
    {
        const MeshSource plane = Object::ofShape("plane", 1).source;
        QCOMPARE(flipped(plane).mesh->planes[0].y, -plane.mesh->planes[0].y);
        QVERIFY(!flipped(flipped(plane)).flipped);
    }
};

QTEST_GUILESS_MAIN(DocumentTest)
#include "DocumentTest.moc"
