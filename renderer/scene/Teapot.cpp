#include "renderer/scene/Teapot.h"
#include "renderer/scene/ParametricSurface.h"

namespace shadowlab {
namespace {

// Newell's control points, with their symmetries taken out. Neighbouring Bézier segments share a row.

/// Radius and height, from the middle of the base to the top of the knob.
const std::vector<glm::vec2> potProfile{
    {0, 0},
    {1.425, 0},
    {1.5, 0.075},
    {1.5, 0.15}, // base
    {1.5, 0.225},
    {2, 0.45},
    {2, 0.9}, // lower body
    {2, 1.35},
    {1.75, 1.875},
    {1.5, 2.4}, // upper body
    {1.4375, 2.53125},
    {1.3375, 2.53125},
    {1.4, 2.4}, // rim
    {1.37, 2.4},
    {1.33, 2.4},
    {1.3, 2.4}, // ours: closes the gap around the lid
    {1.3, 2.55},
    {0.4, 2.55},
    {0.2, 2.7}, // lid
    {0, 2.85},
    {0.8, 3.15},
    {0, 3.15}, // knob
};

/// A tube's cross-section: where it meets the plane z = 0, and how far its control points stand from that plane.
struct Ring {
    glm::vec2 inner, outer;
    float halfWidth;

    friend Ring operator*(const Ring& ring, float weight)
    {
        return {ring.inner * weight, ring.outer * weight, ring.halfWidth * weight};
    }
    friend Ring operator+(const Ring& a, const Ring& b)
    {
        return {a.inner + b.inner, a.outer + b.outer, a.halfWidth + b.halfWidth};
    }
};

const std::vector<Ring> handleRings{
    {{-1.6, 2.025}, {-1.5, 2.25}, 0.3}, {{-2.3, 2.025}, {-2.5, 2.25}, 0.3}, {{-2.7, 2.025}, {-3, 2.25}, 0.3},
    {{-2.7, 1.8}, {-3, 1.8}, 0.3},      {{-2.7, 1.575}, {-3, 1.35}, 0.3},   {{-2.5, 1.125}, {-2.65, 0.9375}, 0.3},
    {{-2, 0.9}, {-1.9, 0.6}, 0.3},
};

const std::vector<Ring> spoutRings{
    {{1.7, 1.425}, {1.7, 0.6}, 0.66}, {{2.6, 1.425}, {3.1, 0.825}, 0.66},     {{2.3, 2.1}, {2.4, 2.025}, 0.25},
    {{2.7, 2.4}, {3.3, 2.4}, 0.25},   {{2.8, 2.475}, {3.525, 2.49375}, 0.25}, {{2.9, 2.475}, {3.45, 2.5125}, 0.15},
    {{2.8, 2.4}, {3.2, 2.4}, 0.15},
};

constexpr float teapotLength = 6.434f;

/// A chain of cubic Bézier segments, with t from 0 to 1 over all of them.
template <class T>
T alongSpline(const std::vector<T>& controls, float t)
{
    const int segments = int(controls.size()) / 3;
    const int segment = std::min(int(t * segments), segments - 1);
    const T* p = &controls[3 * segment];
    const float b = t * segments - segment, a = 1 - b;
    return p[0] * (a * a * a) + p[1] * (3 * a * a * b) + p[2] * (3 * a * b * b) + p[3] * (b * b * b);
}

void addPot(MeshData& data)
{
    constexpr float k = 0.56f; // Newell's quarter circle
    const std::vector<glm::vec2> circle{{1, 0},   {1, k},   {k, 1},  {0, 1},  {-k, 1}, {-1, k}, {-1, 0},
                                        {-1, -k}, {-k, -1}, {0, -1}, {k, -1}, {1, -k}, {1, 0}};
    addSurface(data, {64, 56}, [&](float u, float v) {
        const glm::vec2 profile = alongSpline(potProfile, v), around = alongSpline(circle, u) * profile.x;
        return glm::vec3(around.x, profile.y, -around.y) / teapotLength;
    });
}

void addTube(MeshData& data, const std::vector<Ring>& rings)
{
    const auto pointAt = [&](float u, float v) {
        const auto [inner, outer, w] = alongSpline(rings, v);
        const std::vector<glm::vec3> loop{{inner, 0},  {inner, w},  {outer, w}, {outer, 0},
                                          {outer, -w}, {inner, -w}, {inner, 0}};
        return alongSpline(loop, u) / teapotLength;
    };
    addSurface(data, {20, 24}, pointAt);
    for (const float end : {0.f, 1.f}) {
        const glm::vec3 middle = (pointAt(0, end) + pointAt(0.5f, end)) / 2.f;
        addSurface(data, {20, 1}, [&](float u, float v) { return v == end ? middle : pointAt(u, end); });
    }
}

} // namespace

MeshData makeTeapot()
{
    MeshData data;
    addPot(data);
    addTube(data, handleRings);
    addTube(data, spoutRings);
    return data;
}

} // namespace shadowlab
