#include "tests/window/WindowDriver.h"

#include <QScreen>

using namespace shadowlab;
using test::WindowDriver;

/// CTest runs this at 100, 150 and 200 % scaling.
class PixelAlignmentTest : public QObject {
    Q_OBJECT

private slots:
    void rendersOneTexelPerDevicePixel()
    {
        WindowDriver driver;
        const double scale = qEnvironmentVariable("QT_SCALE_FACTOR", "1").toDouble();
        QCOMPARE(driver.window.devicePixelRatio(), scale);
        for (const ViewImage& image : driver.frame().images) {
            const QSizeF shown = driver.canvas(image.view).imageLayout()->rect().size() * scale;
            QVERIFY(std::abs(shown.width() - image.texture->size.x) <= 1.5);
            QVERIFY(std::abs(shown.height() - image.texture->size.y) <= 1.5);
        }
    }

    /// The mask is black and white, so any resampling on the way to the screen would show as grey.
    void presentsWithoutResampling()
    {
        WindowDriver driver;
        driver.window.setGeometry({{0, 0}, driver.window.screen()->size().boundedTo({1000, 600})});
        driver.window.workspace.arrangeViews("light,mask,camera");
        // Odd sizes put a view on a fraction of a pixel.
        for (int narrower = 0; narrower < 6; ++narrower) {
            driver.window.resize(driver.window.size() - QSize(1, 1));
            driver.window.waitUntilIdle();
            const ViewCanvas& mask = driver.canvas(View::Mask);
            const QRect area = QRect(mask.mapTo(&driver.window, QPoint()), mask.size()).marginsRemoved({4, 4, 4, 4});
            const auto shadesOnScreen = [&] {
                const QImage seen =
                    driver.window.screen()
                        ->grabWindow(driver.window.winId(), area.x(), area.y(), area.width(), area.height())
                        .toImage();
                std::set<int> shades;
                for (int y = 0; y < seen.height(); ++y)
                    for (int x = 0; x < seen.width(); ++x)
                        if (const QRgb color = seen.pixel(x, y); qIsGray(color))
                            shades.insert(qRed(color));
                return shades;
            };
            QTRY_COMPARE_WITH_TIMEOUT(shadesOnScreen(), std::set<int>({0, 255}), 20'000);
        }
    }

    void resizedViewStretchesPreviousFrame()
    {
        WindowDriver driver;
        ViewCanvas& canvas = driver.canvas(View::Camera);
        const QImage before = canvas.grabFramebuffer();
        canvas.resize(canvas.size() / 2);
        const QImage after = canvas.grabFramebuffer();
        QCOMPARE_LT(after.width(), before.width() - 2);
        const QImage expected = before.scaled(after.size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        int different = 0;
        for (int y = 0; y < after.height(); ++y)
            for (int x = 0; x < after.width(); ++x)
                different += std::abs(qGray(after.pixel(x, y)) - qGray(expected.pixel(x, y))) > 16;
        QCOMPARE_LT(different, after.width() * after.height() / 20);
    }

    void clickPinsPointUnderCursor()
    {
        WindowDriver driver;
        const glm::vec3 makeFloorScene(55, 0, -30);
        driver.click(View::Camera, driver.projectToView(View::Camera, makeFloorScene));
        QTRY_VERIFY_WITH_TIMEOUT(driver.state().probe, 60'000);
        QVERIFY(glm::distance(*driver.state().probe, makeFloorScene) < 1);
    }
};

int main(int argc, char** argv)
{
    return test::runWindowTest(argc, argv, [] { return new PixelAlignmentTest; });
}

#include "PixelAlignmentTest.moc"
