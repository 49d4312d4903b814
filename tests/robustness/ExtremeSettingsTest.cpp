// Every setting at both ends of its range, with every technique and view.

#include "renderer/core/InputError.h"
#include "renderer/techniques/Techniques.h"
#include "renderer/techniques/shadow_map/ShadowMapSettings.h"
#include "tests/robustness/RenderAllViews.h"
#include "tests/support/Checks.h"
#include "tests/support/Scenes.h"

using namespace shadowlab;
using namespace shadowlab::test;

namespace {

constexpr glm::ivec2 smallView(36, 24);

/// Choices have no order, so each of them is an end.
QStringList listLimitValues(const SettingInfo& setting)
{
    if (std::holds_alternative<bool>(setting.initial))
        return {toText(!std::get<bool>(setting.initial))};
    return setting.choices.isEmpty() ? QStringList{toText(setting.minimum), toText(setting.maximum)} : setting.choices;
}

SceneState makeCubeState(Light::Type type, const QString& technique)
{
    Scene scene = makeFloorScene({makeShapeObject("cube", 2, {0, 2, 0}, {0, 30, 0})});
    scene.lights = {{.type = type, .position = {-5, 8, 2}, .direction = {5, -8, -2}, .fov = 70}};
    return makeSceneState(scene, technique, {"map.size=32", "projector.planes=4"});
}

/// A technique meets its own settings under each kind of light, and with each filter that is needed to heed them.
std::vector<SceneState> listRelevantStates(const SettingInfo& setting, const Technique& technique)
{
    std::vector<SceneState> states{makeCubeState(Light::Type::Point, technique.id)};
    if (!std::ranges::contains(technique.settings, &setting))
        return states;
    for (const Light::Type type : {Light::Type::Directional, Light::Type::Spot})
        states.push_back(makeCubeState(type, technique.id));
    for (const QString& filter : setting::mapFilter.choices) {
        SceneState filtered = withSettings(states.front(), {"map.filter=" + filter});
        filtered.scene.lights[0].radius = filter == "pcss" ? 0.3f : 0;
        if (!setting.isRelevant(states.front().settings) && setting.isRelevant(filtered.settings))
            states.push_back(filtered);
    }
    return states;
}

} // namespace

class ExtremeSettingsTest : public QObject {
    Q_OBJECT

    RenderFixture m_fixture;

    /// Whatever becomes of the shadows, the scene is still seen. Only a mistake may spoil that.
    void verifyImage(const SceneState& state)
    {
        const Frame frame = drawEveryView(m_fixture, state, smallView);
        const QString context = QString("%1, light type %2, %3: ")
                                    .arg(state.technique)
                                    .arg(int(state.scene.lights[0].type))
                                    .arg(toText(state.settings.value(setting::mapFilter)));
        QVERIFY2(findFrameErrors(frame).isEmpty(), qPrintable(context + findFrameErrors(frame).join('\n')));
        if (frame.plan.hasMistake)
            return;
        const Array2D<Expected> truth = traceReferenceVisibility(state.scene, smallView);
        const std::vector<float>& mask = frame.findViewImage(View::Mask)->values.cells;
        int misplaced = 0;
        for (std::size_t i = 0; i < mask.size(); ++i)
            misplaced += (truth.cells[i] == Expected::Sky) == (mask[i] >= 0 && mask[i] <= 1);
        QVERIFY2(misplaced <= 2, qPrintable(context + QString("%1 pixels show the wrong thing").arg(misplaced)));
    }

public:
    static void initMain() { qputenv("QT_QPA_PLATFORM", "offscreen"); }

private slots:
    void rendersAtSettingLimits_data()
    {
        QTest::addColumn<QString>("assignment");
        for (const SettingInfo* setting : getAllSettings())
            for (const QString& end : listLimitValues(*setting))
                QTest::newRow(qPrintable(setting->key + '=' + end)) << setting->key + '=' + end;
    }
    void rendersAtSettingLimits()
    {
        QFETCH(QString, assignment);
        for (const Technique& technique : getTechniques())
            for (const SceneState& state : listRelevantStates(findSetting(assignment.section('=', 0, 0)), technique))
                verifyImage(withSettings(state, {assignment}));
    }

    void rendersWithAllSettingsAtLimits()
    {
        SeededRandom random(1);
        for (int turn = 0; turn < 60; ++turn) {
            SceneState state = makeCubeState(Light::Type(turn % 3), turn % 4 == 0 ? "projector" : "map");
            QStringList ends{"map.filter=" + setting::mapFilter.choices[turn % setting::mapFilter.choices.size()]};
            for (const SettingInfo* setting : getAllSettings())
                if (setting->minimum < setting->maximum && setting != &setting::mapSize)
                    ends << setting->key + '=' + listLimitValues(*setting)[random.below(2)];
            verifyImage(withSettings(state, ends));
            QVERIFY2(!QTest::currentTestFailed(), qPrintable(ends.join(' ')));
        }
    }

    void rejectsOutOfRangeValue()
    {
        for (const SettingInfo* setting : getAllSettings()) {
            for (const double beyond : {setting->minimum - 1, setting->maximum + 2, std::nan("")}) {
                try {
                    setting->parse(QString::number(beyond + 0.25));
                    QFAIL(qPrintable(setting->key));
                } catch (const InputError& error) {
                    QVERIFY(error.message().contains(setting->key));
                    QVERIFY(error.remedy.contains(setting->rangeText().section(',', 0, 0)));
                }
            }
        }
    }

    void rejectsOversizedMapAndRecovers()
    {
        const SceneState sound = withSettings(makeCubeState(Light::Type::Point, "map"), {"map.size=512"});
        const int limit = m_fixture.renderer().executor().driver().maxTextureSize;
        for (const Technique& technique : getTechniques()) {
            // The setting's range is within this driver's limit, so the test goes round the range.
            SceneState tooLarge = sound;
            tooLarge.technique = technique.id;
            tooLarge.settings.set(setting::mapSize, 4 * limit);
            try {
                drawEveryView(m_fixture, tooLarge, smallView);
                QFAIL(qPrintable(technique.id));
            } catch (const InputError& error) {
                QVERIFY2(error.cause.contains(QString::number(4 * limit)) &&
                             error.remedy.contains(QString::number(limit)),
                         qPrintable(error.message()));
            }
            VERIFY_AT_MOST_WRONG(countMaskErrors(m_fixture, sound), 3);
        }
    }
};

QTEST_MAIN(ExtremeSettingsTest)
#include "ExtremeSettingsTest.moc"
