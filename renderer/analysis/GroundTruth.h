#pragma once

#include "renderer/frame/TextureDesc.h"
#include "renderer/rays/RayScene.h"

#include <stop_token>

class QThreadPool;

namespace shadowlab {

enum class Visibility : std::uint8_t { NoSurface, Lit, Dark };

/// The first light's visibility at each of the camera's pixels.
struct VisibilityBuffer : Array2D<Visibility> {
    VisibilityBuffer() = default;
    explicit VisibilityBuffer(glm::ivec2 sides, Visibility fill = {})
        : Array2D(sides, fill), fractions(sides), isEdgeOn(sides)
    {
    }

    Array2D<std::uint8_t> fractions; ///< Visibility, from 0 to 255.
    Array2D<std::uint8_t> isEdgeOn;  ///< In ground truth only.
    bool soft = false;               ///< It is the ground truth of an area light.
};

/// A filtered pixel counts as lit from this visibility.
inline constexpr float litThreshold = 0.5f;
/// A lit pixel that lacks less than this fraction of the light does not look dimmed.
inline constexpr float minVisibleDimming = 0.05f;
/// Under an area light, a pixel is wrong if its visibility is further than this from ground truth.
inline constexpr float softTolerance = 0.2f;

/// Ray tracing's result for one pixel. The probe, the error view and the error counts all judge by this.
struct GroundTruthSample {
    /// `tracedVisibility` is rounded to 8 bits, as the mask is.
    static GroundTruthSample fromHit(const Hit& hit, const Light& light, float tracedVisibility);

    /// Positive if `drawn` is wrongly lit and negative if it is wrongly dark, up to 1. Otherwise 0.
    float computeError(float drawn) const;

    float visibility = 0;
    bool soft = false;
    /// The surface gets under 1 % of the light either way, and rounding decides its side, so it is never wrong.
    bool isEdgeOn = false;
};

/// The error of one pixel. std::nullopt unless both buffers have a surface there.
std::optional<float> computeError(const VisibilityBuffer& drawn, const VisibilityBuffer& truth, glm::ivec2 pixel);

/// A technique's results, from the mask that its passes wrote.
VisibilityBuffer decodeMask(const Array2D<glm::u8vec4>& mask);

Visibility traceVisibilityAlong(const RayScene& rays, const Scene& scene, const Segment& eyeRay);
/// The result is incomplete if a stop was requested.
VisibilityBuffer traceGroundTruth(const RayScene& rays, const Scene& scene, glm::ivec2 size, QThreadPool& threads,
                                  std::stop_token stop = {});

/// Pixel counts, over the pixels where both the rasterizer and the ray find a surface.
struct ErrorCounts {
    std::size_t surface = 0;
    std::size_t dark = 0; ///< In ground truth.
    std::size_t wronglyLit = 0, wronglyDark = 0;
    std::size_t penumbra = 0;      ///< Partially lit in ground truth.
    double visibilityErrorSum = 0; ///< The sum of absolute visibility errors.

    /// Wrong pixels divided by shadowed pixels in ground truth.
    double errorFraction() const { return double(wronglyLit + wronglyDark) / double(std::max<std::size_t>(dark, 1)); }

    bool operator==(const ErrorCounts&) const = default;
};

ErrorCounts countErrors(const VisibilityBuffer& drawn, const VisibilityBuffer& truth);

} // namespace shadowlab
