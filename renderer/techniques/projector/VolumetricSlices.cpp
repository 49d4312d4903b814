#include "renderer/techniques/projector/VolumetricSlices.h"

namespace shadowlab {

std::vector<Polygon> sliceBeam(const LightFrustum& beam, const ViewProjection& camera, float floor, int planes)
{
    // The beam starts at the lens, however far away the map's near plane is.
    const ViewProjection whole{
        beam.viewFromWorld[0],
        beam.makeProjection(beam.perspective ? beam.fittedFar / 500 : beam.fittedNear, beam.fittedFar)};
    const glm::mat4 rows = glm::transpose(whole.clipFromWorld());
    const glm::vec4 aboveFloor(0, 1, 0, -floor);
    const glm::vec4 beforeEnd = glm::transpose(whole.viewFromWorld)[2] + glm::vec4(0, 0, 0, beam.fittedFar);
    const std::array boundingPlanes{rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1],
                                    rows[3] + rows[2], beforeEnd,         aboveFloor};

    Bounds inView;
    const auto corner = whole.corners();
    for (const auto [a, b] : std::array<std::array<int, 2>, 4>{{{0, 1}, {1, 3}, {3, 2}, {2, 0}}})
        for (const glm::vec3 point : clipPolygon({corner[a], corner[b], corner[b + 4], corner[a + 4]}, aboveFloor))
            inView.add(transformPoint(camera.viewFromWorld, point));
    const float nearest = std::max(-inView.max.z, camera.nearDistance());
    const float farthest = std::min(-inView.min.z, camera.farDistance());

    std::vector<Polygon> slices(planes);
    if (inView.empty() || farthest <= nearest)
        return slices;
    const glm::mat4 worldFromView = glm::inverse(camera.viewFromWorld);
    for (int i = 0; i < planes; ++i) {
        const float z = -glm::mix(farthest, nearest, (float(i) + 0.5f) / float(planes));
        for (const int side : {0, 1, 3, 2})
            slices[i].push_back(transformPoint(worldFromView, {glm::vec2(inView.corners()[side]), z}));
        for (const glm::vec4 plane : boundingPlanes)
            slices[i] = clipPolygon(slices[i], plane);
    }
    return slices;
}

} // namespace shadowlab
