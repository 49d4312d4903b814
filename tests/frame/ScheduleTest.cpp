#include "renderer/frame/Schedule.h"
#include "renderer/io/BuiltInScenes.h"
#include "tests/support/RenderFixture.h"
#include "tests/support/Scenes.h"

#include <QTest>

using namespace shadowlab;
using namespace shadowlab::test;

class ScheduleTest : public QObject {
    Q_OBJECT

    Passes m_volume = buildFramePlan(builtInScene("cube")).passes;

    /// A pass that only clears has no id, and is left out.
    static QString idsRun(const Passes& passes, const PassCursor& cursor)
    {
        return collectPassIds(schedulePasses(passes, getStepCount(passes, cursor))).join(' ').simplified();
    }

private slots:
    void resolvesCursorByCountOrId()
    {
        QCOMPARE(getStepCount(m_volume, 3), 3U);
        QCOMPARE(getStepCount(m_volume, 99), m_volume.size());
        QCOMPARE(getStepCount(m_volume, "facing"), 2U);
        QVERIFY(!getStepCount(m_volume, {}) && !getStepCount(m_volume, "depth-map"));
    }

    void runsIllustrationOnlyAtItsStep()
    {
        QCOMPARE(idsRun(m_volume, "silhouette"), "ambient silhouette");
        QCOMPARE(idsRun(m_volume, "light"), "ambient front-faces back-faces light");
    }

    void clearsAllBuffersAtStepZero()
    {
        const Passes run = schedulePasses(buildFramePlan(builtInScene("teapot")).passes, 0);
        QCOMPARE(run.size(), 2U);
        for (const Pass& pass : run)
            QVERIFY(pass.draws.empty() && pass.clear.depth);
    }

    void accumulatesGroupUpToCurrentStep()
    {
        const Passes passes =
            buildFramePlan(withSettings(builtInScene("projector"), {"projector.planes=2", "projector.packed=true"}))
                .passes;
        QCOMPARE(idsRun(passes, "plane-1"), "depth-map pack ambient slide plane-1 haze");
        QCOMPARE(idsRun(passes, "haze"), "depth-map pack ambient slide plane-1 plane-2 haze");
        QCOMPARE(idsRun(buildFramePlan(builtInScene("lamp")).passes, 1), "depth-map-plus-x");
    }
};

QTEST_GUILESS_MAIN(ScheduleTest)
#include "ScheduleTest.moc"
