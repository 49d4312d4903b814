#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>

#include <algorithm>
#include <array>
#include <bit>

namespace shadowlab {

using Rgba = glm::u8vec4;

/// The background of every view.
inline constexpr Rgba emptyColor{27, 29, 34, 255};
/// A shadow map texel that still has the clear depth of 1.
inline constexpr Rgba clearedColor{52, 54, 62, 255};

/// Orange and blue, which colour-blind readers can tell apart, on a dark image or on white paper.
inline constexpr Rgba wronglyLitColor{255, 150, 0, 255};
inline constexpr Rgba wronglyDarkColor{30, 150, 255, 255};

/// A lookup table of colours for values in [0, 1].
struct Colormap {
    std::array<Rgba, 512> colors;

    Rgba operator()(float position) const
    {
        return colors[position > 0 ? int(std::min(position, 1.f) * float(colors.size() - 1)) : 0];
    }
};

/// From near (0) to far (1). Luminance decreases monotonically, so it is also legible in greyscale.
extern const Colormap depthColor;
/// Greys for the clay-shaded scene behind a buffer's values. A value of 0 means no surface.
extern const Colormap clayColor;

/// Stencil counts of a greater magnitude are clamped to this one's colour.
inline constexpr int maxColoredCount = 6;
/// Shades of the front faces' vermilion for positive counts, and of the back faces' green for negative ones.
Rgba countColor(int count);

// These run for every pixel of a view, so they are inline.

inline Rgba mixColors(Rgba from, Rgba to, float fraction)
{
    const auto weight =
        std::uint32_t(256 * fraction + 0.5f); // NOLINT(bugprone-incorrect-roundings): it is never negative.
    // Two channels fit in one word, with room for their products.
    const auto mixPair = [&](int shift) {
        const auto pair = [shift](Rgba color) { return std::bit_cast<std::uint32_t>(color) >> shift & 0x00FF'00FF; };
        return (pair(from) * (256 - weight) + pair(to) * weight + 0x0080'0080) & 0xFF00'FF00;
    };
    return std::bit_cast<Rgba>(mixPair(0) >> 8 | mixPair(8));
}

/// For a buffer that the current technique does not use.
inline Rgba dimColor(Rgba color)
{
    return mixColors(color, emptyColor, 0.45f);
}

} // namespace shadowlab
