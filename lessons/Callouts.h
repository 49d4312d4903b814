#pragma once

#include "renderer/scene/Camera.h"

#include <QString>

#include <vector>

class QPainter;
class QRectF;

namespace shadowlab {

/// A labelled ring round a world-space position.
struct Callout {
    glm::vec3 position;
    QString label;
};

/// Paints over an image that fills `area` and was rendered from `viewpoint`. Sizes scale with the font.
void paintCallouts(QPainter& painter, const QRectF& area, const ViewProjection& viewpoint,
                   const std::vector<Callout>& callouts);

} // namespace shadowlab
