#include "renderer/rays/Bvh.h"

#if EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <algorithm>
#include <ranges>

namespace shadowlab {
namespace {

constexpr std::size_t packetSize = 8;

#if EMBREE_MAJOR >= 4
using EmbreeContext = RTCRayQueryContext;
constexpr RTCSceneFlags queryFilterFlag = RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS;
#else
using EmbreeContext = RTCIntersectContext;
constexpr RTCSceneFlags queryFilterFlag = RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION;
#endif

struct FilterContext : EmbreeContext {
    const Bvh::Filter* accepts;
};

/// Within an instance, Embree gives both the ray and the triangle's normal in model space.
void filterIntersections(const RTCFilterFunctionNArguments* arguments)
{
    for (unsigned lane = 0; lane < arguments->N; ++lane) {
        if (!arguments->valid[lane])
            continue;
        const RTCHit hit = rtcGetHitFromHitN(arguments->hit, arguments->N, lane);
        const RTCRay ray = rtcGetRayFromRayN(arguments->ray, arguments->N, lane);
        const bool isFrontFace =
            glm::dot(glm::dvec3(hit.Ng_x, hit.Ng_y, hit.Ng_z), glm::dvec3(ray.dir_x, ray.dir_y, ray.dir_z)) < 0;
        if (!(*static_cast<const FilterContext*>(arguments->context)->accepts)(
                {hit.instID[0], hit.primID, {1 - hit.u - hit.v, hit.u, hit.v}, ray.tfar}, isFrontFace))
            arguments->valid[lane] = 0;
    }
}

/// Hides the differences between Embree 3 and 4. `lanes` is the validity mask of a packet query.
template <class... Parameters>
void cast(void (*query)(Parameters...), RTCScene scene, const Bvh::Filter& filter, auto& ray, auto... lanes)
{
    FilterContext context{{}, &filter};
#if EMBREE_MAJOR >= 4
    rtcInitRayQueryContext(&context);
    std::remove_pointer_t<std::tuple_element_t<sizeof...(Parameters) - 1, std::tuple<Parameters...>>> arguments{
        .flags = RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER,
        .feature_mask = RTC_FEATURE_FLAG_ALL,
        .context = &context,
        .filter = filter ? filterIntersections : nullptr};
    query(lanes..., scene, &ray, &arguments);
#else
    rtcInitIntersectContext(&context);
    context.filter = filter ? filterIntersections : nullptr;
    query(lanes..., scene, &context, &ray);
#endif
}

struct Packet {
    explicit Packet(std::span<const Segment> segments)
    {
        for (const auto& [lane, segment] : std::views::enumerate(segments)) {
            used[lane] = -1;
            rays.ray.org_x[lane] = segment.origin.x;
            rays.ray.org_y[lane] = segment.origin.y;
            rays.ray.org_z[lane] = segment.origin.z;
            rays.ray.dir_x[lane] = segment.direction.x;
            rays.ray.dir_y[lane] = segment.direction.y;
            rays.ray.dir_z[lane] = segment.direction.z;
        }
        std::ranges::fill(rays.ray.tfar, 1.f);
        std::ranges::fill(rays.ray.mask, ~0U);
        std::ranges::fill(rays.hit.geomID, RTC_INVALID_GEOMETRY_ID);
    }

    RTCRayHit8 rays{};
    alignas(RTCRayHit8) std::array<int, packetSize> used{};
};

void attach(RTCScene scene, RTCGeometry geometry, unsigned id)
{
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(scene, geometry, id);
    rtcReleaseGeometry(geometry);
}

} // namespace

EmbreeDevice newEmbreeDevice()
{
    return {rtcNewDevice(nullptr), rtcReleaseDevice};
}

// The deleter retains `device`, because Embree 4 corrupts the heap if a scene releases the last reference to it.
Bvh::Bvh(const EmbreeDevice& device)
    : m_scene(rtcNewScene(device.get()), [device](RTCScene scene) { rtcReleaseScene(scene); })
{
    rtcSetSceneFlags(m_scene.get(), RTC_SCENE_FLAG_ROBUST | queryFilterFlag);
}

Bvh::Bvh(const EmbreeDevice& device, const Topology& mesh) : Bvh(device)
{
    RTCGeometry geometry = rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
    std::ranges::copy(mesh.points,
                      static_cast<glm::vec3*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0,
                                                                      RTC_FORMAT_FLOAT3, 12, mesh.points.size())));
    std::ranges::copy(mesh.corners,
                      static_cast<Index*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                                  12, mesh.triangleCount())));
    attach(m_scene.get(), geometry, 0);
    rtcCommitScene(m_scene.get());
}

Bvh::Bvh(const EmbreeDevice& device, std::span<const Instance> instances) : Bvh(device)
{
    for (const auto& [id, bvh, worldFromModel] : instances) {
        RTCGeometry geometry = rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_INSTANCE);
        rtcSetGeometryInstancedScene(geometry, bvh.m_scene.get());
        rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, &worldFromModel[0].x);
        attach(m_scene.get(), geometry, id);
    }
    rtcCommitScene(m_scene.get());
}

std::optional<Bvh::Intersection> Bvh::findFirstIntersection(const Segment& ray, const Filter& filter) const
{
    const auto [origin, along] = ray;
    RTCRayHit found{.ray = {origin.x, origin.y, origin.z, 0, along.x, along.y, along.z, 0, 1, ~0U, 0, 0},
                    .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
    cast(rtcIntersect1, m_scene.get(), filter, found);
    const RTCHit& hit = found.hit;
    if (hit.geomID == RTC_INVALID_GEOMETRY_ID)
        return std::nullopt;
    return Intersection{hit.instID[0], hit.primID, {1 - hit.u - hit.v, hit.u, hit.v}, found.ray.tfar};
}

std::vector<std::optional<Bvh::Intersection>> Bvh::findFirstIntersections(std::span<const Segment> rays,
                                                                          const Filter& filter) const
{
    std::vector<std::optional<Intersection>> intersections;
    intersections.reserve(rays.size());
    for (const auto chunkRays : rays | std::views::chunk(packetSize)) {
        Packet packet(chunkRays);
        // The coherent flag is faster, but with it Embree misses triangles that are far from the origin.
        cast(rtcIntersect8, m_scene.get(), filter, packet.rays, packet.used.data());
        const RTCHit8& hits = packet.rays.hit;
        for (std::size_t lane = 0; lane < chunkRays.size(); ++lane) {
            std::optional<Intersection>& intersection = intersections.emplace_back();
            const float u = hits.u[lane], v = hits.v[lane];
            if (hits.geomID[lane] != RTC_INVALID_GEOMETRY_ID)
                intersection = {hits.instID[0][lane], hits.primID[lane], {1 - u - v, u, v}, packet.rays.ray.tfar[lane]};
        }
    }
    return intersections;
}

std::vector<bool> Bvh::testRaysUnoccluded(std::span<const Segment> rays, const Filter& filter) const
{
    std::vector<bool> clear;
    clear.reserve(rays.size());
    for (const auto chunkRays : rays | std::views::chunk(packetSize)) {
        Packet packet(chunkRays);
        cast(rtcOccluded8, m_scene.get(), filter, packet.rays.ray, packet.used.data());
        for (std::size_t lane = 0; lane < chunkRays.size(); ++lane)
            clear.push_back(packet.rays.ray.tfar[lane] >= 0);
    }
    return clear;
}

} // namespace shadowlab
