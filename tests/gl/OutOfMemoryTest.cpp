#include "renderer/core/InputError.h"
#include "renderer/scene/ProceduralTextures.h"
#include "tests/support/Checks.h"
#include "tests/support/Scenes.h"

#include <QScopedValueRollback>
#include <epoxy/gl.h>

using namespace shadowlab;
using namespace shadowlab::test;

namespace {

bool hasFailed = false;

/// Stands in for a call that runs out of memory, which does nothing but raise the error.
template <class... Arguments>
void failCall(Arguments...)
{
    hasFailed = true;
}

GLenum reportFailure()
{
    return std::exchange(hasFailed, false) ? GL_OUT_OF_MEMORY : GL_NO_ERROR;
}

} // namespace

/// libepoxy calls OpenGL through function pointers, so a test can replace them.
class OutOfMemoryTest : public QObject {
    Q_OBJECT

    RenderFixture m_fixture;

    template <class Function>
    void verifyFailureIsReported(Function& function, const QString& expectedCause)
    {
        SceneState state =
            makeSceneState(makeFloorScene({makeShapeObject("cube", 2, {0, 1, 0})}), "map", {"optimizer=false"});
        m_fixture.frame(state);
        state.scene.objects.push_back(makeBumpyBall(20, 1));
        state.scene.objects[0].finish.texture.image = std::make_shared<QImage>(*builtInPattern("tiles"));

        QString message;
        try {
            const QScopedValueRollback<Function> failing(function, failCall);
            const QScopedValueRollback<decltype(glGetError)> reporting(glGetError, reportFailure);
            m_fixture.frame(state);
        } catch (const InputError& error) {
            message = error.message();
        }
        QVERIFY2(message.contains("ran out of memory for " + expectedCause), qPrintable(message));

        // Once there is memory again, nothing of the failed frame is reused.
        const Array2D<glm::u8vec4> recovered = m_fixture.renderImage(state);
        Renderer fresh;
        const auto expected =
            fresh.executor().read(*fresh.render(state, {{View::Camera, defaultImageSize}}).images[0].texture);
        QCOMPARE(countDifferentPixels(recovered, expected), 0);
    }

private slots:
    void meshUpload() { verifyFailureIsReported(glBufferData, "a mesh"); }
    void textureUpload() { verifyFailureIsReported(glTexImage2D, "a texture"); }
    void drawCall() { verifyFailureIsReported(glDrawElements, ""); }
};

QTEST_GUILESS_MAIN(OutOfMemoryTest)
#include "OutOfMemoryTest.moc"
