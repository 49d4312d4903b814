#pragma once

#include "renderer/views/ViewImage.h"

#include <QRectF>

namespace shadowlab {

/// Maps between widget coordinates, image coordinates and world space.
class ImageLayout {
public:
    ImageLayout(const ViewImage& image, const QRectF& area);

    const QRectF& rect() const { return m_rect; }

    /// Image coordinates cover the unzoomed image, from (0, 0) at the bottom left to (1, 1).
    glm::vec2 toImage(QPointF point) const;
    QPointF toWidget(glm::vec2 uv) const;
    QRectF toWidget(const Region& region) const;

    /// std::nullopt if the point is in no sub-viewport.
    std::optional<Segment> rayAt(QPointF point) const;
    /// std::nullopt if the point is behind the eye. The result may be outside rect().
    std::optional<QPointF> project(glm::vec3 world) const;
    /// The world-space point under `point` that has the same view depth as `reference`.
    glm::vec3 unproject(QPointF point, glm::vec3 reference) const;

    /// The formatted buffer value at `point`, or an empty string.
    QString readout(QPointF point) const;

private:
    const ViewImage& m_image;
    QRectF m_rect;
};

} // namespace shadowlab
