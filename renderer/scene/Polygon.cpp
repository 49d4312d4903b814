#include "renderer/scene/Polygon.h"

namespace shadowlab {

Polygon clipPolygon(const Polygon& polygon, glm::vec4 plane)
{
    Polygon kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const glm::vec3 from = polygon[i], to = polygon[(i + 1) % polygon.size()];
        const float before = evaluatePlane(plane, from), after = evaluatePlane(plane, to);
        if (before >= 0)
            kept.push_back(from);
        if ((before >= 0) != (after >= 0))
            kept.push_back(glm::mix(from, to, before / (before - after)));
    }
    return kept;
}

std::vector<glm::vec3> triangulateFan(const Polygon& polygon)
{
    std::vector<glm::vec3> corners;
    for (std::size_t i = 2; i < polygon.size(); ++i)
        corners.insert(corners.end(), {polygon[0], polygon[i - 1], polygon[i]});
    return corners;
}

} // namespace shadowlab
