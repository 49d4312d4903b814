#include "lessons/TextColor.h"

#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>

#include <algorithm>

namespace shadowlab {
namespace {

double computeRelativeLuminance(const QColor& color)
{
    return glm::dot(glm::convertSRGBToLinear(glm::vec3(color.redF(), color.greenF(), color.blueF())),
                    glm::vec3(0.2126, 0.7152, 0.0722));
}

} // namespace

double computeContrastRatio(const QColor& first, const QColor& second)
{
    const double ratio = (computeRelativeLuminance(first) + 0.05) / (computeRelativeLuminance(second) + 0.05);
    return std::max(ratio, 1 / ratio);
}

QColor makeLegibleColor(const QColor& color, const QColor& textColor)
{
    constexpr double minContrastRatio = 4.5; // WCAG 2, level AA.
    const bool isDarkPage = textColor.lightness() > 127;
    const QColor worstBackground = isDarkPage ? QColor(48, 48, 48) : QColor(240, 240, 240);
    QColor adjusted = color;
    for (int lightness = color.lightness(); computeContrastRatio(adjusted, worstBackground) < minContrastRatio &&
                                            lightness == std::clamp(lightness, 0, 255);
         lightness += isDarkPage ? 1 : -1)
        adjusted = QColor::fromHsl(color.hslHue(), color.hslSaturation(), lightness).rgb();
    return adjusted;
}

} // namespace shadowlab
