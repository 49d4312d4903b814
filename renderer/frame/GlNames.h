#pragma once

#include "renderer/frame/PipelineState.h"
#include "renderer/frame/TextureDesc.h"

#include <epoxy/gl.h>

#include <array>

namespace shadowlab {

/// One of OpenGL's constants. The executor passes on its value and the inspector prints its name and its meaning.
struct GlName {
    GLenum value;
    const char* name;
    const char* description;
};

// clang-format off
#define SHADOWLAB_GL(constant, description) GlName{constant, #constant, description}
// clang-format on

inline GlName glName(Compare compare)
{
    return std::array{SHADOWLAB_GL(GL_NEVER, "never"),          SHADOWLAB_GL(GL_LESS, "less than"),
                      SHADOWLAB_GL(GL_EQUAL, "equal to"),       SHADOWLAB_GL(GL_LEQUAL, "at most"),
                      SHADOWLAB_GL(GL_GREATER, "greater than"), SHADOWLAB_GL(GL_NOTEQUAL, "other than"),
                      SHADOWLAB_GL(GL_GEQUAL, "at least"),      SHADOWLAB_GL(GL_ALWAYS, "always")}[int(compare)];
}

inline GlName glName(StencilOp op)
{
    return std::array{SHADOWLAB_GL(GL_KEEP, "keep"),
                      SHADOWLAB_GL(GL_ZERO, "set to 0"),
                      SHADOWLAB_GL(GL_REPLACE, "set to the reference"),
                      SHADOWLAB_GL(GL_INCR, "add one, up to 255,"),
                      SHADOWLAB_GL(GL_INCR_WRAP, "add one"),
                      SHADOWLAB_GL(GL_DECR, "take one away, down to 0,"),
                      SHADOWLAB_GL(GL_DECR_WRAP, "take one away")}[int(op)];
}

inline GlName glName(Face culled)
{
    return std::array{SHADOWLAB_GL(GL_NONE, "both sides drawn"), SHADOWLAB_GL(GL_FRONT, "only back faces drawn"),
                      SHADOWLAB_GL(GL_BACK, "only front faces drawn")}[int(culled)];
}

/// The source factor, which carries the words, and the destination factor.
inline std::array<GlName, 2> glName(Blend blend)
{
    return std::array<std::array<GlName, 2>, 6>{
        {{SHADOWLAB_GL(GL_ONE, "off"), SHADOWLAB_GL(GL_ZERO, "")},
         {SHADOWLAB_GL(GL_ONE, "adds to the image"), SHADOWLAB_GL(GL_ONE, "")},
         {SHADOWLAB_GL(GL_ONE_MINUS_DST_ALPHA, "adds to the image, once for each pixel"), SHADOWLAB_GL(GL_ONE, "")},
         {SHADOWLAB_GL(GL_ZERO, "multiplies the image"), SHADOWLAB_GL(GL_SRC_COLOR, "")},
         {SHADOWLAB_GL(GL_SRC_ALPHA, "mixes by alpha"), SHADOWLAB_GL(GL_ONE_MINUS_SRC_ALPHA, "")},
         {SHADOWLAB_GL(GL_ONE, "mixes by premultiplied alpha"), SHADOWLAB_GL(GL_ONE_MINUS_SRC_ALPHA, "")}}}[int(blend)];
}

/// The internal format, which carries the words, and a pixel format and type that go with it.
inline std::array<GlName, 3> glName(Format format)
{
    constexpr GlName red = SHADOWLAB_GL(GL_RED, ""), rgba = SHADOWLAB_GL(GL_RGBA, "");
    constexpr GlName depth = SHADOWLAB_GL(GL_DEPTH_COMPONENT, "");
    constexpr GlName bytes = SHADOWLAB_GL(GL_UNSIGNED_BYTE, ""), floats = SHADOWLAB_GL(GL_FLOAT, "");
    return std::array<std::array<GlName, 3>, 10>{
        {{SHADOWLAB_GL(GL_R8, "one 8-bit channel"), red, bytes},
         {SHADOWLAB_GL(GL_RGBA8, "8-bit RGBA"), rgba, bytes},
         {SHADOWLAB_GL(GL_RGBA16, "16-bit RGBA"), rgba, floats},
         {SHADOWLAB_GL(GL_R32F, "one float"), red, floats},
         {SHADOWLAB_GL(GL_RG32F, "two floats"), SHADOWLAB_GL(GL_RG, ""), floats},
         {SHADOWLAB_GL(GL_RGBA32F, "float RGBA"), rgba, floats},
         {SHADOWLAB_GL(GL_DEPTH_COMPONENT16, "16-bit depth"), depth, floats},
         {SHADOWLAB_GL(GL_DEPTH_COMPONENT24, "24-bit depth"), depth, floats},
         {SHADOWLAB_GL(GL_DEPTH_COMPONENT32F, "float depth"), depth, floats},
         {SHADOWLAB_GL(GL_DEPTH24_STENCIL8, "24-bit depth, 8-bit stencil"), SHADOWLAB_GL(GL_DEPTH_STENCIL, ""),
          SHADOWLAB_GL(GL_UNSIGNED_INT_24_8, "")}}}[int(format)];
}

inline GlName glName(Filter filter)
{
    return std::array{SHADOWLAB_GL(GL_NEAREST, "nearest"), SHADOWLAB_GL(GL_LINEAR, "linear"),
                      SHADOWLAB_GL(GL_LINEAR_MIPMAP_NEAREST, "mipmapped"),
                      SHADOWLAB_GL(GL_NEAREST_MIPMAP_NEAREST, "nearest, mipmapped")}[int(filter)];
}

inline GlName glName(Wrap wrap)
{
    return std::array{SHADOWLAB_GL(GL_REPEAT, "repeats"), SHADOWLAB_GL(GL_CLAMP_TO_EDGE, "clamped"),
                      SHADOWLAB_GL(GL_MIRRORED_REPEAT, "mirrored"),
                      SHADOWLAB_GL(GL_CLAMP_TO_BORDER, "1 outside")}[int(wrap)];
}

/// Where an image is attached: as depth, or as the colour attachment with this number.
inline GLenum attachmentPoint(Format format, int number)
{
    if (!isDepthFormat(format))
        return GL_COLOR_ATTACHMENT0 + number;
    return format == Format::Depth24Stencil8 ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT;
}

inline GlName glBinding(const TextureDesc& image)
{
    if (image.cube)
        return SHADOWLAB_GL(GL_TEXTURE_CUBE_MAP, "");
    return image.layers > 1 ? SHADOWLAB_GL(GL_TEXTURE_2D_ARRAY, "") : SHADOWLAB_GL(GL_TEXTURE_2D, "");
}

/// What glTexImage2D and glFramebufferTexture2D take for one face of an image that is not an array.
inline GlName glFace(const TextureDesc& image, int face)
{
    constexpr std::array faces{
        SHADOWLAB_GL(GL_TEXTURE_CUBE_MAP_POSITIVE_X, ""), SHADOWLAB_GL(GL_TEXTURE_CUBE_MAP_NEGATIVE_X, ""),
        SHADOWLAB_GL(GL_TEXTURE_CUBE_MAP_POSITIVE_Y, ""), SHADOWLAB_GL(GL_TEXTURE_CUBE_MAP_NEGATIVE_Y, ""),
        SHADOWLAB_GL(GL_TEXTURE_CUBE_MAP_POSITIVE_Z, ""), SHADOWLAB_GL(GL_TEXTURE_CUBE_MAP_NEGATIVE_Z, "")};
    return image.cube ? faces[face] : glBinding(image);
}

} // namespace shadowlab
