#pragma once

#include "renderer/core/Lazy.h"
#include "renderer/scene/Bounds.h"
#include "renderer/scene/Material.h"

#include <QString>

#include <optional>
#include <span>
#include <variant>
#include <vector>

namespace shadowlab {

enum class Format { R8, Rgba8, Rgba16, R32F, Rg32F, Rgba32F, Depth16, Depth24, Depth32F, Depth24Stencil8 };

inline bool isDepthFormat(Format format)
{
    return format >= Format::Depth16;
}

/// A texture that passes draw into and read. Equal values mean the same texture.
struct TextureDesc {
    QString name;
    glm::ivec2 size{1};
    Format format = Format::Rgba8;
    bool cube = false;
    int layers = 1; ///< With more than one it is an array texture, whose layers are drawn as a cube map's faces are.

    int faces() const { return cube ? 6 : layers; }
    bool operator==(const TextureDesc&) const = default;
};

/// A finished image in a texture, which other contexts of the share group may read for as long as they hold this.
struct SharedTexture {
    unsigned name = 0;
    glm::ivec2 size{0};
};

/// A rectangle of pixels, from the bottom left.
struct PixelRect {
    glm::ivec2 origin{0}, size{0};

    /// The pixels of a target of that size that the convex hull of these points of clip space may touch.
    static PixelRect around(std::span<const glm::vec4> points, glm::ivec2 target);
    bool empty() const { return size.x <= 0 || size.y <= 0; }
    std::size_t area() const { return std::size_t(size.x) * size.y; }
    PixelRect united(const PixelRect& other) const;
    bool operator==(const PixelRect&) const = default;
};

/// A framebuffer's attachments.
struct RenderTarget {
    std::vector<TextureDesc> colors;
    std::optional<TextureDesc> depth;
    int cubeFace = 0;                 ///< Or an array texture's layer.
    std::optional<PixelRect> part;    ///< Without it, all of the images.
    std::optional<PixelRect> scissor; ///< Keeps drawing to these pixels, and leaves the viewport as it is.

    /// With that one attachment.
    static RenderTarget fromTexture(const TextureDesc& image, int cubeFace = 0);

    std::vector<TextureDesc> images() const;
    PixelRect viewport() const { return part.value_or(PixelRect{.size = (depth ? *depth : colors.front()).size}); }
    bool operator==(const RenderTarget&) const = default;
};

enum class Filter { Nearest, Linear, Mipmaps, NearestMipmaps };

struct SamplerState {
    Filter filter = Filter::Nearest;
    Wrap wrap = Wrap::Edge;
    bool compare = false;       ///< For a shadow sampler.
    std::optional<Wrap> wrapT;  ///< For the t axis, if it differs.
    bool isAnisotropic = false; ///< Where the driver supports that.

    Filter getMagnificationFilter() const
    {
        return filter == Filter::Nearest || filter == Filter::NearestMipmaps ? Filter::Nearest : Filter::Linear;
    }
    auto operator<=>(const SamplerState&) const = default;
};

/// A texture that a shader reads: one that a pass drew, an image, or an image that is made when it is first needed.
struct TextureBinding {
    std::string_view sampler;
    std::variant<TextureDesc, SharedImage, SharedLazy<SharedImage>> source;
    SamplerState sampling;

    bool operator==(const TextureBinding&) const = default;
};

/// Numbers read back from an image, in rows from the bottom.
template <class T>
struct Array2D {
    glm::ivec2 size{0};
    std::vector<T> cells;

    Array2D() = default;
    explicit Array2D(glm::ivec2 sides, T fill = {}) : size(sides), cells(std::size_t(sides.x) * sides.y, fill) {}

    const T& operator[](glm::ivec2 at) const { return cells[std::size_t(at.y) * size.x + at.x]; }
    T& operator[](glm::ivec2 at) { return cells[std::size_t(at.y) * size.x + at.x]; }
    /// The cell under `uv`, which runs from 0 to 1.
    glm::ivec2 cellAt(glm::vec2 uv) const { return glm::clamp(glm::ivec2(uv * glm::vec2(size)), {0, 0}, size - 1); }
};

} // namespace shadowlab
