#pragma once

#include "renderer/scene/Scene.h"

#include <span>

namespace shadowlab {

struct Hit {
    std::size_t object; ///< An index into Scene::objects.
    Index triangle;
    float t; ///< Along the segment.
    glm::vec3 position;
    glm::vec3 normal; ///< Of the triangle, on the side that the ray came from.
    float tolerance;  ///< How far rounding may have put `position` from the surface.
    bool isFrontFace; ///< Whether that side is the one that its winding calls the front.
};

/// A scene's triangles, ready for rays. Any number of threads may use it at once.
class RayScene {
public:
    ~RayScene();

    /// The nearest surface that the camera would draw.
    std::optional<Hit> firstSurface(const Segment& ray) const;
    /// The nearest surface that casts shadows, along a ray towards the light.
    std::optional<Hit> firstCaster(const Segment& ray) const;
    /// Likewise along a ray from the light. The direction matters to single-sided triangles.
    std::optional<Hit> firstCasterFromLight(const Segment& ray) const;
    /// Batch queries for coherent rays, from the camera and towards the light.
    std::vector<std::optional<Hit>> firstSurfaces(std::span<const Segment> rays) const;
    std::vector<bool> testUnoccluded(std::span<const Segment> rays) const;

    /// From just off the surface to the light.
    Segment shadowRay(const Hit& hit, const Light& light) const;
    /// Like shadowRay(), but std::nullopt if the surface faces away from `light` or is outside its cone.
    std::optional<Segment> makeShadowRayIfFacing(const Hit& hit, const Light& light) const;
    /// Ground truth: whether that ray exists and intersects no caster.
    bool isLit(const Hit& hit, const Light& light) const;
    /// A conservative bounding-sphere test: true only if no caster can occlude any of the light's disc.
    bool isTriviallyUnoccluded(const Hit& hit, const Light& light) const;

private:
    friend class RayTracer;
    struct Private;
    explicit RayScene(std::unique_ptr<Private> data);

    std::unique_ptr<Private> m_private;
};

/// Builds RayScenes with Embree, and caches each mesh's BVH for the lifetime of the mesh. It is thread-safe.
class RayTracer {
public:
    RayTracer();
    ~RayTracer();

    std::shared_ptr<const RayScene> prepare(const Scene& scene);

private:
    struct Private;
    std::unique_ptr<Private> m_private;
};

} // namespace shadowlab
