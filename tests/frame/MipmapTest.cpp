#include "renderer/frame/Mipmaps.h"

#include <QTest>

#include <bit>
#include <random>

using namespace shadowlab;

class MipmapTest : public QObject {
    Q_OBJECT

private slots:
    void lastLevelIsMeanColorForAnyAlpha()
    {
        std::mt19937 random(1);
        for (const QSize size : {QSize(1024, 1024), QSize(301, 77), QSize(1, 64)}) {
            QImage noise(size, QImage::Format_RGBA8888);
            double red = 0;
            for (int y = 0; y < size.height(); ++y) {
                for (int x = 0; x < size.width(); ++x) {
                    const auto value = int(random() % 256);
                    noise.setPixelColor(x, y, QColor(value, 200, 0, value < 128 ? 0 : 255));
                    red += value;
                }
            }
            const std::vector<QImage> levels = generateMipmaps(noise);
            QCOMPARE(levels.front(), noise);
            QCOMPARE(levels.size(), std::size_t(std::bit_width(unsigned(std::max(size.width(), size.height())))));
            const QColor mean = levels.back().pixelColor(0, 0);
            QCOMPARE_LT(std::abs(mean.red() - red / (size.width() * size.height())), 1.5);
            QCOMPARE(mean.green(), 200);
        }
    }
};

QTEST_GUILESS_MAIN(MipmapTest)
#include "MipmapTest.moc"
