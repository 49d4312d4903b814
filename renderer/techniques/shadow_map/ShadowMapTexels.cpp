#include "renderer/techniques/shadow_map/ShadowMapTexels.h"

#include "renderer/techniques/shadow_map/Cascades.h"

#include <glm/gtx/component_wise.hpp>

namespace shadowlab {
namespace {

constexpr ShaderFeature depthInAlphaFeature{"DEPTH_IN_ALPHA"};

/// What storedDepth() takes: texture coordinates, or for a cube map a direction.
glm::vec3 toLookupCoord(const ShadowMap& map, const ShadowMapCoord& coord)
{
    const glm::vec2 uv = coord.texels / glm::vec2(map.image.size);
    return map.image.cube ? glm::vec3(uv * 2.f - 1.f, -1) * glm::mat3(map.frustum.viewFromWorld[coord.face])
                          : glm::vec3(uv, coord.face);
}

/// Coordinate i gets a triangle around the centre of pixel i, with its lookup coordinate in place of a normal.
DrawCall drawTrianglePerCoord(const ShadowMap& map, const std::vector<ShadowMapCoord>& coords, glm::ivec2 targetSize)
{
    Vertices vertices;
    for (int i = 0; i < int(coords.size()); ++i) {
        for (const glm::vec2 corner : {glm::vec2(0.1f, 0.1f), glm::vec2(0.9f, 0.1f), glm::vec2(0.5f, 0.9f)}) {
            const glm::vec2 inPixels = glm::vec2(glm::ivec2(i % targetSize.x, i / targetSize.x)) + corner;
            vertices.positions.emplace_back(inPixels / glm::vec2(targetSize) * 2.f - 1.f, 0);
            vertices.normals.push_back(toLookupCoord(map, coords[i]));
        }
    }
    DrawCall draw = DrawCall::fromPoints(Primitive::Triangles, vertices.positions);
    draw.vertices = std::make_shared<Lazy<Vertices>>(std::move(vertices));
    return draw;
}

} // namespace

ShadowMapCoord ShadowMapCoord::fromWorld(const ShadowMap& map, glm::vec3 world)
{
    int face = map.image.layers > 1 ? selectCascade(map.frustum, world) : 0;
    for (int other = 1; map.image.cube && other < 6; ++other)
        if (getLightDistance(map, other, world) > getLightDistance(map, face, world))
            face = other;

    // Far outside the map the exact position does not matter, and clamping keeps it within an int.
    const glm::vec2 uv = projectPoint(biasMatrix * map.frustum.viewpoint(face).clipFromWorld(), world);
    const glm::vec2 size = map.image.size;
    return {face, map.image.cube ? glm::clamp(uv * size, glm::vec2(0), size - 0.001f)
                                 : glm::clamp(uv, -1000.f, 1000.f) * size};
}

std::vector<ShadowMapCoord> ShadowMapCoord::getNeighbourhood(int radius) const
{
    std::vector<ShadowMapCoord> coords;
    for (int y = -radius; y <= radius; ++y)
        for (int x = -radius; x <= radius; ++x)
            coords.push_back(fromTexel(face, texel() + glm::ivec2(x, y)));
    return coords;
}

glm::vec3 ShadowMapCoord::toWorld(const ShadowMap& map, float distance) const
{
    return map.frustum.viewpoint(face).pointAt(texels / glm::vec2(map.image.size), distance);
}

Segment ShadowMapCoord::getRay(const ShadowMap& map) const
{
    const glm::vec3 start = toWorld(map, 0);
    return {start, toWorld(map, 1.1f * map.frustum.sceneFar) - start};
}

std::vector<Tap> getTaps(const ShadowMapCoord& coord, bool isBilinear)
{
    if (!isBilinear)
        return {{coord.texel()}};
    const glm::ivec2 first = glm::floor(coord.texels - 0.5f);
    const glm::vec2 fraction = coord.texels - 0.5f - glm::vec2(first);
    std::vector<Tap> taps;
    for (const glm::ivec2 offset : {glm::ivec2(0, 0), {1, 0}, {0, 1}, {1, 1}})
        taps.push_back({first + offset, glm::compMul(glm::mix(1.f - fraction, fraction, glm::vec2(offset)))});
    return taps;
}

std::optional<Hit> traceTexel(const RayScene& rays, const ShadowMap& map, int face, glm::ivec2 texel)
{
    return rays.firstCasterFromLight(ShadowMapCoord::fromTexel(face, texel).getRay(map));
}

std::vector<float> readTexels(const ExecutedFrame& frame, const ShadowMap& map,
                              const std::vector<ShadowMapCoord>& coords)
{
    constexpr int width = 256;
    const TextureDesc output{"probe/texels", {width, int(coords.size()) / width + 1}, Format::R32F};
    Pass pass{.target = {{output}},
              .state = {.depthTest = std::nullopt},
              .program = {"probe_texel.vert", "probe_texel.frag"},
              .draws = {drawTrianglePerCoord(map, coords, output.size)}};
    map.bindEncoding(pass);
    map.bindTexture(pass);
    if (map.packedCopy && frame.isDone(*frame.plan.findPasses(PassRole::ShadowMapLookup).front())) {
        pass.inputs[0].source = *map.packedCopy;
        pass.program.setFeature(depthInAlphaFeature);
    }

    frame.run(pass);
    std::vector<float> depths = frame.executor.read<float>(output).cells;
    depths.resize(coords.size());
    return depths;
}

glm::dvec4 toTexturePlane(const ShadowMap& map, int face, glm::dvec3 point, glm::dvec3 normal)
{
    const glm::dmat4 textureFromWorld =
        glm::dmat4(biasMatrix) * glm::dmat4(map.frustum.viewpoint(face).clipFromWorld());
    return glm::dvec4(normal, -glm::dot(normal, point)) * glm::inverse(textureFromWorld);
}

float getLightDistance(const ShadowMap& map, int face, glm::vec3 world)
{
    return -transformPoint(map.frustum.viewFromWorld[face], world).z;
}

float getTexelWidth(const ShadowMap& map, int face, glm::vec3 world)
{
    const LightFrustum& frustum = map.frustum;
    const float scale = frustum.perspective ? std::abs(getLightDistance(map, face, world)) : 1;
    return map.getTexelWidth() * frustum.getRelativeTexelWidth(face) * scale;
}

glm::vec3 applyNormalOffset(const ShadowMap& map, glm::vec3 world, glm::vec3 normal)
{
    const glm::vec4 eye = map.frustum.viewpoint().eye();
    const float sine = glm::length(glm::cross(normal, glm::vec3(normalizeOrZero(glm::vec3(eye) - world * eye.w))));
    const float texelWidth = getTexelWidth(map, ShadowMapCoord::fromWorld(map, world).face, world);
    return world + normal * (map.texelBias.normalOffset * texelWidth * std::max(sine, 0.3f));
}

float computeShadowThresholdDistance(const ShadowMap& map, int face, float storedDepth)
{
    if (storedDepth >= 1)
        return std::numeric_limits<float>::infinity();
    // The shader subtracts the bias before its divide by w. This is that comparison, solved for the distance.
    const float n = map.frustum.nearPlane, f = map.frustum.farPlane, distance = map.toDistance(storedDepth);
    return distance + map.bias * (f - n) * map.frustum.getRelativeTexelWidth(face) *
                          (map.frustum.perspective ? distance / (n * f) : 1);
}

} // namespace shadowlab
