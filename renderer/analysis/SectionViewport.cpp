#include "renderer/analysis/SectionViewport.h"

namespace shadowlab {

SectionViewport SectionViewport::fitSection(const CrossSection& section)
{
    Bounds box;
    for (const glm::vec2 point : {section.eye, section.light})
        box.add({point, 0});
    const bool inSky = section.probe.sight == Probe::Sight::Seen && !section.probe.surface;
    box.add({inSky ? section.getEyeRayPoint(glm::distance(section.eye, section.light)) : glm::vec2(0), 0});
    const Bounds core = box;
    if (!inSky)
        box.add({-section.eyeRayOvershoot * section.eye, 0});
    for (const CrossSection::Outline& outline : section.outlines)
        for (const glm::vec2 point : outline.line)
            if (outline.casts && core.distanceTo({point, 0}) < 0.25f * core.diagonal())
                box.add({point, 0});
    // The margins hold the labels, the caption and the legend.
    return {glm::dvec2(box.centre()), glm::dvec2(box.size()) * glm::dvec2(1.15, 1.3) + 0.08 * box.diagonal() + 1e-9};
}

SectionViewport SectionViewport::fitCloseUp(const CrossSection& section)
{
    return {{}, section.closeUpRadius > 0 ? glm::dvec2(2 * section.closeUpRadius) : fitSection(section).size / 10.0};
}

double SectionViewport::pixelsPerUnit(const QRectF& area) const
{
    return std::max(std::min(area.width() / size.x, area.height() / size.y), 1e-30);
}

QPointF SectionViewport::toScreen(const QRectF& area, glm::dvec2 point) const
{
    return area.center() + QPointF(point.x - centre.x, centre.y - point.y) * pixelsPerUnit(area);
}

glm::dvec2 SectionViewport::fromScreen(const QRectF& area, QPointF point) const
{
    return centre + glm::dvec2(point.x() - area.center().x(), area.center().y() - point.y()) / pixelsPerUnit(area);
}

void SectionViewport::pan(const QRectF& area, QPointF pixels)
{
    centre = fromScreen(area, area.center() - pixels);
}

void SectionViewport::zoom(const QRectF& area, QPointF fixed, double factor)
{
    if (size.y / factor < 1e-9 || size.y / factor > 1e12)
        return;
    const glm::dvec2 anchor = fromScreen(area, fixed);
    centre = anchor + (centre - anchor) / factor;
    size /= factor;
}

} // namespace shadowlab
