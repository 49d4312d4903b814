#pragma once

#include "renderer/frame/FramePlan.h"
#include "renderer/techniques/shadow_map/LightFrustum.h"
#include "renderer/techniques/shadow_map/ShadowMapBias.h"
#include "renderer/techniques/shadow_map/ShadowMapSettings.h"

namespace shadowlab {

namespace feature {
inline constexpr ShaderFeature cubeMap{"CUBE_MAP"}, cascades{"CASCADES"}, directionalLight{"DIRECTIONAL_LIGHT"};
inline constexpr ShaderFeature linearDepth{"LINEAR_DEPTH"}, colorMap{"COLOR_MAP"}, packedDepth{"PACKED_DEPTH"};
inline constexpr ShaderFeature hardwareCompare{"HARDWARE_COMPARE"}, viewToLight{"VIEW_TO_LIGHT"};
inline constexpr ShaderFeature tintCascades{"TINT_CASCADES"}, warpedMoments{"WARPED_MOMENTS"};
} // namespace feature

/// After the divide by w, it takes normalized device coordinates, from −1 to 1, to texture space, from 0 to 1.
inline constexpr glm::mat4 biasMatrix{0.5f, 0, 0, 0, 0, 0.5f, 0, 0, 0, 0, 0.5f, 0, 0.5f, 0.5f, 0.5f, 1};

/// One light's shadow map: how it is drawn, and how a later pass reads it.
/// The first light's is its frame's FramePlan::techniqueData.
struct ShadowMap {
    ShadowMap(const RenderContext& context, std::size_t lightIndex, FrustumUse frustumUse = FrustumUse::Shadows);

    /// One for each face.
    Passes buildDepthPasses(const RenderContext& context) const;
    /// The pass once for each cube face or cascade, with that face's target and viewpoint. Its title names the group.
    Passes repeatForEachFace(const Pass& pass) const;

    /// Sets the features and uniforms that say how depth is stored.
    void bindEncoding(Pass& pass) const;
    /// Calls bindEncoding(), and sets the uniforms of map_space.glsl.
    void bindProjection(Pass& pass) const;
    /// Binds the texture for map_read.glsl, or with `usesShadowSampler` for filter_hardware.glsl.
    void bindTexture(Pass& pass, bool usesShadowSampler = false) const;

    bool isColor() const { return !isDepthFormat(image.format); }
    glm::mat4 textureFromWorld() const { return biasMatrix * frustum.viewpoint().clipFromWorld(); }

    /// The first face's, at distance 1 if the frustum is perspective.
    float getTexelWidth() const;

    /// Convert between the distance in front of the light and the stored depth, from 0 to 1.
    float toDepth(float distance) const;
    float toDistance(float depth) const
    {
        const float n = frustum.nearPlane, f = frustum.farPlane;
        return frustum.perspective && !isLinear ? n * f / (f * (1 - depth) + n * depth) : n + depth * (f - n);
    }

    FrustumUse use;
    LightFrustum frustum;
    MapFilter filter;
    bool isLinear;
    ShadowMatrixSource matrixSource;
    ShadowMapBias texelBias;
    float bias; ///< Its constant part in clip-space units, for the first face.
    TextureDesc image;
    std::optional<TextureDesc> packedCopy; ///< If set, the comparison reads the depths from this image's alpha.
};

/// Copies the lookup pass's injected bug (shader overrides, uniforms and wrap mode) to another pass that reads the map.
void inheritLookupMistake(Pass& reader, const FramePlan& plan);

} // namespace shadowlab
