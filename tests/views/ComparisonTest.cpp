#include "renderer/core/InputError.h"
#include "renderer/techniques/Techniques.h"
#include "renderer/views/Figure.h"
#include "renderer/views/SweepPlot.h"
#include "tests/analysis/ProbeFixture.h"

#include <QFont>
#include <QSemaphore>
#include <QXmlStreamReader>

using namespace shadowlab;
using namespace shadowlab::test;

class ComparisonTest : public QObject {
    Q_OBJECT

    Scene m_scene =
        makeFloorScene({makeShapeObject("sphere", 3, {0, 1.5, 0}), makeShapeObject("cube", 1.5, {-3, 0.751, 1})});

    static Variant variantOf(const SceneState& state) { return {state.technique, state.settings}; }

public:
    static void initMain() { qputenv("QT_QPA_PLATFORM", "offscreen"); }

private slots:
    void errorWithoutShadowsEqualsShadowArea()
    {
        // From straight above, a sun at 45° puts a 2 × 2 sheet's shadow beside it, and the picture is 12 units high.
        Scene scene = makeFloorScene({makeShapeObject("plane", 2, {-2, 3, 0})});
        scene.objects[1].casts = true;
        scene.lights = {{.type = Light::Type::Directional, .direction = {1, -1, 0}}};
        scene.camera = {.position = {0, 6, 0}, .fov = 90};
        RenderFixture fixture;
        const Frame frame = fixture.frame(makeSceneState(scene, "map", {"shadows=false"}), View::Error, {240, 240});
        const ErrorCounts counts = *frame.images[0].error;
        QVERIFY(counts.dark == 40 * 40 && counts.wronglyLit == 40 * 40 && counts.wronglyDark == 0);
        const Array2D<Rgba> pixels = fixture.renderer().executor().read(*frame.images[0].texture);
        QCOMPARE(std::ranges::count(pixels.cells, wronglyLitColor), 40 * 40);
        QCOMPARE(frame.images[0].legend.swatches[0].label, "1,600 wrongly lit");
    }

    void variantsMatchSeparateRenders()
    {
        RenderFixture fixture;
        // The maps have one size and different contents, so that each could overwrite the other.
        const std::vector states{makeSceneState(m_scene, "map", {"map.size=64", "map.slope_bias=0", "map.bias=0"}),
                                 makeSceneState(m_scene, "map", {"map.size=64"}), makeSceneState(m_scene, "volume"),
                                 makeSceneState(m_scene, "raytrace")};
        RenderOptions extras;
        std::ranges::transform(states, std::back_inserter(extras.variants), variantOf);
        const Frame frame = fixture.renderer().render(states[1], {{View::Camera, defaultImageSize}}, extras);
        QCOMPARE(frame.variants[2].passes, 4U);
        QCOMPARE_LT(frame.variants[3].error->errorFraction(), 0.002);

        // Only the one that changes is drawn again.
        extras.variants[0] = variantOf(makeSceneState(m_scene, "planar"));
        const Frame next = fixture.renderer().render(states[1], {{View::Camera, defaultImageSize}}, extras);
        QVERIFY(next.variants[0].image.texture != frame.variants[0].image.texture);
        QVERIFY(next.variants[1].image.texture == frame.variants[1].image.texture);

        for (std::size_t i = 0; i < states.size(); ++i) {
            const VariantResult& result = frame.variants[i];
            QCOMPARE(countDifferentPixels(fixture.renderer().executor().read(*result.image.texture),
                                          fixture.renderImage(states[i]), 1),
                     0);
            QVERIFY(result.error == fixture.frame(states[i], View::Error).images[0].error);
        }
    }

    void backgroundTraceReportsNewestScene()
    {
        const SceneState state = makeSceneState(m_scene, "map", {"map.size=64"});
        const ErrorCounts expected = *RenderFixture().frame(state, View::Error).images[0].error;

        // While the tracer's thread is held in the callback, no later trace can finish.
        QSemaphore traced, resume;
        RenderFixture fixture;
        const QSemaphoreReleaser releaseAtEnd(resume, 1000);
        fixture.renderer().traceInBackground([&] {
            traced.release();
            resume.acquire();
        });
        fixture.frame(state, View::Error, {8, 8});
        QVERIFY(traced.tryAcquire(1, 60'000));
        fixture.frame(makeSceneState(cubeAtNoon(), "map"), View::Error);
        const ViewImage waiting = fixture.frame(state, View::Error).images[0];
        QVERIFY(!waiting.error && !waiting.status.isEmpty());

        resume.release(1000);
        QVERIFY(traced.tryAcquire(1, 60'000));
        QVERIFY(fixture.frame(state, View::Error).images[0].error == expected);
        QCOMPARE(traced.available(), 0);
    }

    void biasSweepTradesAcneForPeterPanning()
    {
        RenderFixture fixture;
        const SceneState state = makeSceneState(m_scene, "map", {"map.size=256", "map.slope_bias=0"});
        ParameterSweep sweep = ParameterSweep::fromSetting(setting::mapBias, 7);
        while (sweep.getNextValue())
            QVERIFY(fixture.renderer().advance(sweep, state, defaultImageSize));
        for (std::size_t i = 1; i < sweep.samples.size(); ++i) {
            QCOMPARE_LE(sweep.samples[i].error.wronglyDark, sweep.samples[i - 1].error.wronglyDark);
            QCOMPARE_GE(sweep.samples[i].error.wronglyLit, sweep.samples[i - 1].error.wronglyLit);
        }
        const ErrorCounts first = sweep.samples.front().error, last = sweep.samples.back().error;
        QVERIFY(first.wronglyDark > 10 * last.wronglyDark && last.wronglyLit > 10 * first.wronglyLit);
        QVERIFY(last == fixture.frame(withSettings(state, {"map.bias=200"}), View::Error).images[0].error);

        const QList<QByteArray> rows = sweep.toCsv().trimmed().split('\n');
        QCOMPARE(rows.size(), 8);
        QVERIFY(rows[7].startsWith(QString("200,%1,%2,").arg(last.wronglyLit).arg(last.wronglyDark).toUtf8()));
        QXmlStreamReader svg(renderFigureToSvg(
            [&](QPainter& painter, const QRectF& area) { paintSweep(painter, area, sweep, 1); }, {800, 500}));
        int squares = 0;
        while (!svg.atEnd())
            squares += svg.readNext() == QXmlStreamReader::StartElement && svg.name() == u"rect";
        QVERIFY(!svg.hasError() && squares >= 7);
    }

    void sweepsEveryNumericSettingWithinRange()
    {
        const QRectF area(0, 0, 600, 300);
        for (const SettingInfo* setting : getAllSettings()) {
            if (!ParameterSweep::isNumeric(*setting)) {
                QVERIFY_THROWS_EXCEPTION(InputError, ParameterSweep::fromSetting(*setting));
                continue;
            }
            const ParameterSweep sweep = ParameterSweep::fromSetting(*setting);
            QVERIFY(toSettingNumber(sweep.values.front()) == setting->minimum &&
                    toSettingNumber(sweep.values.back()) == setting->maximum);
            std::vector<double> clicked;
            clicked.reserve(600);
            for (int x = 0; x < 600; ++x)
                clicked.push_back(toSettingNumber(sweepValueAt(area, {}, sweep, QPointF(x, 100))));
            QVERIFY(std::ranges::is_sorted(clicked) && clicked.front() == setting->minimum &&
                    clicked.back() == setting->maximum);
            for (const SettingValue& value : sweep.values)
                QVERIFY(std::ranges::binary_search(clicked, toSettingNumber(value)));
        }
    }
};

QTEST_MAIN(ComparisonTest)
#include "ComparisonTest.moc"
