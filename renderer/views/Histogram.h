#pragma once

#include "renderer/views/ViewImage.h"

namespace shadowlab {

/// The distribution of an image's values, in bins of equal width.
struct Histogram {
    ValueRange range;
    std::vector<std::size_t> bins; ///< Empty if the image has no values.

    /// The stencil gets one bin for each count, centred on it. Depths of 1 are excluded.
    static Histogram fromImage(const ViewImage& image);
};

} // namespace shadowlab
