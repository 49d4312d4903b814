#pragma once

#include "renderer/analysis/GroundTruth.h"
#include "renderer/frame/PassExecutor.h"
#include "renderer/views/Legend.h"
#include "renderer/views/View.h"

namespace shadowlab {

/// A rectangle in normalized image coordinates, with the origin at the bottom left.
struct Region {
    glm::vec2 low{0}, high{1};

    glm::vec2 size() const { return high - low; }
    glm::vec2 outer(glm::vec2 inside) const { return low + inside * size(); }
    glm::vec2 inner(glm::vec2 outside) const { return (outside - low) / size(); }
    bool contains(glm::vec2 point) const { return point == glm::clamp(point, low, high); }
    bool operator==(const Region&) const = default;
};

/// An interval of a buffer's values.
struct ValueRange {
    float low = 0, high = 1;

    /// Maps [low, high] to [0, 1], with clamping.
    float toFraction(float value) const
    {
        return high > low ? std::clamp((value - low) / (high - low), 0.f, 1.f) : 0.5f;
    }
    bool operator==(const ValueRange&) const = default;
};

struct ViewRequest {
    View view;
    glm::ivec2 maxSize;              ///< The image fits in this and keeps its aspect ratio.
    Region zoom;                     ///< For a view of a buffer: the part to show.
    bool usesNativeSize = false;     ///< For the depth map: ignore `maxSize`.
    std::optional<ValueRange> range; ///< For a numeric view: the colormap's domain.

    bool operator==(const ViewRequest&) const = default;
};

/// A region of an image with its own viewpoint. Only cube maps and cascades have more than one.
struct SubViewport {
    ViewProjection viewpoint;
    Region region;
    QString label;
    glm::vec4 limit{0}; ///< A plane. Points on its positive side belong to a later cascade.
};

/// The rendered result of one view.
struct ViewImage {
    View view;
    std::shared_ptr<const SharedTexture> texture;
    std::vector<SubViewport> subViewports;
    Region zoom;
    std::optional<Region> outline; ///< The depth map's edges, in the light's view.

    QString explanation;
    Legend legend;
    QString status;          ///< Why the buffer holds nothing yet.
    QString sourceTechnique; ///< The technique whose buffer this is, if not the current one.

    Array2D<float> values;                  ///< The buffer's value at each pixel of the texture, or NaN.
    glm::ivec2 texels{0};                   ///< The buffer's own size.
    std::function<QString(float)> describe; ///< Formats a value for display.
    std::optional<ErrorCounts> error;       ///< For the error view, once ground truth is traced.
};

/// A view whose passes have been submitted. Calling it waits for them and completes the image. All of a frame's views
/// are submitted first, so that the driver is not idle during readback.
using PendingViewImage = std::function<ViewImage()>;

inline PendingViewImage makeReadyImage(ViewImage image)
{
    return [image = std::move(image)]() mutable { return std::move(image); };
}

} // namespace shadowlab
