#include "renderer/io/BuiltInScenes.h"
#include "tests/support/RenderFixture.h"

#include <QTest>
#include <epoxy/gl.h>

#include <dlfcn.h>
#include <pthread.h>

#include <atomic>
#include <thread>

using namespace shadowlab;
using namespace shadowlab::test;
using namespace std::chrono_literals;

namespace {

std::atomic<bool> stalling = false;
std::atomic<const pthread_cond_t*> stalledOn = nullptr;
std::atomic<int> stalls = 0, destroyedInUse = 0;

bool isDriverThread()
{
    std::array<char, 16> name{};
    pthread_getname_np(pthread_self(), name.data(), name.size());
    return std::string_view(name.data()).starts_with("llvmpipe-");
}

template <class Function>
Function* findSystemFunction(const char* name)
{
    // Where there are two versions, glibc before 2.36 would give the older.
    void* const newer = dlvsym(RTLD_NEXT, name, "GLIBC_2.3.2");
    return reinterpret_cast<Function*>(newer ? newer : dlsym(RTLD_NEXT, name));
}

} // namespace

// A thread of llvmpipe calls this between marking a fence as done and unlocking it. A busy machine may stop it there.
extern "C" [[gnu::visibility("default")]] int pthread_cond_broadcast(pthread_cond_t* condition) noexcept
{
    const int result = findSystemFunction<int(pthread_cond_t*)>("pthread_cond_broadcast")(condition);
    if (stalling && isDriverThread()) {
        ++stalls;
        stalledOn = condition;
        std::this_thread::sleep_for(10ms);
        stalledOn = nullptr;
    }
    return result;
}

extern "C" [[gnu::visibility("default")]] int pthread_cond_destroy(pthread_cond_t* condition) noexcept
{
    destroyedInUse += condition == stalledOn;
    return findSystemFunction<int(pthread_cond_t*)>("pthread_cond_destroy")(condition);
}

class DriverFenceTest : public QObject {
    Q_OBJECT

private slots:
    void fenceOutlivesSignallingThread()
    {
        RenderFixture fixture;
        fixture.frame(builtInScene("teapot"));
        if (!fixture.renderer().executor().driver().renderer.contains("llvmpipe") || QThread::idealThreadCount() == 1)
            QSKIP("Only llvmpipe's threads have this fault.");

        stalling = true;
        // Each flush makes a fence, and the driver frees those that it finds done. The pauses vary when it looks.
        for (int flush = 0; flush < 100; ++flush) {
            glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
            glFlush();
            std::this_thread::sleep_for(flush % 5 * 7ms);
        }
        glFinish();
        stalling = false;

        QCOMPARE_GT(stalls.load(), 0);
        QCOMPARE(destroyedInUse.load(), 0);
    }
};

QTEST_GUILESS_MAIN(DriverFenceTest)
#include "DriverFenceTest.moc"
