#include "renderer/views/Histogram.h"

#include <algorithm>

namespace shadowlab {

Histogram Histogram::fromImage(const ViewImage& image)
{
    constexpr int binCount = 64;
    const bool isDepth = image.view == View::Depth || image.view == View::Range || image.view == View::Projected;
    Histogram histogram;
    std::vector<float> values;
    for (const float value : image.values.cells)
        if (!std::isnan(value) && !(isDepth && value >= 1))
            values.push_back(value);
    if (values.empty())
        return histogram;

    const auto [minimum, maximum] = std::ranges::minmax(values);
    const bool isInteger = image.view == View::Stencil;
    const float margin = isInteger ? 0.5f : minimum == maximum ? 1e-3f : 0;
    histogram.range = {minimum - margin, maximum + margin};
    histogram.bins.resize(isInteger ? int(maximum - minimum) + 1 : binCount);
    const std::size_t count = histogram.bins.size();
    for (const float value : values)
        ++histogram.bins[std::min(std::size_t(histogram.range.toFraction(value) * float(count)), count - 1)];
    return histogram;
}

} // namespace shadowlab
