// These loops see every vertex and triangle of a frame, so they work on four numbers at once.

#include "renderer/optimizer/SmallTriangleCuller.h"

#include "renderer/core/Parallel.h"
#include "renderer/scene/Bounds.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <ranges>

namespace shadowlab {
namespace {

using Floats [[gnu::vector_size(16)]] = float;
using Ints [[gnu::vector_size(16)]] = std::int32_t;

constexpr Index culledTriangle = ~Index(0);

auto minLanes(auto a, auto b)
{
    return a < b ? a : b;
}

auto maxLanes(auto a, auto b)
{
    return a > b ? a : b;
}

Floats absLanes(Floats numbers)
{
    return maxLanes(numbers, -numbers);
}

/// One corner of each of four triangles.
struct Corners {
    Floats x, y;
};

/// For each corner of the unit square, numbers that are negative where that is clearly on the outer side of the edge.
/// `winding` is the sign of the triangle's area.
std::array<Floats, 4> evaluateEdgeFunction(const Corners& from, const Corners& to, Floats winding, float margin)
{
    const Floats x = winding * (to.x - from.x), y = winding * (to.y - from.y);
    const Floats atOrigin = winding * (from.x * to.y - from.y * to.x) + margin * (absLanes(x) + absLanes(y) + margin);
    return {atOrigin, atOrigin - y, atOrigin + x, atOrigin + x - y};
}

/// Not zero for the triangles that clearly cover no corner of the unit square.
Ints testMissesUnitSquare(const Corners& a, const Corners& b, const Corners& c, float margin)
{
    const Floats area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    const Floats winding = area < 0 ? Floats{} - 1 : Floats{} + 1;
    const auto ab = evaluateEdgeFunction(a, b, winding, margin), bc = evaluateEdgeFunction(b, c, winding, margin),
               ca = evaluateEdgeFunction(c, a, winding, margin);
    Ints missed = absLanes(area) >= 0; // Not where a corner is behind the eye.
    for (std::size_t i = 0; i < 4; ++i)
        missed &= minLanes(minLanes(ab[i], bc[i]), ca[i]) < 0;
    return missed;
}

} // namespace

void SmallTriangleCuller::project(std::span<const glm::vec3> positions, const glm::mat4& clipFromModel, glm::ivec2 size,
                                  float margin)
{
    m_clipFromModel = clipFromModel;
    m_size = size;
    m_margin = margin;
    m_points.resize(std::max(m_points.size(), positions.size()));
    parallelFor(getBatchCount(positions.size()), [&](std::size_t batch) {
        // The four lanes count pixels from the right, the top, the left and the bottom.
        const Floats extent{float(size.x), float(size.y), float(size.x), float(size.y)};
        const Floats middle = extent / 2 + Floats{0.5f, 0.5f, -0.5f, -0.5f}, padding = Floats{0, 0, 1, 1} + margin;
        const Ints ends{size.x, size.y, 1, 1};
        const glm::vec4 depthRow = glm::transpose(clipFromModel)[3];
        std::array<Floats, 4> columns{};
        for (int i = 0; i < 4; ++i) {
            const glm::vec4 column = clipFromModel[i];
            columns[i] = Floats{-column.x, -column.y, column.x, column.y} * extent / 2;
        }
        const Point behindEye{Span{0, 0, std::int16_t(-size.x), std::int16_t(-size.y)},
                              glm::vec2(std::numeric_limits<float>::quiet_NaN())};

        Point* point = &m_points[batch * batchSize];
        for (const glm::vec3 at : positions.subspan(batch * batchSize) | std::views::take(batchSize)) {
            const float w = glm::dot(depthRow, glm::vec4(at, 1));
            const Floats pixels = (columns[0] * at.x + columns[1] * at.y + columns[2] * at.z + columns[3]) / w + middle;
            // Truncating numbers that were made positive is a quick floor.
            const Ints whole = __builtin_convertvector(minLanes(maxLanes(pixels + padding, Floats{}), extent), Ints);
            if (w > 0) [[likely]]
                *point++ = {__builtin_convertvector(ends - whole, Span), {pixels[2], pixels[3]}};
            else
                *point++ = behindEye;
        }
    });
}

SmallTriangleCuller::Span SmallTriangleCuller::getPixelSpan(const Index* corners) const
{
    return minLanes(minLanes(m_points[corners[0]].span, m_points[corners[1]].span), m_points[corners[2]].span);
}

glm::vec2 SmallTriangleCuller::projectToPixel(glm::vec3 position) const
{
    return (glm::vec2(projectPoint(m_clipFromModel, position)) + 1.f) * m_size / 2.f - 0.5f;
}

void SmallTriangleCuller::markMisses(std::span<Index> triangles, std::span<const Index> candidates,
                                     const Index* corners) const
{
    for (std::size_t first = 0; first < candidates.size(); first += 4) {
        std::array<Index*, 4> lanes{};
        std::array<std::array<Floats, 4>, 3> rows{};
        for (std::size_t lane = 0; lane < 4; ++lane) {
            lanes[lane] = &triangles[candidates[std::min(first + lane, candidates.size() - 1)]];
            const Index* triangle = corners + 3 * std::size_t(*lanes[lane]);
            const Span span = getPixelSpan(triangle);
            const Floats centre = __builtin_convertvector(__builtin_convertvector(span, Ints), Floats);
            for (std::size_t i = 0; i < 3; ++i) {
                const glm::vec2 pixel = m_points[triangle[i]].pixel;
                rows[i][lane] = Floats{pixel.x, pixel.y} - centre;
            }
        }
        const auto transposed = [](const std::array<Floats, 4>& row) {
            const Floats low = __builtin_shufflevector(row[0], row[1], 0, 4, 1, 5);
            const Floats high = __builtin_shufflevector(row[2], row[3], 0, 4, 1, 5);
            return Corners{__builtin_shufflevector(low, high, 0, 1, 4, 5),
                           __builtin_shufflevector(low, high, 2, 3, 6, 7)};
        };
        const Ints missed =
            testMissesUnitSquare(transposed(rows[0]), transposed(rows[1]), transposed(rows[2]), m_margin);
        for (std::size_t lane = 0; lane < 4; ++lane)
            *lanes[lane] |= Index(missed[lane]);
    }
}

std::span<Index> SmallTriangleCuller::partitionOverlapping(std::span<Index> triangles, const Index* corners,
                                                           glm::vec2 low, glm::vec2 high) const
{
    const glm::i16vec2 first = glm::clamp(low, glm::vec2(0), m_size), last = glm::clamp(high, glm::vec2(0), m_size);
    const Span limits{last.x, last.y, std::int16_t(-first.x), std::int16_t(-first.y)};
    std::size_t keptCount = 0;
    for (Index& triangle : triangles)
        if (std::bit_cast<std::uint64_t>(getPixelSpan(corners + 3 * std::size_t(triangle)) > limits) == 0)
            std::swap(triangles[keptCount++], triangle);
    return triangles.first(keptCount);
}

// Branchless: the loops write every triangle, and then advance or not.
Indices SmallTriangleCuller::selectCovering(std::span<Index> triangles, const Index* corners) const
{
    std::array<Index, batchSize>
        tinyTriangles; // Places in `triangles` of those with at most 2 × 2 pixel centres in their box.
    std::size_t keptCount = 0, tinyCount = 0;
    for (const Index triangle : triangles) {
        const Span span = getPixelSpan(corners + 3 * std::size_t(triangle));
        // From the first centre to the last, across and up, in 16 bits each.
        const auto lengths =
            std::uint32_t(std::bit_cast<std::uint64_t>(-span - __builtin_shufflevector(span, span, 2, 3, 0, 1)));
        triangles[keptCount] = triangle;
        tinyTriangles[tinyCount] = Index(keptCount);
        tinyCount += (lengths & 0xFFFE'FFFE) == 0;
        keptCount += (lengths & 0x8000'8000) == 0;
    }
    markMisses(triangles, std::span(tinyTriangles).first(tinyCount), corners);

    std::size_t written = 0;
    for (const Index triangle : triangles.first(keptCount)) {
        triangles[written] = triangle;
        written += triangle != culledTriangle;
    }
    Indices kept(3 * written);
    for (std::size_t i = 0; i < written; ++i)
        std::copy_n(corners + 3 * std::size_t(triangles[i]), 3, &kept[3 * i]);
    return kept;
}

} // namespace shadowlab
