#pragma once

#include <optional>

namespace shadowlab {

/// In the order of OpenGL's own constants.
enum class Compare { Never, Less, Equal, LessOrEqual, Greater, NotEqual, GreaterOrEqual, Always };
enum class StencilOp { Keep, Zero, Replace, Increment, IncrementWrap, Decrement, DecrementWrap };
enum class Face { None, Front, Back };
/// AddOnce marks each pixel in its alpha, so that two triangles at one depth do not add a light twice.
enum class Blend { Off, Add, AddOnce, Multiply, Alpha, Premultiplied };

/// What happens to the stencil of a fragment that has passed the stencil test.
struct StencilOps {
    StencilOp onDepthFail = StencilOp::Keep;
    StencilOp onDepthPass = StencilOp::Keep;

    bool operator==(const StencilOps&) const = default;
};

struct StencilTest {
    Compare compare = Compare::Always;
    int reference = 0;
    StencilOps ops;
    std::optional<StencilOps> backOps; ///< For back faces, if they differ.

    bool operator==(const StencilTest&) const = default;
};

/// Added to each fragment's depth, as by glPolygonOffset.
struct PolygonOffset {
    float slope = 0; ///< Times the triangle's change of depth over one pixel.
    float units = 0; ///< Times the depth buffer's smallest step.

    bool operator==(const PolygonOffset&) const = default;
};

/// The fixed-function state of one pass.
struct PipelineState {
    bool colorWrite = true;
    std::optional<Compare> depthTest = Compare::Less;
    bool depthWrite = true;
    bool depthClamp = false;
    Face cull = Face::None;
    std::optional<StencilTest> stencil;
    Blend blend = Blend::Off;
    PolygonOffset offset;
    int clipPlanes = 0;
    bool wireframe = false;

    bool writesStencil() const
    {
        return stencil && (stencil->ops != StencilOps() || stencil->backOps.value_or(StencilOps()) != StencilOps());
    }
    bool operator==(const PipelineState&) const = default;
};

} // namespace shadowlab
