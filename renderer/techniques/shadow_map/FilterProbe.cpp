#include "renderer/techniques/shadow_map/FilterProbe.h"

#include "renderer/analysis/ProbeReport.h"

namespace shadowlab {
namespace {

constexpr ShaderFeature probeCaptureFeature{"PROBE_CAPTURE"};

/// As numbered in probe_capture.glsl.
enum class CaptureKind { FilterTap, SearchTap, FilterState };

/// Runs the lookup pass's own shader on one fragment, once for each value that it captures.
std::vector<glm::vec4> captureValues(const ExecutedFrame& frame, const Pass& fragmentQuery, CaptureKind kind)
{
    Pass lookup = *frame.plan.findPasses(PassRole::ShadowMapLookup).front();
    std::tie(lookup.target, lookup.clear, lookup.state, lookup.draws) =
        std::tie(fragmentQuery.target, fragmentQuery.clear, fragmentQuery.state, fragmentQuery.draws);
    lookup.program.setFeature(probeCaptureFeature);
    const auto captureValue = [&](int index) {
        Pass query = lookup;
        query.uniforms += {{"captureKind", int(kind)}, {"captureIndex", index}};
        return frame.queryFragment(query);
    };

    // Index −1 gives the counts. An edited shader may capture without end.
    const int count = int(std::min(captureValue(-1)[int(kind)], 512.f));
    return std::views::iota(0, std::max(count, 0)) | std::views::transform(captureValue) |
           std::ranges::to<std::vector>();
}

std::vector<FilterTap> makeFilterTaps(const std::vector<glm::vec4>& captured, const ExecutedFrame& frame,
                                      const ShadowMap& map, const ShadowMapCoord& centre, float distance)
{
    if (captured.empty())
        return {};
    std::vector<ShadowMapCoord> coords;
    coords.reserve(captured.size());
    for (const glm::vec4 values : captured)
        coords.push_back({centre.face, centre.texels + glm::vec2(values)});

    std::vector<FilterTap> taps;
    for (const auto& [values, coord, stored] : std::views::zip(captured, coords, readTexels(frame, map, coords)))
        taps.push_back({values, coord.texel(), values.z, stored, values.w, coord.toWorld(map, distance)});
    return taps;
}

QString formatDecimals(double value, int decimalCount)
{
    return QString::number(value, 'f', decimalCount).replace('-', "−");
}

std::vector<QStringList> tabulateTaps(const std::vector<FilterTap>& taps, bool isBlockerSearch)
{
    std::vector<QStringList> table{{"Across", "Up", "Compared", "Stored", isBlockerSearch ? "Blocker" : "Lit"}};
    for (const FilterTap& tap : taps)
        table.push_back({formatDecimals(tap.offset.x, 1), formatDecimals(tap.offset.y, 1),
                         formatDecimals(tap.compared, 4), formatDecimals(tap.stored, 4),
                         isBlockerSearch ? (tap.lit > 0 ? "no" : "yes") : formatDecimals(tap.lit, 2)});
    return table;
}

Readout describePenumbraEstimate(const std::vector<FilterTap>& search, const PenumbraEstimate& estimate)
{
    const QString found = QString("%1 of %2 taps within %3 texels find a blocker")
                              .arg(std::ranges::count(search, 0.f, &FilterTap::lit))
                              .arg(search.size())
                              .arg(formatNumber(estimate.searchRadius, 3));
    if (estimate.blocker == 0)
        return {"The penumbra estimate", found + ", so the point is lit and nothing is filtered."};
    return {"The penumbra estimate", found + QString(". Their mean distance from the light is %1 and the receiver's is "
                                                     "%2, so the light's disk has a radius of %3 texels in the map.")
                                                 .arg(formatNumber(estimate.blocker), formatNumber(estimate.receiver),
                                                      formatNumber(estimate.radius, 3))};
}

Readout describeFilterTaps(const std::vector<FilterTap>& taps)
{
    double sum = 0;
    for (const FilterTap& tap : taps)
        sum += tap.lit;
    return {"The filter's taps",
            QString("The results of %1 taps add up to %2, so their mean is %3. Offsets are in texels.")
                .arg(taps.size())
                .arg(formatDecimals(sum, 2), formatDecimals(sum / double(taps.size()), 2)),
            tabulateTaps(taps, false)};
}

Readout describeBounds(const std::vector<ChebyshevBound>& bounds)
{
    const bool isWarped = bounds.size() > 1;
    Readout readout{"The moments and Chebyshev's bound",
                    QString("The bound is σ² / (σ² + (t − μ)²), or 1 where t is at most μ. ") +
                        (isWarped ? "The lesser of the two counts" : "It is the most light that could arrive") +
                        ", and light-bleeding reduction then clips its low end.",
                    {{""}, {"Mean μ"}, {"Mean of squares"}, {"Variance σ²"}, {"Fragment's depth t"}, {"Bound"}}};
    for (const auto& [index, bound] : std::views::enumerate(bounds)) {
        readout.table[0] << (!isWarped ? "Linear depth" : index == 0 ? "Positive warp" : "Negative warp");
        const std::array<double, 5> numbers{bound.mean, bound.meanOfSquares, bound.variance(), bound.depth,
                                            bound.bound};
        for (std::size_t row = 0; row < numbers.size(); ++row)
            readout.table[row + 1] << formatNumber(numbers[row]);
    }
    return readout;
}

QJsonArray filterTapsToJson(const std::vector<FilterTap>& taps)
{
    QJsonArray array;
    for (const FilterTap& tap : taps)
        array << QJsonObject{{"offset", toJson(tap.offset)},
                             {"texel", toJson(tap.texel)},
                             {"compared_depth", tap.compared},
                             {"stored_depth", tap.stored},
                             {"share", tap.lit}};
    return array;
}

} // namespace

FilterProbe FilterProbe::capture(const ExecutedFrame& frame, const ShadowMap& map, const ShadowMapCoord& coord,
                                 glm::vec3 position, const Pass& fragmentQuery)
{
    const auto captureTaps = [&](CaptureKind kind) {
        return makeFilterTaps(captureValues(frame, fragmentQuery, kind), frame, map, coord,
                              getLightDistance(map, coord.face, position));
    };
    FilterProbe result{captureTaps(CaptureKind::SearchTap), captureTaps(CaptureKind::FilterTap)};
    for (const glm::vec4 values : captureValues(frame, fragmentQuery, CaptureKind::FilterState)) {
        if (usesMoments(map.filter))
            result.bounds.push_back({values.x, values.y, values.z, values.w});
        else
            result.penumbra = {values.x, values.y, values.z, values.w};
    }
    return result;
}

std::vector<Readout> FilterProbe::describe() const
{
    std::vector<Readout> readouts;
    if (penumbra)
        readouts.push_back(describePenumbraEstimate(search, *penumbra));
    if (!taps.empty())
        readouts.push_back(describeFilterTaps(taps));
    if (!search.empty())
        readouts.push_back({"The blocker search", "A blocker is a texel that is nearer the light than the receiver.",
                            tabulateTaps(search, true)});
    if (!bounds.empty())
        readouts.push_back(describeBounds(bounds));
    return readouts;
}

QJsonObject FilterProbe::toJsonObject() const
{
    QJsonArray boundArray;
    for (const ChebyshevBound& bound : bounds)
        boundArray << QJsonObject{{"mean", bound.mean},
                                  {"mean_of_squares", bound.meanOfSquares},
                                  {"variance", bound.variance()},
                                  {"depth", bound.depth},
                                  {"bound", bound.bound}};
    QJsonObject json{{"taps", filterTapsToJson(taps)}, {"search", filterTapsToJson(search)}, {"bounds", boundArray}};
    if (penumbra)
        json["penumbra"] = QJsonObject{{"receiver", penumbra->receiver},
                                       {"blocker", penumbra->blocker},
                                       {"search_radius", penumbra->searchRadius},
                                       {"radius", penumbra->radius}};
    return json;
}

} // namespace shadowlab
