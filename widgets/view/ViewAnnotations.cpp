#include "widgets/view/ViewAnnotations.h"

#include "renderer/techniques/Techniques.h"
#include "renderer/techniques/planar/PlanarProbe.h"
#include "renderer/techniques/shadow_map/ShadowMapProbe.h"
#include "widgets/core/FlatStyle.h"
#include "widgets/core/Theme.h"
#include "widgets/view/OverlayPainting.h"

#include <QPainter>

namespace shadowlab {
namespace {

void paintOutlines(QPainter& painter, const ViewImage& image, const ImageLayout& layout)
{
    painter.setBrush(Qt::NoBrush);
    if (image.outline) {
        painter.setPen(QPen(QColor(15, 15, 20, 170), 1.2, Qt::DashLine, Qt::RoundCap));
        painter.drawRect(layout.toWidget(*image.outline).adjusted(0.5, 0.5, -0.5, -0.5));
    }
    for (const SubViewport& panel : image.subViewports) {
        if (panel.label.isEmpty())
            continue;
        const QRectF face = layout.toWidget(panel.region);
        painter.setPen(QColor(128, 128, 128));
        painter.drawRect(face);
        // A dark background, since the light's view can have any colour.
        const QRectF background = painter.boundingRect(face.adjusted(3, 1, 0, 0), 0, panel.label);
        fillRoundedRect(painter, background.adjusted(-2, 0, 2, 0), QColor(15, 15, 20, 170));
        painter.setPen(Qt::white);
        painter.drawText(background, panel.label);
    }
}

void paintGizmosAndSelection(QPainter& painter, const Session& session, const ViewImage& image,
                             const ImageLayout& layout, const Scene& scene)
{
    const auto [kind, index] = session.selection.current();
    const std::vector<Gizmo> gizmos = listGizmos(image, layout, scene);
    const bool editing = session.selection.isSelectingIn(image.view);
    if (editing && kind == Selection::Kind::Object && index < scene.objects.size()) {
        const Object& object = scene.objects[index];
        paintLines(painter, layout,
                   listBoxEdges(object.mesh().bounds, object.worldFromModel(object.mesh(), scene.time)), accentColor);
    }
    for (const Gizmo& gizmo : gizmos)
        paintGizmo(painter, gizmo, scene, layout.rect().center());
    if (editing && kind == Selection::Kind::Light && index < gizmos.size())
        paintRing(painter, gizmos[index].at, true);
}

std::vector<glm::vec3> listPolygonEdges(const Polygon& polygon)
{
    std::vector<glm::vec3> ends;
    for (std::size_t i = 0; i < polygon.size(); ++i)
        ends += {polygon[i], polygon[(i + 1) % polygon.size()]};
    return ends;
}

void paintTaps(QPainter& painter, const FilterProbe& filter, const ImageLayout& layout)
{
    constexpr double radius = 2.2;
    for (const FilterTap& tap : filter.search)
        if (const std::optional<QPointF> at = layout.project(tap.position))
            paintSearchTap(painter, *at, radius, tap.lit == 0);
    for (const FilterTap& tap : filter.taps)
        if (const std::optional<QPointF> at = layout.project(tap.position))
            paintFilterTap(painter, *at, radius, tap.lit);
}

/// The pinned point, its shadow-map texel, and the light ray from the occluder that the technique found.
void paintProbe(QPainter& painter, const Probe& probe, const Scene& scene, const ViewImage& image,
                const ImageLayout& layout)
{
    const QColor occluderColor(255, 90, 200);
    const ShadowMapProbe* map = probe.find<ShadowMapProbe>();
    const PlanarProbe* planar = probe.find<PlanarProbe>();
    const std::optional<Occluder> occluder = map ? map->occluder : planar ? planar->caster : probe.blocker;
    if (map)
        paintLines(painter, layout, listPolygonEdges(map->footprint), pinColor);
    if (map && map->filter && (image.view == View::Depth || image.view == View::Light))
        paintTaps(painter, *map->filter, layout);
    if (occluder && (image.view == View::Camera || image.view == View::Overview)) {
        if (planar && !scene.lights.empty())
            paintLines(painter, layout, {scene.lightHandle(0), occluder->position}, occluderColor);
        paintLines(painter, layout,
                   listPolygonEdges(occluder->triangle) + std::vector{occluder->position, probe.position},
                   occluderColor);
        const std::optional<QPointF> at = layout.project(occluder->position), pin = layout.project(probe.pin);
        if (at && pin && layout.rect().contains(*at) && (*at - *pin).manhattanLength() > 20) {
            paintRing(painter, *at, true, occluderColor);
            // On the side that is away from the pin.
            paintLabel(painter, layout.rect(), *at + QPointF(8, pin->y() < at->y() ? 8 : -30),
                       map ? "wrote the texel" : "casts it");
        }
    }
    if (const std::optional<QPointF> at = layout.project(probe.pin))
        paintCross(painter, *at, pinColor);
}

QString describeVariant(const VariantResult& result, std::size_t index)
{
    const Technique& technique = findTechnique(result.variant.technique);
    QStringList parts{QChar('A' + int(index)) + (": " + technique.title)};
    for (const SettingInfo* setting : getCommonSettings() + technique.settings)
        if (result.variant.settings.changed().contains(setting->key))
            parts << setting->label.toLower() + ' ' + toText(result.variant.settings.value(*setting));
    const QString error =
        result.error ? formatCount(result.error->wronglyLit + result.error->wronglyDark) + " pixels wrong" : "tracing…";
    return parts.join(", ") +
           QString("\n%1 %2 · %3 ms · %4")
               .arg(result.passes)
               .arg(result.passes == 1 ? "pass" : "passes", formatNumber(result.milliseconds, 3), error);
}

} // namespace

QString makeCaption(const Frame& frame, const ViewImage& image)
{
    if (image.view != View::Camera)
        return image.explanation;
    const QString technique = findTechnique(frame.state.technique).title;
    const std::size_t count = frame.plan.passes.size();
    if (!frame.variants.empty())
        return frame.variants.size() == 1 ? "Ray tracing, in place of: " + technique.toLower() + '.'
                                          : "Whole frames compared. A follows the Settings panel.";
    if (!frame.steps)
        return technique + ": the finished image.";
    if (*frame.steps == 0)
        return technique + ", before the first pass.";
    return QString("%1, after pass %2 of %3: %4.")
        .arg(technique)
        .arg(*frame.steps)
        .arg(count)
        .arg(frame.plan.passes[*frame.steps - 1].title);
}

void paintAnnotations(QPainter& painter, const Frame& frame, const ViewImage& image, const ImageLayout& layout)
{
    paintOutlines(painter, image, layout);
    paintTexelNumbers(painter, image, layout);
    if (frame.probe)
        paintProbe(painter, *frame.probe, frame.state.scene, image, layout);
}

void paintVariants(QPainter& painter, const std::vector<Tile>& tiles)
{
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        const QRectF clipRect = tiles[i].clipRect;
        if (!tiles[i].variant || clipRect.width() < 60)
            continue;
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(Qt::white, 2));
        if (tiles.size() > 1)
            painter.drawRect(clipRect.adjusted(clipRect.left() < 1 ? -2 : 0, clipRect.top() < 1 ? -2 : 0, 2, 2));
        paintLabel(painter, clipRect, clipRect.bottomLeft() + QPointF(4, 99),
                   tiles.size() > 1 ? describeVariant(*tiles[i].variant, i) : "Ray tracing");
    }
}

QRectF paintCanvasOverlay(QPainter& painter, const Session& session, const ViewCanvas& canvas, bool withGizmos)
{
    const ViewImage& image = *canvas.image();
    const ImageLayout layout = *canvas.imageLayout();
    const Frame& frame = *canvas.frame();

    painter.save();
    painter.setClipRect(layout.rect());
    paintAnnotations(painter, frame, image, layout);
    if (withGizmos)
        paintGizmosAndSelection(painter, session, image, layout, frame.state.scene);
    painter.restore();
    paintVariants(painter, canvas.tiles());
    if (const std::optional<double> divider = canvas.divider())
        paintLabel(painter, canvas.rect(), {*divider - 17, canvas.height() / 2.0}, "◂  ▸");

    const QPointF bottomLeft(4, 2.0 * canvas.height());
    if (!image.sourceTechnique.isEmpty()) {
        const QString text = "Not in use. Switch to " + findTechnique(image.sourceTechnique).title.toLower() + " ▸";
        const bool fits = painter.fontMetrics().horizontalAdvance(text) + spacing::huge < canvas.width();
        return paintLabel(painter, canvas.rect(), bottomLeft, fits ? text : "Not in use ▸");
    }
    if (!image.status.isEmpty() && !canvas.tiles().front().variant)
        paintLabel(painter, canvas.rect(), bottomLeft, image.status);
    return {};
}

} // namespace shadowlab
