#include "widgets/view/ImageLayout.h"

namespace shadowlab {

ImageLayout::ImageLayout(const ViewImage& image, const QRectF& area) : m_image(image)
{
    m_rect.setSize(QSizeF(image.texture->size.x, image.texture->size.y).scaled(area.size(), Qt::KeepAspectRatio));
    m_rect.moveCenter(area.center());
}

glm::vec2 ImageLayout::toImage(QPointF point) const
{
    return m_image.zoom.outer(
        {(point.x() - m_rect.left()) / m_rect.width(), (m_rect.bottom() - point.y()) / m_rect.height()});
}

QPointF ImageLayout::toWidget(glm::vec2 uv) const
{
    const glm::vec2 shown = m_image.zoom.inner(uv);
    return {m_rect.left() + shown.x * m_rect.width(), m_rect.bottom() - shown.y * m_rect.height()};
}

QRectF ImageLayout::toWidget(const Region& region) const
{
    return QRectF(toWidget(region.low), toWidget(region.high)).normalized();
}

std::optional<Segment> ImageLayout::rayAt(QPointF point) const
{
    const glm::vec2 uv = toImage(point);
    for (const SubViewport& panel : m_image.subViewports)
        if (m_rect.contains(point) && panel.region.contains(uv))
            return panel.viewpoint.rayThrough(panel.region.inner(uv));
    return std::nullopt;
}

std::optional<QPointF> ImageLayout::project(glm::vec3 world) const
{
    for (const SubViewport& panel : m_image.subViewports) {
        const glm::vec4 clip = panel.viewpoint.clipFromWorld() * glm::vec4(world, 1);
        const glm::vec2 uv = glm::vec2(clip) / clip.w / 2.f + 0.5f;
        if (clip.w > 0 && std::abs(uv.x) + std::abs(uv.y) < 1e4f && glm::dot(panel.limit, glm::vec4(world, 1)) <= 0 &&
            (m_image.subViewports.size() == 1 || Region().contains(uv)))
            return toWidget(panel.region.outer(uv));
    }
    return std::nullopt;
}

glm::vec3 ImageLayout::unproject(QPointF point, glm::vec3 reference) const
{
    const ViewProjection& viewpoint = m_image.subViewports.front().viewpoint;
    return viewpoint.pointAt(toImage(point), -transformPoint(viewpoint.viewFromWorld, reference).z);
}

QString ImageLayout::readout(QPointF point) const
{
    const Array2D<float>& values = m_image.values;
    if (!m_image.describe || !m_rect.contains(point))
        return {};
    const float value = values[values.cellAt(m_image.zoom.inner(toImage(point)))];
    return std::isnan(value) ? QString() : m_image.describe(value);
}

} // namespace shadowlab
