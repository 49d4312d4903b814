#pragma once

#include "renderer/frame/PipelineState.h"
#include "renderer/frame/TextureDesc.h"
#include "renderer/gl/ProgramDesc.h"
#include "renderer/gl/Uniform.h"
#include "renderer/scene/Camera.h"
#include "renderer/scene/Geometry.h"
#include "renderer/scene/ShaderOverrides.h"

#include <QStringList>

#include <ranges>

namespace shadowlab {

struct Mesh;

enum class Primitive { Triangles, Lines };

/// Which triangles of its mesh a draw call holds.
enum class GeometryRole { Other, Surface, VolumeSides, LightCap, DarkCap };

struct DrawCall {
    QString name; ///< Of the object that it belongs to.
    GeometryRole role = GeometryRole::Other;
    std::shared_ptr<const Mesh> mesh; ///< Null for GeometryRole::Other.
    SharedVertices vertices;
    SharedIndices indices;
    Index first = 0, count = 0; ///< In indices.
    Primitive primitive = Primitive::Triangles;
    glm::mat4 worldFromModel{1};
    Face cull = Face::None; ///< For a single-sided material. A pass that culls overrides it.
    ProgramDesc program;    ///< Its features are added to those of the pass. Its shaders, if any, replace those.
    Uniforms uniforms;
    std::vector<TextureBinding> inputs;

    /// `points` are in world space, three to a triangle or two to a line.
    static DrawCall fromPoints(Primitive primitive, std::vector<glm::vec3> points);
    /// One triangle that covers the viewport, for fullscreen.vert.
    static DrawCall fullscreenTriangle();

    /// A mirroring transform turns counter-clockwise winding into clockwise.
    bool isMirrored() const { return glm::determinant(glm::dmat3(worldFromModel)) < 0; }

    bool operator==(const DrawCall&) const = default;
};

struct Clear {
    std::optional<glm::vec4> color; ///< Of the first colour attachment. The others are cleared to zero with it.
    bool depth = false;             ///< To 1.
    bool stencil = false;           ///< To `stencilValue`.
    bool alpha = false;             ///< To 0, leaving the colour channels.
    int stencilValue = 0;

    bool operator==(const Clear&) const = default;
};

/// What a pass does in its algorithm. The probe, the mistakes and the optimizer find passes by this.
enum class PassRole {
    Other,
    Ambient,             ///< Draws the surfaces with ambient light alone, and fills the depth buffer.
    Lighting,            ///< Lights the surfaces. Any shadow test is the stencil's, or an input.
    ShadowMapDepth,      ///< Draws the casters from the light.
    ShadowMapFilter,     ///< Derives another texture from a shadow map.
    ShadowMapLookup,     ///< Draws the surfaces from the camera, and compares with a shadow map.
    SlideProjection,     ///< Adds a projective texture to the surfaces.
    VolumetricSlice,     ///< Accumulates the light that is scattered in one slice of the air.
    StencilCount,        ///< Counts the faces of shadow volumes in the stencil buffer.
    Modulation,          ///< Darkens the pixels whose stencil count is not zero.
    PlanarShadow,        ///< Projects the casters onto a plane.
    Illustration,        ///< Shows work that the CPU does. It is drawn only while the frame is stepped to it.
    ReceiverMask,        ///< Marks a plane's visible pixels in the stencil buffer.
    VolumetricComposite, ///< Adds the accumulated scattered light to the image.
};

/// One step of a technique: everything that the executor needs, and what a student reads about it.
struct Pass {
    QString id;
    QString title;
    QString explanation;
    QString group; ///< Consecutive passes of one group are folded together in the timeline.
    PassRole role = PassRole::Other;
    std::size_t lightIndex = 0;
    bool fromCache = false; ///< A debug draw's work was reused from an earlier frame.

    RenderTarget target;
    Clear clear;
    PipelineState state;
    ProgramDesc program;
    ShaderOverrides shaderOverrides;
    ViewProjection viewpoint; ///< Gives the uniforms `clipFromWorld` and `eye`.
    Uniforms uniforms;
    std::vector<TextureBinding> inputs;
    std::vector<DrawCall> draws;

    bool isIllustration() const { return role == PassRole::Illustration; }
    std::size_t triangleCount() const;
    ProgramDesc getProgram(const DrawCall& draw) const;
    Face getCulledFace(const DrawCall& draw) const { return state.cull != Face::None ? state.cull : draw.cull; }
    /// The shader stages of the pass and of all its draw calls.
    QStringList getShaderFiles() const;
    /// Its own uniforms and those from its viewpoint.
    Uniforms getAllUniforms() const;
    /// The same pass, stopped after this fraction of its primitives.
    Pass truncated(float fraction) const;

    bool operator==(const Pass&) const = default;
};

using Passes = std::vector<Pass>;

/// Concatenates lists of passes, draw calls or uniforms.
template <class T>
std::vector<T>& operator+=(std::vector<T>& list, std::vector<T> more)
{
    list.append_range(more | std::views::as_rvalue);
    return list;
}

template <class T>
std::vector<T> operator+(std::vector<T> list, std::vector<T> more)
{
    list += std::move(more);
    return list;
}

} // namespace shadowlab
