#pragma once

#include "renderer/frame/FramePlan.h"
#include "renderer/frame/RenderContext.h"
#include "renderer/scene/CommonSettings.h"

namespace shadowlab {

namespace feature {
inline constexpr ShaderFeature ambient{
    "WITH_AMBIENT"}; ///< The pass starts the image, rather than adding a light to it.
inline constexpr ShaderFeature roundSpot{"ROUND_SPOT"}, squareSpot{"SQUARE_SPOT"};
} // namespace feature

/// A pass's role, and what a student reads about it.
struct PassDescription {
    PassRole role = PassRole::Other;
    QString id;
    QString title;
    QString explanation;
};

/// Whether a pass starts the image, or adds a light to surfaces that are already drawn.
enum class LightPassMode { Base, Additive };

inline LightPassMode getLightPassMode(std::size_t lightIndex)
{
    return lightIndex == 0 ? LightPassMode::Base : LightPassMode::Additive;
}

/// A pass from the camera with this state and nothing to draw yet.
Pass buildCameraPass(const RenderContext& context, const PassDescription& description, const PipelineState& state);
/// Sets the uniforms of light.glsl and outputs.glsl.
void bindLight(Pass& pass, const RenderContext& context, std::size_t lightIndex);

/// Draws every surface with one light, through a fragment shader that includes phong.glsl.
Pass buildLightingPass(const RenderContext& context, const PassDescription& description, std::size_t lightIndex,
                       LightPassMode mode, const QString& fragmentShader);
/// Starts the image with the ambient term alone, and fills the depth buffer.
Pass buildAmbientPass(const RenderContext& context);

/// One light, or all of them, with no shadows.
Pass buildUnshadowedPass(const RenderContext& context, std::size_t lightIndex);
Passes buildUnshadowedPasses(const RenderContext& context);
FramePlan planWithoutShadows(const RenderContext& context);

/// The state of a pass that writes only the stencil buffer.
PipelineState makeStencilOnlyState(const StencilTest& test, Compare depthTest, Face cull = Face::None);

/// Sets the passes' light index. Where there are several lights, their ids and titles say whose they are.
Passes assignToLight(const RenderContext& context, std::size_t lightIndex, Passes passes);

} // namespace shadowlab
