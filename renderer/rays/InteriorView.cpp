// An interior is found with rays from a few sample points: one of them must have a floor below it, and walls round it
// that are meant to be seen from there.

#include "renderer/rays/InteriorView.h"

#include "renderer/scene/ModelLayout.h"

#include <glm/gtx/component_wise.hpp>

#include <algorithm>
#include <ranges>

namespace shadowlab {
namespace {

constexpr glm::vec3 upwards(0, 1, 0);
constexpr int azimuthCount = 32;

glm::vec3 getAzimuthDirection(int index)
{
    return rotateAboutY({0, 0, -1}, 360.f * float(index) / azimuthCount);
}

/// A test with no rays, which spares most models the building of a BVH.
bool mayBeInterior(const Mesh& mesh, const Bounds& bounds)
{
    constexpr float minFloorFraction = 0.3f, floorHeightFraction = 0.2f;
    const glm::dvec3 size = bounds.size();
    if (computeHorizontalArea(mesh, bounds.min.y, bounds.min.y + floorHeightFraction * bounds.size().y) <=
        minFloorFraction * size.x * size.z)
        return false;

    // Unlike a car, a shoe or a teacup, a building is mostly level or plumb.
    constexpr float maxWallNormalY = 0.05f, minFloorNormalY = 0.998f;
    double balance = 0;
    for (Index triangle = 0; triangle < mesh.triangleCount(); ++triangle) {
        const float normalY = std::abs(mesh.planes[triangle].y);
        const double area = glm::length(mesh.topology.computeAreaNormal(triangle));
        balance += normalY < maxWallNormalY || normalY > minFloorNormalY ? area : -area;
    }
    return balance > 0;
}

/// Whether some part stands on the floor, clear of the walls and the ceiling.
bool hasFurniture(const Mesh& mesh, const Bounds& bounds)
{
    const glm::vec3 margin = 0.04f * bounds.size();
    const Bounds inner{bounds.min + margin * glm::vec3(1, -1, 1), bounds.max - margin};
    return std::ranges::any_of(mesh.topology.parts, [&](const Topology::Part& part) {
        return inner.contains(part.bounds.min) && inner.contains(part.bounds.max) &&
               part.bounds.min.y < bounds.min.y + bounds.size().y / 4;
    });
}

/// A closed two-sided part around all the others. Winding repair has turned it outwards.
std::optional<Index> findRoomShell(const Mesh& mesh, const Bounds& bounds)
{
    const std::vector<Topology::Part>& parts = mesh.topology.parts;
    const auto shell = std::ranges::find_if(parts, [&](const Topology::Part& part) {
        return part.closed && !part.isSingleSided && glm::compMin(part.bounds.size() / bounds.size()) > 0.95f;
    });
    return shell != parts.end() ? std::optional(Index(shell - parts.begin())) : std::nullopt;
}

/// What the rays from one point find.
struct Surroundings {
    glm::vec3 point{0};
    float freeArea = 0; ///< Of the horizontal cross-section that the point sees.
    float freeHeight = 0;
    glm::vec3 openDirection{0}; ///< The mean direction of the rays that escape, if they leave by one side.

    float getVolume() const { return freeArea * freeHeight; }
};

class InteriorSearch {
public:
    InteriorSearch(const Scene& scene, const Bounds& bounds, const RayScene& rays, bool isFurnished,
                   std::optional<Index> shell)
        : m_scene(scene), m_bounds(bounds), m_rays(rays), m_isFurnished(isFurnished), m_shell(shell)
    {
    }

    std::optional<Surroundings> examine(glm::vec3 point) const;
    std::optional<Camera> viewFromOpenSide(const Surroundings& room) const;
    Camera viewFromInside(const Surroundings& room) const;
    Light placeLight(const Surroundings& room, const Camera& camera) const;

private:
    std::optional<Hit> cast(glm::vec3 from, glm::vec3 direction) const
    {
        return m_rays.firstSurface({from, direction * (4 * m_bounds.diagonal())});
    }
    bool isWallOfRoom(glm::vec3 from, const Hit& hit) const;
    /// To the first surface, or to the bounds.
    float getFreeDistance(glm::vec3 from, glm::vec3 direction) const;
    glm::vec3 advance(glm::vec3 from, glm::vec3 direction, float fraction) const
    {
        return from + direction * (fraction * getFreeDistance(from, direction));
    }

    const Scene& m_scene;
    Bounds m_bounds;
    const RayScene& m_rays;
    bool m_isFurnished;
    std::optional<Index> m_shell;
};

/// Whether the surface is meant to be seen from the point.
bool InteriorSearch::isWallOfRoom(glm::vec3 from, const Hit& hit) const
{
    if (!hit.isFrontFace)
        return m_isFurnished && m_scene.objects[0].mesh().topology.partOfTriangle[hit.triangle] == m_shell;
    // A culled face in front of it means that the point is in a solid with an outline shell. One that coincides with
    // it is a doubled face, which may be either a solid's or a wall's.
    const float reach = m_isFurnished ? 0.999f : 1.001f;
    const std::optional<Hit> culled = m_rays.firstCaster({from, (hit.position - from) * reach});
    return !culled || culled->isFrontFace;
}

float InteriorSearch::getFreeDistance(glm::vec3 from, glm::vec3 direction) const
{
    const std::optional<Hit> hit = cast(from, direction);
    float distance = hit ? glm::distance(from, hit->position) : m_bounds.diagonal();
    for (int axis = 0; axis < 3; ++axis)
        if (direction[axis] != 0)
            distance = std::min(distance, ((direction[axis] > 0 ? m_bounds.max : m_bounds.min)[axis] - from[axis]) /
                                              direction[axis]);
    return std::max(distance, 0.f);
}

std::optional<Surroundings> InteriorSearch::examine(glm::vec3 point) const
{
    Surroundings room{.point = point, .freeHeight = getFreeDistance(point, upwards) + getFreeDistance(point, -upwards)};
    int wallCount = 0, escapeCount = 0, overheadCount = 0;
    for (int i = 0; i < azimuthCount; ++i) {
        const glm::vec3 direction = getAzimuthDirection(i);
        const std::optional<Hit> hit = cast(point, direction);
        wallCount += hit && isWallOfRoom(point, *hit);
        escapeCount += !hit;
        overheadCount += cast(point, direction + upwards).has_value();
        room.openDirection += hit ? glm::vec3(0) : direction;
        room.freeArea += glm::pi<float>() * std::pow(getFreeDistance(point, direction), 2.f) / azimuthCount;
    }
    const bool isOpenOnOneSide =
        escapeCount >= azimuthCount / 8 && glm::length(room.openDirection) > 0.6f * float(escapeCount);
    room.openDirection *= float(isOpenOnOneSide);

    // With no ceiling it must be a courtyard, which unlike a cup or a crate is wide and has several parts. Unlike a row
    // of pillars it is closed.
    const glm::vec3 size = m_bounds.size();
    const bool isCovered = cast(point, upwards) || (escapeCount <= 1 && std::max(size.x, size.z) > 2 * size.y &&
                                                    m_scene.objects[0].mesh().topology.parts.size() > 8);
    constexpr float minFootprintFraction = 0.05f;
    const bool isInterior = cast(point, -upwards) && isCovered && wallCount >= 0.6f * azimuthCount &&
                            overheadCount >= azimuthCount / 2 && room.freeArea > minFootprintFraction * size.x * size.z;
    return isInterior ? std::optional(room) : std::nullopt;
}

std::optional<Camera> InteriorSearch::viewFromOpenSide(const Surroundings& room) const
{
    if (room.openDirection == glm::vec3(0))
        return std::nullopt;
    const int axis = std::abs(room.openDirection.x) > std::abs(room.openDirection.z) ? 0 : 2;
    glm::vec3 outwards(0), across(0);
    outwards[axis] = glm::sign(room.openDirection[axis]);
    across[2 - axis] = 1;

    // The opening fills a 3:2 image.
    const glm::vec3 size = m_bounds.size();
    Camera camera{.target = m_bounds.centre(), .fov = 40};
    const float distance = std::max(size.y, size[2 - axis] / 1.5f) / 2 / std::tan(glm::radians(camera.fov) / 2);
    camera.position = camera.target + outwards * (size[axis] / 2 + 1.05f * distance);

    // The side must be open, and not just have a door.
    for (const auto [x, y] : std::views::cartesian_product(std::array{-0.3f, 0.3f}, std::array{0.1f, 0.3f})) {
        const glm::vec3 start = camera.target + size * (0.55f * outwards + x * across + y * upwards);
        if (const std::optional<Hit> hit = cast(start, -outwards);
            hit && glm::distance(start, hit->position) < 0.2f * size[axis])
            return std::nullopt;
    }
    return camera;
}

Camera InteriorSearch::viewFromInside(const Surroundings& room) const
{
    // At about eye level, but low in a tall hall.
    const float height = room.freeHeight, eyeHeight = std::min(0.6f * height, 0.25f * std::sqrt(room.freeArea));
    const glm::vec3 point = room.point + upwards * (eyeHeight - getFreeDistance(room.point, -upwards));

    const auto getChordLength = [&](glm::vec3 along) {
        return getFreeDistance(point, along) + getFreeDistance(point, -along);
    };
    glm::vec3 forward = getAzimuthDirection(0);
    for (int i = 1; i < azimuthCount; ++i)
        if (const glm::vec3 direction = getAzimuthDirection(i);
            getChordLength(direction) > 1.01f * getChordLength(forward))
            forward = direction;
    if (getFreeDistance(point, forward) < getFreeDistance(point, -forward) / 2)
        forward = -forward;

    // The far ends of a corridor would be dark, and show its middle small.
    const auto getReach = [&](glm::vec3 direction) { return std::min(getFreeDistance(point, direction), 2 * height); };
    const glm::vec3 eye = point - 0.85f * getReach(-forward) * forward;
    const glm::vec3 farEnd = point + getReach(forward) * forward;
    return {.position = eye, .target = (eye + farEnd) / 2.f - 0.4f * eyeHeight * upwards, .fov = 60};
}

/// High, and to the camera's left, so that shadows fall where the camera sees them.
Light InteriorSearch::placeLight(const Surroundings& room, const Camera& camera) const
{
    const glm::vec3 forward = glm::normalize((camera.target - camera.position) * glm::vec3(1, 0, 1));
    // In a tall hall, a light near the roof would only graze the walls.
    glm::vec3 point =
        room.point + upwards * std::min(0.7f * getFreeDistance(room.point, upwards), 0.3f * std::sqrt(room.freeArea));
    // Part of the way back towards the camera, so that the sides that it sees are lit.
    point -= forward * (0.5f * std::min(getFreeDistance(point, -forward), glm::dot(point - camera.position, forward)));
    return {.position = advance(point, glm::cross(upwards, forward), 0.45f)};
}

} // namespace

std::optional<InteriorView> findInteriorView(const Scene& scene, const Bounds& bounds, RayTracer& tracer)
{
    const Mesh& mesh = scene.objects[0].mesh();
    const Bounds boundsInModel = bounds.transformed(glm::inverse(scene.objects[0].worldFromModel(mesh, scene.time)));
    if (glm::compMin(bounds.size()) < 0.01f * bounds.diagonal() || !mayBeInterior(mesh, boundsInModel))
        return std::nullopt;
    const std::shared_ptr<const RayScene> rays = tracer.prepare(scene);
    const InteriorSearch search(scene, bounds, *rays, hasFurniture(mesh, boundsInModel),
                                findRoomShell(mesh, boundsInModel));

    // Low and central points come first, and a later one must be clearly better.
    std::optional<Surroundings> best;
    constexpr std::array heights{0.2f, 0.45f};
    constexpr std::array positions{0.5f, 0.3f, 0.7f};
    for (const auto [y, x, z] : std::views::cartesian_product(heights, positions, positions))
        if (const auto room = search.examine(bounds.min + bounds.size() * glm::vec3(x, y, z));
            room && (!best || room->getVolume() > 1.3f * best->getVolume()))
            best = room;
    if (!best)
        return std::nullopt;

    const std::optional<Camera> outside = search.viewFromOpenSide(*best);
    const Camera camera = outside ? *outside : search.viewFromInside(*best);
    return InteriorView{camera, search.placeLight(*best, camera)};
}

bool isInsideSolid(const Scene& scene, glm::vec3 point, RayTracer& tracer)
{
    const Bounds bounds = scene.bounds();
    if (!bounds.contains(point))
        return false;
    const std::shared_ptr<const RayScene> rays = tracer.prepare(scene);
    // Unlike firstSurface(), firstCaster() stops at the back of a single-sided triangle.
    return std::ranges::all_of(Bounds{glm::vec3(-1), glm::vec3(1)}.corners(), [&](glm::vec3 direction) {
        const std::optional<Hit> hit = rays->firstCaster({point, direction * bounds.diagonal()});
        return hit && !hit->isFrontFace;
    });
}

} // namespace shadowlab
