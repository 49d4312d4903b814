#include "renderer/techniques/Techniques.h"

#include "renderer/gl/ShaderSource.h"
#include "renderer/io/BuiltInScenes.h"
#include "tests/analysis/ProbeFixture.h"

using namespace shadowlab;
using namespace shadowlab::test;

class MistakeTest : public QObject {
    Q_OBJECT

    /// Two pictures look alike unless this many pixels, one in 200, differ by this much.
    static constexpr int minPixelCount = defaultImageSize.x * defaultImageSize.y / 200, minDifference = 12;

    RenderFixture m_fixture;

    static SceneState soundState(const Mistake& mistake)
    {
        return mistake.makeState(builtInScene(mistake.scene).scene);
    }

    static SceneState withMistake(const QString& id, SceneState state)
    {
        state.settings.set(setting::mistake, id);
        return state;
    }

    static SceneState faultyState(const QString& id) { return withMistake(id, soundState(findMistake(id))); }

    static void addRowForEachMistake()
    {
        QTest::addColumn<QString>("id");
        for (const Mistake& mistake : getMistakes())
            QTest::newRow(qPrintable(mistake.id)) << mistake.id;
    }

    void verifyNoTwoAlike(const std::vector<SceneState>& states)
    {
        std::vector<Array2D<glm::u8vec4>> images;
        images.reserve(states.size());
        for (const SceneState& state : states)
            images.push_back(m_fixture.renderImage(state));
        const auto name = [&](std::size_t i) { return toText(states[i].settings.value(setting::mistake)); };
        QStringList alike;
        for (std::size_t i = 0; i < states.size(); ++i)
            for (std::size_t j = 0; j < i; ++j)
                if (countDifferentPixels(images[i], images[j], minDifference) < minPixelCount)
                    alike << name(j) + " and " + name(i);
        QVERIFY2(alike.isEmpty(), qPrintable(alike.join(", ")));
    }

private slots:
    void viewsOfAVarianceMapKeepTheirWrapMode()
    {
        int injected = 0;
        for (const Mistake& mistake : getMistakes()) {
            const FramePlan plan =
                buildFramePlan(makeSceneState(makeFloorScene({makeShapeObject("sphere", 1, {0, 1, 0})}), "map",
                                              {"map.filter=vsm", "mistake=" + mistake.id}));
            if (!plan.hasMistake || plan.findData<ShadowMap>()->filter != MapFilter::Vsm)
                continue;
            ++injected;
            Pass reader;
            plan.findData<ShadowMap>()->bindTexture(reader);
            inheritLookupMistake(reader, plan);
            QCOMPARE(reader.inputs[0].sampling.wrap, Wrap::WhiteBorder);
        }
        QCOMPARE_GT(injected, 0);
    }

    void allMistakesHaveDescriptions()
    {
        QVERIFY(getMistakes().size() >= 20);
        QSet<QString> titles;
        for (const Mistake& mistake : getMistakes()) {
            QVERIFY(setting::mistake.parse(mistake.id) == SettingValue(mistake.id));
            QVERIFY(mistake.symptom.endsWith('.') && mistake.cause.endsWith('.'));
            QVERIFY(!mistake.wrongLine.isEmpty() && mistake.wrongLine != mistake.correctedLine);
            titles << mistake.title;
        }
        QCOMPARE(std::size_t(titles.size()), getMistakes().size());
    }

    void eachMistakeChangesImage_data() { addRowForEachMistake(); }
    void eachMistakeChangesImage()
    {
        QFETCH(const QString, id);
        QVERIFY2(buildFramePlan(faultyState(id)).hasMistake,
                 "Its edit no longer finds the pass or the shader text to change.");
        const SceneState sound = soundState(findMistake(id));
        VERIFY_AT_MOST_WRONG(countMaskErrors(m_fixture, sound), 20);
        const Array2D<glm::u8vec4> faulty = m_fixture.renderImage(faultyState(id));
        QVERIFY(countDifferentPixels(m_fixture.renderImage(sound), faulty, minDifference) >= minPixelCount);
        // Whatever was drawn in between, so that one that depends on an earlier frame is repeatable.
        QCOMPARE(countDifferentPixels(m_fixture.renderImage(faultyState(id)), faulty), 0);
    }

    void galleryImagesAreDistinct()
    {
        std::vector<SceneState> states;
        for (const Mistake& mistake : getMistakes())
            states.push_back(faultyState(mistake.id));
        verifyNoTwoAlike(states);
    }

    void imagesAreDistinctWithinTechnique()
    {
        for (const char* technique : {"map", "volume"}) {
            const SceneState sound{builtInScene("teapot").scene, technique};
            std::vector<SceneState> states;
            for (const Mistake& mistake : getMistakes())
                if (mistake.technique == technique)
                    states.push_back(withMistake(mistake.id, sound));
            verifyNoTwoAlike(states);
        }
    }

    void ignoresMistakeOfOtherTechnique()
    {
        const SceneState sound = builtInScene("teapot"), other = withMistake("both-faces-increment", sound);
        QVERIFY(buildFramePlan(other).passes == buildFramePlan(sound).passes);
        QVERIFY(buildFramePlan(other).notes[0].contains("is ignored: its technique is shadow volumes"));
        QVERIFY(m_fixture.values(other, View::Stencil).cells == m_fixture.values(sound, View::Stencil).cells);
    }

    void userSettingOverridesAssumption()
    {
        SceneState state = withMistake("missing-caps", builtInScene("cube"));
        QVERIFY(buildFramePlan(state).notes[0].contains("with volume.method = zfail"));
        state.settings.set(findSetting("volume.method"), QString("zpass"));
        QVERIFY(!buildFramePlan(state).hasMistake && buildFramePlan(state).notes[0].contains("is ignored"));
    }

    void preservesShaderOverrides()
    {
        SceneState state = faultyState("no-divide");
        state.shaders["map_space.glsl"] = "// Mine.\n" + readShaderFile("map_space.glsl");
        const QString text = buildFramePlan(state).passes.back().shaderOverrides.at("map_space.glsl");
        QVERIFY(text.startsWith("// Mine.") && !text.contains("point.xy / point.w"));
    }

    void buffersShowInjectedBug()
    {
        const auto countsOf = [&](const QString& id) {
            return std::ranges::minmax(m_fixture.values(faultyState(id), View::Stencil).cells);
        };
        QCOMPARE(countsOf("both-faces-increment").max, 2.f);
        QCOMPARE(countsOf("saturating-counts").max, 1.f);
        QVERIFY(countsOf("no-stencil-bits").min == 0 && countsOf("no-stencil-bits").max == 0);

        const SceneState flipped = faultyState("map-upside-down");
        const auto stored = [&](const SceneState& state) {
            return std::ranges::count_if(m_fixture.values(state, View::Projected).cells,
                                         [](float at) { return at < 1; });
        };
        QVERIFY(std::abs(stored(flipped) - stored(withMistake("none", flipped))) > minPixelCount);
    }

    void rendersEveryViewAndStepInOtherScenes_data() { addRowForEachMistake(); }
    void rendersEveryViewAndStepInOtherScenes()
    {
        QFETCH(const QString, id);
        constexpr glm::ivec2 tiny{48, 32};
        std::vector<ViewRequest> requests;
        for (const View view : {View::Camera, View::Depth, View::Projected, View::Stencil, View::Error})
            requests.push_back({view, tiny});
        SceneState state = withMistake(id, {builtInScene("two-cubes").scene, findMistake(id).technique});
        state.scene.lights.push_back({.position = {-0.7f, 2.8f, 1.4f}});
        state.settings.set(setting::mapSize, 32);
        state.probe = glm::vec3(1, 0, 0);
        const int passes = int(buildFramePlan(state).passes.size());
        for (int steps = 0; steps <= passes; ++steps) {
            const Frame frame = m_fixture.renderer().render(withPassCursor(state, steps), requests,
                                                            {.section = true, .passReports = steps == passes});
            QVERIFY(frame.probe && frame.passReports.size() == std::size_t(steps == passes ? passes : 0));
        }
        state.scene.lights.clear();
        QVERIFY(!buildFramePlan(state).hasMistake);
    }

    void probeDiagnosesMistakeAndOffersFix_data() { addRowForEachMistake(); }
    void probeDiagnosesMistakeAndOffersFix()
    {
        QFETCH(const QString, id);
        const SceneState state = faultyState(id);
        const Array2D<float> mask = m_fixture.mask(state), right = m_fixture.mask(withMistake("none", state));
        SeededRandom random(1);
        const auto isWrong = [&](glm::ivec2 at) { return std::abs(mask[at] - right[at]) > 0.9f; };
        for (const glm::ivec2 cell : pickRandomCells(random, 6, isWrong) + tellingCells(random, mask, 6)) {
            const Probe probe = probeAt(m_fixture, state, cell);
            QCOMPARE(probe.surface, !std::isnan(mask[cell]));
            QVERIFY(!probe.surface || probe.visibility == mask[cell]);
            if (probe.find<VolumeProbe>())
                QCOMPARE(probe.find<VolumeProbe>()->crossings.empty()
                             ? 0
                             : probe.find<VolumeProbe>()->crossings.back().count,
                         probe.find<VolumeProbe>()->stencil);
            if (!probe.diagnosis || probe.diagnosis->name == "edge")
                continue;
            QCOMPARE(probe.diagnosis->name, "mistake");
            SceneState mended = state;
            probe.diagnosis->remedy->applyTo(mended);
            QVERIFY(mended == withMistake("none", state));
        }
    }

    void hiddenMistakeRendersSameAndIsNotNamed()
    {
        const Mistake& mistake = findMistake("no-stencil-bits");
        SceneState hidden = soundState(mistake);
        hidden.hiddenMistake = mistake.id;
        QCOMPARE(countDifferentPixels(m_fixture.renderImage(hidden), m_fixture.renderImage(faultyState(mistake.id))),
                 0);
        QCOMPARE(buildFramePlan(hidden).notes, buildFramePlan(soundState(mistake)).notes);

        const Probe probe = probeAt(m_fixture, hidden, projectPointToPixel(hidden.scene, {0.6f, 0, -0.4f}));
        QVERIFY(probe.diagnosis && probe.diagnosis->name == "quiz" && !probe.diagnosis->remedy);
        QVERIFY(!formatProbeReport(probe).contains(mistake.title));
        QCOMPARE(probeAt(m_fixture, faultyState(mistake.id), flipRow(probe.pixel, defaultImageSize)).diagnosis->name,
                 "mistake");
    }

    void causesStateOpenGlCorrectly()
    {
        QVERIFY(findMistake("no-bias-matrix").cause.startsWith("Normalized device coordinates run from −1 to 1"));
        QVERIFY(findMistake("no-model-matrix").cause.contains("never set is zero"));
    }
};

QTEST_GUILESS_MAIN(MistakeTest)
#include "MistakeTest.moc"
