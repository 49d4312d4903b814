#include "renderer/views/Colors.h"

namespace shadowlab {
namespace {

template <std::size_t Count>
Colormap makeColormap(const std::array<Rgba, Count>& stops)
{
    Colormap ramp{};
    for (std::size_t i = 0; i < ramp.colors.size(); ++i) {
        const float at = float(i * (Count - 1)) / float(ramp.colors.size());
        ramp.colors[i] = mixColors(stops[int(at)], stops[int(at) + 1], at - float(int(at)));
    }
    return ramp;
}

} // namespace

const Colormap depthColor = makeColormap<6>({{{240, 253, 250, 255},
                                              {150, 228, 228, 255},
                                              {60, 180, 215, 255},
                                              {45, 120, 200, 255},
                                              {72, 66, 170, 255},
                                              {84, 28, 118, 255}}});

const Colormap clayColor = [] {
    Colormap greys = makeColormap<2>({{{40, 42, 48, 255}, {122, 125, 134, 255}}});
    greys.colors[0] = emptyColor;
    return greys;
}();

Rgba countColor(int count)
{
    constexpr std::array<Rgba, maxColoredCount> positive{{{250, 140, 70, 255},
                                                          {215, 80, 20, 255},
                                                          {165, 38, 22, 255},
                                                          {115, 15, 40, 255},
                                                          {255, 205, 190, 255},
                                                          {255, 255, 255, 255}}};
    constexpr std::array<Rgba, maxColoredCount> negative{{{150, 240, 205, 255},
                                                          {50, 200, 155, 255},
                                                          {0, 150, 112, 255},
                                                          {0, 100, 78, 255},
                                                          {0, 58, 48, 255},
                                                          {0, 0, 0, 255}}};
    if (count == 0)
        return clayColor(0.8f);
    return (count > 0 ? positive : negative)[std::min(std::abs(count), maxColoredCount) - 1];
}

} // namespace shadowlab
