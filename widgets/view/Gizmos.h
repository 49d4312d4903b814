#pragma once

#include "renderer/scene/Scene.h"
#include "widgets/view/ImageLayout.h"

namespace shadowlab {

/// The draggable icon of a light or the camera.
struct Gizmo {
    std::optional<std::size_t> light; ///< Empty for the camera.
    glm::vec3 world;
    QPointF at;
    bool offScreen;        ///< If set, the icon is clamped to the view's edge.
    double aimDegrees = 0; ///< The direction on screen in which it shines or looks, counter-clockwise from the right.
    double diskRadius = 0; ///< An area light's radius, projected onto the view.
};

inline constexpr double gizmoRadius = 9;

/// The camera view has the lights, and the overview has the camera too.
std::vector<Gizmo> listGizmos(const ViewImage& image, const ImageLayout& layout, const Scene& scene);

} // namespace shadowlab
