#pragma once

#include "renderer/scene/Camera.h"
#include "renderer/scene/Topology.h"

#include <functional>
#include <memory>
#include <optional>
#include <span>

struct RTCDeviceTy;
struct RTCSceneTy;

namespace shadowlab {

using EmbreeDevice = std::shared_ptr<RTCDeviceTy>;

EmbreeDevice newEmbreeDevice();

/// An Embree bounding volume hierarchy. Copies share it.
class Bvh {
public:
    struct Instance;
    /// A segment-triangle intersection.
    struct Intersection {
        unsigned instance;
        Index triangle;
        glm::vec3 weights; ///< Barycentric coordinates.
        float t;           ///< Along the segment.
    };
    /// Rays pass through the intersections for which it is false. It may be null.
    using Filter = std::function<bool(const Intersection&, bool isFrontFace)>;

    Bvh(const EmbreeDevice& device, const Topology& mesh);
    Bvh(const EmbreeDevice& device, std::span<const Instance> instances);

    std::optional<Intersection> findFirstIntersection(const Segment& ray, const Filter& filter) const;

    // These trace packets of eight rays, which is fastest when adjacent rays are coherent.

    std::vector<std::optional<Intersection>> findFirstIntersections(std::span<const Segment> rays,
                                                                    const Filter& filter) const;
    std::vector<bool> testRaysUnoccluded(std::span<const Segment> rays, const Filter& filter) const;

private:
    explicit Bvh(const EmbreeDevice& device);

    std::shared_ptr<RTCSceneTy> m_scene;
};

struct Bvh::Instance {
    unsigned id;
    Bvh bvh;
    glm::mat4 worldFromModel;
};

} // namespace shadowlab
