#include "renderer/scene/Terminator.h"

#include <algorithm>

namespace shadowlab {

std::vector<float> computeTerminatorOffsets(const Vertices& vertices, const Indices& indices, const Topology& topology)
{
    // With more triangles the teeth are about a pixel wide.
    constexpr Index maxTriangleCount = 50'000;
    // Sines of the angle between a vertex normal and a triangle's. Beyond the largest, normals are bent on purpose.
    constexpr float minMeanSine = 0.1f, flatSine = 0.01f, maxSine = 0.6f;
    if (topology.triangleCount() > maxTriangleCount)
        return {};

    std::vector<float> vertexSines(vertices.positions.size()), pointSines(topology.points.size());
    double sineSum = 0, smoothArea = 0;
    for (Index corner = 0; corner < indices.size(); ++corner) {
        const glm::dvec3 faceNormal = topology.computeAreaNormal(corner / 3);
        const auto sine = float(
            glm::length(glm::cross(normalizeOrZero(faceNormal), normalizeOrZero(vertices.normals[indices[corner]]))));
        if (!(sine > flatSine && sine < maxSine))
            continue;
        vertexSines[indices[corner]] = sine;
        pointSines[topology.corners[corner]] = std::max(pointSines[topology.corners[corner]], sine);
        sineSum += sine * glm::length(faceNormal);
        smoothArea += glm::length(faceNormal);
    }
    if (sineSum <= minMeanSine * smoothArea)
        return {};

    // Vertices on both sides of a texture seam take the same value, so that the seam does not show.
    for (Index corner = 0; corner < indices.size(); ++corner)
        if (vertexSines[indices[corner]] > 0)
            vertexSines[indices[corner]] = pointSines[topology.corners[corner]];
    return vertexSines;
}

} // namespace shadowlab
