#include "renderer/frame/Mipmaps.h"

namespace shadowlab {

std::vector<QImage> generateMipmaps(const QImage& image)
{
    std::vector<QImage> levels{image};
    // Taken as opaque, so that holes do not darken the colours round them.
    QImage level(image.constBits(), image.width(), image.height(), image.bytesPerLine(), QImage::Format_RGBX8888);
    while (level.width() > 1 || level.height() > 1) {
        const QSize half = QSize(level.width() / 2, level.height() / 2).expandedTo({1, 1});
        // Scaling rounds down, so with 8 bits each level would be darker than the last.
        level =
            level.scaled(half, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).convertToFormat(QImage::Format_RGBX64);
        levels.push_back(level.convertToFormat(QImage::Format_RGBX8888));
    }
    return levels;
}

} // namespace shadowlab
