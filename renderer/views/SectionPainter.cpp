#include "renderer/views/SectionPainter.h"

#include "renderer/analysis/ProbeReport.h"
#include "renderer/analysis/SectionCanvas.h"
#include "renderer/frame/Pass.h"
#include "renderer/views/Legend.h"

#include <QPainter>

namespace shadowlab {
namespace {

void paintGeometry(SectionCanvas& canvas, const CrossSection& section)
{
    if (section.overlay)
        section.overlay->paintRegions(canvas, section);
    for (const CrossSection::Outline& outline : section.outlines)
        if (outline.line.front() == outline.line.back())
            canvas.fill(outline.line, hue::solid);
    for (const CrossSection::Outline& outline : section.outlines)
        canvas.stroke(outline.line, canvas.pen(hue::surface, 2));
    if (section.overlay)
        section.overlay->paintLines(canvas, section);
}

void paintRays(SectionCanvas& canvas, const CrossSection& section)
{
    const glm::vec2 point(0), source = section.isLightDirectional ? section.light * 60.f : section.light;
    canvas.stroke({source, section.lightRayEnd}, canvas.pen(hue::sunlight, 1.8));
    canvas.stroke({section.lightRayEnd, point}, canvas.pen(hue::sunText, 1.2, Qt::DashLine));
    canvas.stroke({section.eye, section.eyeRayStart}, canvas.pen(hue::eye, 1, Qt::DotLine));
    if (!section.overlayHasEyeRay)
        canvas.stroke({section.eyeRayStart, point}, canvas.pen(hue::eye, 1.6));
}

void paintMarkers(SectionCanvas& canvas, const CrossSection& section)
{
    const Probe& probe = section.probe;
    canvas.dot(section.eye, 0.3, hue::eye, Qt::NoPen);
    canvas.dot(section.light, 0.45, hue::sunlight, canvas.pen(hue::sunText, 1));
    if (probe.surface || probe.sight != Probe::Sight::Seen)
        canvas.dot({}, 0.27, probe.lit || !probe.surface ? Qt::white : hue::surface, canvas.pen(hue::stored, 1.8));
}

void paintLabels(SectionCanvas& canvas, const CrossSection& section)
{
    if (section.overlay)
        section.overlay->paintLabels(canvas, section);
    canvas.label(section.eye, {0, 1}, "eye", hue::eye);
    canvas.label(section.light, {section.light.x - section.eye.x, 0}, "light", hue::sunText);

    // At high zoom the technique's overlay is below the surface, so put the label above it.
    const bool isCloseUp = section.closeUpRadius * canvas.pixelsPerUnit() > canvas.em();
    const glm::vec2 side = isCloseUp ? glm::vec2(section.light.x < 0 ? 1 : -1, 1) : glm::vec2(-1, -1);
    if (section.probe.surface)
        canvas.label({}, side, section.probe.object + ", " + formatLit(section.probe.lit), hue::surface);
}

/// The corner of `area` that is furthest from the eye, the light and the probe point.
QRectF selectCloseUpRect(const SectionCanvas& canvas, const QRectF& area, const CrossSection& section)
{
    const QRectF innerArea = area.adjusted(canvas.em() / 2, canvas.em() / 2, -canvas.em() / 2, -canvas.em() / 2);
    const double side = std::min(0.55 * area.height(), 0.3 * area.width());
    const auto clearance = [&](const QRectF& box) {
        double minDistance = std::numeric_limits<double>::max();
        for (const glm::vec2 point : {section.eye, section.light, glm::vec2(0)})
            minDistance = std::min(minDistance, QLineF(canvas.toScreen(point), box.center()).length());
        return minDistance;
    };
    std::vector<QRectF> corners;
    for (const double x : {innerArea.left(), innerArea.right() - side})
        for (const double y : {innerArea.top(), innerArea.bottom() - side})
            corners.emplace_back(x, y, side, side);
    return std::ranges::max(corners, {}, clearance);
}

void paintCloseUp(QPainter& painter, const QRectF& box, const CrossSection& section, double magnification)
{
    painter.fillRect(box, Qt::white);
    SectionCanvas canvas(painter, box, SectionViewport::fitCloseUp(section));
    paintGeometry(canvas, section);
    paintRays(canvas, section);
    paintMarkers(canvas, section);
    canvas.label({0, -0.99f * section.closeUpRadius}, {0, 1},
                 QString("The point, × %1").arg(formatNumber(magnification, 2)), hue::surface);
    painter.setPen(canvas.pen(hue::faint, 1.2));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(box);
}

Legend makeSectionLegend(const CrossSection& section)
{
    const auto swatch = [](QColor color, const QString& label) {
        return Legend::Swatch{Rgba(color.red(), color.green(), color.blue(), 255), label};
    };
    Legend legend{.swatches = {swatch(hue::surface, "surface")}};
    for (const auto& [color, label] : section.legend)
        legend.swatches.push_back(swatch(color, label));
    if (!section.overlayHasEyeRay)
        legend.swatches += {swatch(hue::eye, "eye's ray"), swatch(hue::sunlight, "light's rays")};
    return legend;
}

QString makeCaption(const CrossSection& section)
{
    const Probe& probe = section.probe;
    QString caption = section.caption.isEmpty() ? formatProbeHeadline(probe) : section.caption;
    if (probe.diagnosis && probe.diagnosis->name != "unfinished")
        caption += QString(" Ray tracing differs: %1.").arg(probe.diagnosis->name);
    return caption;
}

} // namespace

void paintSection(QPainter& painter, const QRectF& area, const CrossSection& section, const SectionViewport& viewport)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(area, Qt::white);
    SectionCanvas canvas(painter, area, viewport);
    const double strip = 1.4 * canvas.em(), margin = 0.4 * canvas.em();
    const QRectF top(area.topLeft(), QSizeF(area.width(), strip)), bottom = top.translated(0, area.height() - strip);
    const QRectF box = selectCloseUpRect(canvas, area.adjusted(0, strip, 0, -strip), section);
    const double magnification = box.width() / (2 * section.closeUpRadius * canvas.pixelsPerUnit());
    const bool withCloseUp = section.showsCloseUp && magnification > 3 && canvas.shows({});
    for (const QRectF& reserved : {top, bottom, withCloseUp ? box : QRectF()})
        canvas.reserve(reserved);

    paintGeometry(canvas, section);
    paintRays(canvas, section);
    paintMarkers(canvas, section);
    paintLabels(canvas, section);
    if (withCloseUp)
        paintCloseUp(painter, box, section, magnification);

    painter.setPen(hue::surface);
    for (const auto& [line, legend] :
         {std::pair(top, Legend{.text = makeCaption(section)}), {bottom, makeSectionLegend(section)}}) {
        painter.fillRect(line, Qt::white);
        paintLegend(painter, line.adjusted(margin, 0, -margin, 0), legend);
    }
    painter.restore();
}

} // namespace shadowlab
