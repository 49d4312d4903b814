#include "renderer/rays/RayScene.h"

#include "renderer/rays/Bvh.h"
#include "renderer/scene/TextureAlpha.h"

#include <glm/gtx/component_wise.hpp>

#include <algorithm>
#include <map>
#include <ranges>

namespace shadowlab {
namespace {

/// The side of a single-sided triangle that stops a ray.
enum class BlockingSide { Front, Back };

/// Whether the rasterizer would draw the fragment, after face culling and the alpha test.
bool isDrawn(const Object& object, const Bvh::Intersection& intersection, bool isFrontFace, BlockingSide side)
{
    const Mesh& mesh = object.mesh();
    const Mesh::Section& section = mesh.findSection(intersection.triangle);
    const Material& own = mesh.materials[section.material];
    if (own.isSingleSided && isFrontFace != (side == BlockingSide::Front))
        return false;
    if (!own.hasCutouts() && !object.finish.texture.image)
        return true;

    const Material material = object.getMaterial(section);
    const Vertices& vertices = mesh.vertices->get();
    glm::vec2 uv(0);
    float vertexAlpha = 0;
    for (int i = 0; i < 3; ++i) {
        const Index vertex = mesh.indices->get()[3 * intersection.triangle + i];
        uv += intersection.weights[i] * (vertices.uvs.empty() ? glm::vec2(0) : vertices.uvs[vertex]);
        vertexAlpha += intersection.weights[i] * (vertices.colors.empty() ? 1 : float(vertices.colors[vertex].a) / 255);
    }
    const float textureAlpha = vertices.uvs.empty() ? 1 : sampleAlpha(material.texture, uv);
    return !material.hasCutouts() || material.opacity * vertexAlpha * textureAlpha >= material.getAlphaCutoff();
}

/// A triangle in the world.
struct WorldTriangle {
    std::size_t object;
    Index triangle;
    glm::mat3 corners;
    glm::vec3 normal;
    float tolerance;
    bool isMirrored;

    bool matches(const Bvh::Intersection& intersection) const
    {
        return object == intersection.instance && triangle == intersection.triangle;
    }

    // Barycentric interpolation is more precise than evaluating the ray at t.
    Hit makeHit(const Segment& ray, const Bvh::Intersection& intersection) const
    {
        return {.object = object,
                .triangle = triangle,
                .t = intersection.t,
                .position = corners * intersection.weights,
                .normal = glm::dot(normal, ray.direction) > 0 ? -normal : normal,
                .tolerance = tolerance,
                .isFrontFace = (glm::dot(normal, ray.direction) <= 0) != isMirrored};
    }
};

} // namespace

struct RayScene::Private {
    Bvh::Filter makeFilter(BlockingSide side) const;
    WorldTriangle makeWorldTriangle(const Bvh::Intersection& intersection) const;
    std::optional<Hit> firstHit(const Bvh& bvh, const Segment& ray, BlockingSide side) const;

    std::vector<Object> objects;
    double time = 0;
    std::vector<glm::mat4> worldFromModel;
    Bvh visible, casters;
    Bounds bounds;
    std::vector<glm::vec4> casterSpheres; ///< Centres and radii.
    bool needsFilter = false;             ///< Some material is alpha-tested or single-sided.
};

Bvh::Filter RayScene::Private::makeFilter(BlockingSide side) const
{
    if (!needsFilter)
        return nullptr;
    return [this, side](const Bvh::Intersection& found, bool isFrontFace) {
        return isDrawn(objects[found.instance], found, isFrontFace, side);
    };
}

WorldTriangle RayScene::Private::makeWorldTriangle(const Bvh::Intersection& intersection) const
{
    const glm::mat4& placement = worldFromModel[intersection.instance];
    glm::mat3 corners;
    float largest = glm::compMax(glm::abs(glm::vec3(placement[3])));
    for (int i = 0; i < 3; ++i) {
        corners[i] =
            transformPoint(placement, objects[intersection.instance].mesh().topology.corner(intersection.triangle, i));
        largest = std::max(largest, glm::compMax(glm::abs(corners[i])));
    }
    return {intersection.instance,
            intersection.triangle,
            corners,
            normalizeOrZero(areaNormal(corners[0], corners[1], corners[2])),
            2e-6f * largest,
            glm::determinant(glm::dmat3(placement)) < 0};
}

std::optional<Hit> RayScene::Private::firstHit(const Bvh& bvh, const Segment& ray, BlockingSide side) const
{
    return bvh.findFirstIntersection(ray, makeFilter(side)).transform([&](const Bvh::Intersection& found) {
        return makeWorldTriangle(found).makeHit(ray, found);
    });
}

RayScene::RayScene(std::unique_ptr<Private> data) : m_private(std::move(data)) {}

RayScene::~RayScene() = default;

std::optional<Hit> RayScene::firstSurface(const Segment& ray) const
{
    return m_private->firstHit(m_private->visible, ray, BlockingSide::Front);
}

std::vector<std::optional<Hit>> RayScene::firstSurfaces(std::span<const Segment> rays) const
{
    std::vector<std::optional<Hit>> hits(rays.size());
    std::optional<WorldTriangle> worldTriangle; // Adjacent rays often hit the same triangle.
    for (const auto& [ray, intersection, hit] : std::views::zip(
             rays, m_private->visible.findFirstIntersections(rays, m_private->makeFilter(BlockingSide::Front)), hits)) {
        if (intersection) {
            if (!worldTriangle || !worldTriangle->matches(*intersection))
                worldTriangle = m_private->makeWorldTriangle(*intersection);
            hit = worldTriangle->makeHit(ray, *intersection);
        }
    }
    return hits;
}

std::vector<bool> RayScene::testUnoccluded(std::span<const Segment> rays) const
{
    return m_private->casters.testRaysUnoccluded(rays, m_private->makeFilter(BlockingSide::Back));
}

std::optional<Hit> RayScene::firstCaster(const Segment& ray) const
{
    return m_private->firstHit(m_private->casters, ray, BlockingSide::Back);
}

std::optional<Hit> RayScene::firstCasterFromLight(const Segment& ray) const
{
    return m_private->firstHit(m_private->casters, ray, BlockingSide::Front);
}

Segment RayScene::shadowRay(const Hit& hit, const Light& light) const
{
    const glm::vec3 origin = hit.position + hit.normal * hit.tolerance;
    // End the ray just before a positional light, which may be coplanar with a ceiling.
    const float lengthScale = light.type == Light::Type::Directional ? 2 * m_private->bounds.diagonal() : 1 - 1e-5f;
    return {origin, light.towardsLight(origin) * lengthScale};
}

std::optional<Segment> RayScene::makeShadowRayIfFacing(const Hit& hit, const Light& light) const
{
    const Segment ray = shadowRay(hit, light);
    // Shading uses the direction to the light's centre, so a surface that faces away from the centre is unlit.
    return light.isFacedBy(hit.position, hit.normal) && light.isInLightCone(hit.position) ? std::optional(ray)
                                                                                          : std::nullopt;
}

bool RayScene::isLit(const Hit& hit, const Light& light) const
{
    const std::optional<Segment> ray = makeShadowRayIfFacing(hit, light);
    return ray && testUnoccluded({&*ray, 1}).front();
}

bool RayScene::isTriviallyUnoccluded(const Hit& hit, const Light& light) const
{
    constexpr std::size_t maxSphereTests = 64;
    const Segment ray = shadowRay(hit, light);
    const float length = glm::length(ray.direction);
    const glm::vec3 axis = ray.direction / length;
    // The rays fill a cone, which widens by this much for each unit of its length.
    const float spread = light.radius / (light.type == Light::Type::Directional ? 1 : length);
    const auto missesCone = [&, secant = std::sqrt(1 + spread * spread)](glm::vec4 sphere) {
        const glm::vec3 toCentre = glm::vec3(sphere) - ray.origin;
        return glm::length(glm::cross(toCentre, axis)) > sphere.w * secant + glm::dot(toCentre, axis) * spread;
    };
    return m_private->casterSpheres.size() <= maxSphereTests && glm::dot(axis, hit.normal) > spread &&
           std::ranges::all_of(m_private->casterSpheres, missesCone) && light.isInLightCone(hit.position);
}

struct RayTracer::Private {
    std::mutex mutex;
    EmbreeDevice device;
    std::map<std::weak_ptr<const Mesh>, Bvh, std::owner_less<>> bvhCache;
    std::shared_ptr<const RayScene> latest;
};

RayTracer::RayTracer() : m_private(std::make_unique<Private>()) {}

RayTracer::~RayTracer() = default;

std::shared_ptr<const RayScene> RayTracer::prepare(const Scene& scene)
{
    auto& [mutex, device, bvhCache, latest] = *m_private;
    const std::scoped_lock lock(mutex);
    if (latest && latest->m_private->objects == scene.objects && latest->m_private->time == scene.time)
        return latest;
    latest.reset();
    std::erase_if(bvhCache, [](const auto& entry) { return entry.first.expired(); });
    if (!device)
        device = newEmbreeDevice();

    std::vector<glm::mat4> worldFromModel;
    std::vector<Bvh::Instance> visible, casters;
    std::vector<glm::vec4> casterSpheres;
    bool needsFilter = false;
    for (const auto& [id, object] : std::views::enumerate(scene.objects)) {
        const glm::mat4 matrix = worldFromModel.emplace_back(object.worldFromModel(object.mesh(), scene.time));
        if (object.backdrop || object.mesh().triangleCount() == 0)
            continue;
        const Bvh& bvh = bvhCache.try_emplace(object.source.mesh, device, object.mesh().topology).first->second;
        needsFilter |= object.hasCutouts() || std::ranges::any_of(object.mesh().materials, &Material::isSingleSided);
        if (object.visible)
            visible.push_back({unsigned(id), bvh, matrix});
        if (const Bounds box = object.mesh().bounds.transformed(matrix); object.casts) {
            casters.push_back({unsigned(id), bvh, matrix});
            casterSpheres.emplace_back(box.centre(), box.diagonal() / 2);
        }
    }
    latest.reset(new RayScene(std::make_unique<RayScene::Private>(scene.objects, scene.time, worldFromModel,
                                                                  Bvh(device, visible), Bvh(device, casters),
                                                                  scene.bounds(), casterSpheres, needsFilter)));
    return latest;
}

} // namespace shadowlab
