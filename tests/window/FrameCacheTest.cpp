#include "widgets/core/FrameCache.h"

#include <QTest>

using namespace shadowlab;

namespace {

constexpr std::size_t bytesPerFrame = 100 * 100 * sizeof(float);

FrameRequest makeRequest(int pass)
{
    return {.state = {.pass = pass}};
}

Frame makeFrame(int pass)
{
    return {.state = makeRequest(pass).state, .images = {{.values = Array2D<float>({100, 100})}}};
}

void insertOnMiss(FrameCache& cache, const Frame& frame)
{
    if (!cache.lookUp({frame.state}))
        cache.insert({frame.state}, std::make_shared<const Frame>(frame));
}

} // namespace

class FrameCacheTest : public QObject {
    Q_OBJECT

private slots:
    void evictsLeastRecentlyUsedFrame()
    {
        FrameCache cache(3 * bytesPerFrame + 100);
        for (const int pass : {1, 2, 3, 1, 4})
            insertOnMiss(cache, makeFrame(pass));
        for (const int pass : {1, 3, 4})
            QVERIFY(cache.lookUp(makeRequest(pass)));
        QVERIFY(!cache.lookUp(makeRequest(2)));
    }

    void invalidatesOnAnyOtherChange()
    {
        for (const auto change : std::initializer_list<void (*)(FrameRequest&)>{
                 [](FrameRequest& request) { request.state.scene.time = 1; },
                 [](FrameRequest& request) { request.state.passFraction = 0.5; },
                 [](FrameRequest& request) { request.views.push_back({View::Depth, {8, 8}}); },
                 [](FrameRequest& request) { request.options.section = true; }}) {
            FrameCache cache;
            insertOnMiss(cache, makeFrame(1));
            insertOnMiss(cache, makeFrame(2));
            FrameRequest changed = makeRequest(1);
            change(changed);
            QVERIFY(!cache.lookUp(changed));
            // A frame that was in flight during the change.
            cache.insert(makeRequest(3), std::make_shared<const Frame>(makeFrame(3)));
            changed.state.pass = 3;
            QVERIFY(!cache.lookUp(changed));
        }
    }

    void ignoresFramesThatWillBeRefined()
    {
        FrameCache cache;
        Frame coarse = makeFrame(1), rough = makeFrame(2);
        coarse.usesLodCasters = rough.plan.needsRefinement = true;
        insertOnMiss(cache, coarse);
        insertOnMiss(cache, rough);
        QVERIFY(!cache.lookUp(makeRequest(1)) && !cache.lookUp(makeRequest(2)));
    }
};

QTEST_GUILESS_MAIN(FrameCacheTest)
#include "FrameCacheTest.moc"
