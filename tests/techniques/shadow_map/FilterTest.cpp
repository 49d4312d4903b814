#include "renderer/io/BuiltInScenes.h"
#include "tests/analysis/ProbeFixture.h"

using namespace shadowlab;
using namespace shadowlab::test;

class FilterTest : public QObject {
    Q_OBJECT

    RenderFixture m_fixture;

    /// How many pixels well inside the true shadow get a tenth of the light or more.
    int leakedLight(const SceneState& state)
    {
        Array2D<float> mask = m_fixture.mask(state);
        for (float& share : mask.cells)
            share = share > 0.1f ? 1 : 0;
        return countMaskErrors(mask,
                               traceReferenceVisibility(state.scene, defaultImageSize, ComparedSurfaces::PlanesOnly), 3)
            .wronglyLit;
    }

    std::vector<Probe> probesOnEdges(const SceneState& state)
    {
        SeededRandom random(1);
        const Array2D<float> mask = m_fixture.mask(state);
        const Array2D<Expected> floor =
            traceReferenceVisibility(state.scene, defaultImageSize, ComparedSurfaces::PlanesOnly);
        const auto isPartlyLit = [&](glm::ivec2 at) {
            return mask[at] > 0.1f && mask[at] < 0.9f && floor[at] != Expected::Unsure;
        };
        std::vector<Probe> probes;
        for (const glm::ivec2 cell : pickRandomCells(random, 4, isPartlyLit))
            probes.push_back(probeAt(m_fixture, state, cell));
        return probes;
    }

private slots:
    void everyFilterAgreesWithRays_data()
    {
        QTest::addColumn<QString>("scene");
        QTest::addColumn<QStringList>("settings");
        for (const QString filter : {"pcf", "poisson", "pcss", "vsm", "evsm"}) {
            const QStringList settings{"map.filter=" + filter, "map.size=512"};
            QTest::newRow(qPrintable(filter + " point")) << "kernel" << settings;
            QTest::newRow(qPrintable(filter + " sun")) << "bleeding" << settings;
            QTest::newRow(qPrintable(filter + " spot")) << "spot" << settings;
            QTest::newRow(qPrintable(filter + " cube"))
                << "kernel" << settings + QStringList{"map.cube=on", "map.size=1024", "map.kernel=3"};
            QTest::newRow(qPrintable(filter + " cascades")) << "bleeding" << settings + QStringList{"map.cascades=2"};
        }
        QTest::newRow("packed taps") << "kernel" << QStringList{"map.filter=pcf", "map.bits=packed", "map.linear=true"};
        QTest::newRow("linear moments") << "kernel" << QStringList{"map.filter=vsm", "map.linear=true", "map.kernel=4"};
    }
    void everyFilterAgreesWithRays()
    {
        QFETCH(QString, scene);
        QFETCH(QStringList, settings);
        VERIFY_AT_MOST_WRONG(countMaskErrors(m_fixture, makeSceneState(builtInScene(scene).scene, "map", settings)), 8);
    }

    void widerKernelWidensEdge()
    {
        for (const QString filter : {"pcf", "poisson", "vsm", "evsm"}) {
            const auto partlyLit = [&](const QString& kernel) {
                const SceneState state =
                    withSettings(builtInScene("bleeding"), {"map.filter=" + filter, "map.kernel=" + kernel});
                return std::ranges::count_if(m_fixture.mask(state).cells,
                                             [](float share) { return share > 0.1f && share < 0.9f; });
            };
            QCOMPARE_GT(partlyLit("15"), 2 * partlyLit("5"));
        }
    }

    void receiverPlaneBiasRemovesAcne()
    {
        Scene scene = builtInScene("kernel").scene;
        scene.objects.resize(1);
        for (const QString way : {"map.filter=pcf", "map.filter=poisson", "map.cube=on"}) {
            const SceneState state =
                makeSceneState(scene, "map", {"map.filter=pcf", "map.kernel=13", "map.size=256", way});
            const auto dimmed = [&](const SceneState& drawn) {
                return std::ranges::count_if(m_fixture.mask(drawn).cells, [](float share) { return share < 0.99f; });
            };
            QCOMPARE(dimmed(state), 0);
            QCOMPARE_GT(dimmed(withSettings(state, {"map.receiver_plane=false"})), 5000);
        }
    }

    void evsmRemovesLightBleeding()
    {
        const SceneState state = withSettings(builtInScene("bleeding"), {"map.bleed_cut=0"});
        const int bleeding = leakedLight(state);
        QCOMPARE_GT(bleeding, 20);
        QCOMPARE_LT(leakedLight(withSettings(state, {"map.bleed_cut=0.7"})), bleeding / 4);
        QCOMPARE(leakedLight(withSettings(state, {"map.filter=evsm"})), 0);
    }

    void blurIsSteppedAndCachedDuringCameraMotion()
    {
        SceneState state = withSettings(builtInScene("bleeding"), {"map.size=64"});
        QCOMPARE(collectPassIds(buildFramePlan(state).passes),
                 QString("depth-map moments blur-across blur-up compare").split(' '));
        const auto shown = [&](const QString& pass) {
            return m_fixture.values(withPassCursor(state, pass), View::Depth);
        };
        const Array2D<float> depths = shown("depth-map"), sharp = shown("moments"), across = shown("blur-across"),
                             both = shown("blur-up");
        for (glm::ivec2 at(3); at.y < 61; ++at.y) {
            for (at.x = 3; at.x < 61; ++at.x) {
                float row = 0, column = 0;
                for (int i = -3; i <= 3; ++i) {
                    row += depths[at + glm::ivec2(i, 0)] / 7;
                    column += across[at + glm::ivec2(0, i)] / 7;
                }
                QCOMPARE_LT(std::abs(sharp[at] - depths[at]) + std::abs(across[at] - row) + std::abs(both[at] - column),
                            1e-4f);
            }
        }
        m_fixture.frame(state);
        state.scene.camera.orbit({10, 0});
        QVERIFY(m_fixture.frame(state).reused.contains("blur-up"));
    }

    void probeTapsSumToVisibility()
    {
        for (const QString way :
             {"pcf map.kernel=5", "poisson map.taps=25", "pcss map.taps=25", "pcss map.taps=25 map.cube=on"}) {
            const std::vector<Probe> probes = probesOnEdges(
                withSettings(builtInScene("penumbra"), ("map.filter=" + way + " map.size=256").split(' ')));
            QCOMPARE(probes.size(), 4U);
            for (const Probe& probe : probes) {
                const FilterProbe& filter = *probe.find<ShadowMapProbe>()->filter;
                QCOMPARE(filter.taps.size(), 25U);
                float mean = 0;
                for (const FilterTap& tap : filter.taps)
                    mean += tap.lit / 25;
                QCOMPARE_LT(std::abs(mean - probe.visibility), 0.005f);
                QCOMPARE(filter.search.size(), way.startsWith("pcss") ? 26U : 0U);
                for (const FilterTap& tap : filter.search)
                    QCOMPARE(tap.lit > 0, tap.compared <= tap.stored);
            }
        }
    }

    void probeMomentsGiveChebyshevBound()
    {
        const std::vector<Probe> probes = probesOnEdges(withSettings(builtInScene("bleeding"), {"map.bleed_cut=0"}));
        QCOMPARE(probes.size(), 4U);
        for (const Probe& probe : probes) {
            const ChebyshevBound found = probe.find<ShadowMapProbe>()->filter->bounds.at(0);
            const double bound = found.variance() / (found.variance() + std::pow(found.depth - found.mean, 2));
            QCOMPARE_LT(std::abs(bound - probe.visibility), 0.01);
        }
    }

    void probeDiagnosesAndFixesFilterArtefacts()
    {
        SceneState bleeding = withSettings(builtInScene("bleeding"), {"map.bleed_cut=0"});
        bleeding.scene.objects[1].translate.y = 0.9;
        SceneState acne = withSettings(builtInScene("kernel"), {"map.receiver_plane=false", "map.kernel=13"});
        // Both faults are faint, and only under a light with a radius are shares judged.
        acne.scene.lights[0].radius = bleeding.scene.lights[0].radius = 0.001f;
        for (const auto& [state, name] : {std::pair(bleeding, "bleeding"), {acne, "acne"}}) {
            SeededRandom random(2);
            const Array2D<float> errors = m_fixture.values(state, View::Error);
            int named = 0;
            for (const glm::ivec2 cell :
                 pickRandomCells(random, 12, [&](glm::ivec2 at) { return std::abs(errors[at]) > 0; })) {
                const Probe probe = probeAt(m_fixture, state, cell);
                QVERIFY(probe.diagnosis);
                if (probe.diagnosis->name != name || ++named > 1)
                    continue;
                SceneState mended = state;
                probe.diagnosis->remedy->applyTo(mended);
                QVERIFY(!probeAt(m_fixture, mended, cell).diagnosis);
            }
            QCOMPARE_GT(named, 0);
        }
    }
};

QTEST_GUILESS_MAIN(FilterTest)
#include "FilterTest.moc"
