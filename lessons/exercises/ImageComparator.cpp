#include "lessons/exercises/ImageComparator.h"

#include "renderer/analysis/PixelCoordinates.h"
#include "renderer/frame/FramePlan.h"
#include "renderer/techniques/Techniques.h"
#include "renderer/views/Figure.h"

#include <algorithm>

namespace shadowlab {
namespace {

/// A visibility this close to 0 or 255 counts as that. It is less than one tap of a 5×5 filter.
constexpr int visibilityTolerance = 8;
constexpr std::size_t minShadowedCount = 200;

/// Counts errors in blocks of pixels, so that two different acne patterns in one region still match.
std::vector<int> countErrorsPerBlock(const std::vector<ComparisonResult>& results, ErrorKind kind)
{
    constexpr int blockSize = 8;
    std::vector<int> counts;
    for (const ComparisonResult& result : results) {
        Array2D<int> blocks(gradingSize / blockSize);
        for (int y = 0; y < gradingSize.y; ++y)
            for (int x = 0; x < gradingSize.x; ++x)
                blocks[{x / blockSize, y / blockSize}] += result.errors[{x, y}] == kind;
        counts.append_range(blocks.cells);
    }
    return counts;
}

} // namespace

ImageComparator::ImageComparator(const TestScene& scene, RayTracer& tracer) : m_tolerance(scene.tolerance)
{
    traceGroundTruth(scene.state, *tracer.prepare(scene.state.scene));
    for (int y = 0; y < gradingSize.y; ++y)
        for (int x = 0; x < gradingSize.x; ++x)
            classifyEdge({x, y});
    for (const Pixel& pixel : m_groundTruth.cells) {
        (pixel.expected == Expected::Lit ? m_litCount : m_shadowedCount) += pixel.isInterior;
        m_edgeCount += pixel.isEdge;
    }
    if (m_shadowedCount < minShadowedCount)
        throw InputError{.location = "Scene: " + scene.title,
                         .cause = "The camera sees too little cast shadow to grade an answer.",
                         .remedy = "Move the camera or the light, or narrow the margin."};
}

void ImageComparator::traceGroundTruth(const SceneState& state, const RayScene& rays)
{
    const Light& light = state.scene.lights.front();
    const ViewProjection camera = state.scene.camera.viewpoint(float(gradingSize.x) / float(gradingSize.y));
    for (int y = 0; y < gradingSize.y; ++y) {
        for (int x = 0; x < gradingSize.x; ++x) {
            const Segment ray = makePixelRay(camera, gradingSize, {x, y});
            const std::optional<Hit> hit = rays.firstSurface(ray);
            if (!hit)
                continue;
            Pixel& pixel = m_groundTruth[flipRow({x, y}, gradingSize)];
            const bool onPlane = state.scene.objects[hit->object].isPlane();
            pixel.planeIndex = onPlane ? int(hit->object) : -1;
            pixel.brightness =
                (onPlane ? 0.6f : 0.45f) + 0.5f * std::abs(glm::dot(hit->normal, glm::normalize(ray.direction)));
            const bool facesLight =
                glm::dot(hit->normal, light.towardsLight(hit->position)) > 0 && light.isInLightCone(hit->position);
            if (facesLight && (onPlane || !getCapabilities(state).shadowsOnlyPlanes))
                pixel.expected = rays.isLit(*hit, light) ? Expected::Lit : Expected::Shadowed;
        }
    }
}

void ImageComparator::classifyEdge(glm::ivec2 position)
{
    Pixel& pixel = m_groundTruth[position];
    pixel.isInterior = pixel.expected != Expected::Ignored;
    const int radius = std::max(m_tolerance.margin, 1);
    for (int y = -radius; y <= radius; ++y) {
        for (int x = -radius; x <= radius; ++x) {
            const Pixel& other = m_groundTruth[glm::clamp(position + glm::ivec2(x, y), glm::ivec2(0), gradingSize - 1)];
            if (other.expected == pixel.expected)
                continue;
            pixel.isInterior &= m_tolerance.margin == 0;
            pixel.isEdge |= std::abs(x) + std::abs(y) == 1 && pixel.planeIndex >= 0 &&
                            other.planeIndex == pixel.planeIndex && pixel.expected != Expected::Ignored &&
                            other.expected != Expected::Ignored;
        }
    }
}

ErrorKind ImageComparator::classifyError(const Pixel& pixel, int visibility) const
{
    const bool isDark = visibility <= visibilityTolerance, isLit = visibility >= 255 - visibilityTolerance;
    if (pixel.isEdge && m_tolerance.minSoftPercent > 0)
        return isDark || isLit ? ErrorKind::HardEdge : ErrorKind::None;
    if (!pixel.isInterior)
        return ErrorKind::None;
    if (pixel.expected == Expected::Lit)
        return isLit ? ErrorKind::None : ErrorKind::WronglyDark;
    return isDark ? ErrorKind::None : ErrorKind::WronglyLit;
}

ComparisonResult ImageComparator::compare(const VisibilityImage& image) const
{
    ComparisonResult result{image, Array2D<ErrorKind>(gradingSize)};
    int minimum = 255, maximum = 0;
    for (auto&& [pixel, visibility, error] : std::views::zip(m_groundTruth.cells, image.cells, result.errors.cells)) {
        error = classifyError(pixel, visibility);
        if (!pixel.isInterior)
            continue;
        minimum = std::min<int>(minimum, visibility);
        maximum = std::max<int>(maximum, visibility);
        result.contrast +=
            visibility / 255.0 / (pixel.expected == Expected::Lit ? double(m_litCount) : -double(m_shadowedCount));
    }
    if (minimum == maximum)
        result.constantVisibility = maximum;

    const auto count = [&](ErrorKind kind) { return std::size_t(std::ranges::count(result.errors.cells, kind)); };
    const std::size_t wronglyLit = count(ErrorKind::WronglyLit), wronglyDark = count(ErrorKind::WronglyDark);
    const auto allowed = std::size_t(double(m_shadowedCount) * m_tolerance.maxWrongPercent / 100);
    const double softPercent =
        100 - 100.0 * double(count(ErrorKind::HardEdge)) / double(std::max<std::size_t>(m_edgeCount, 1));
    const bool isSoftEnough = softPercent >= m_tolerance.minSoftPercent;
    result.passed = wronglyLit + wronglyDark <= allowed && isSoftEnough;
    result.accuracy = result.passed ? 1 : std::max(result.contrast, 0.0);
    if (!isSoftEnough)
        result.accuracy *= softPercent / m_tolerance.minSoftPercent;
    result.summary = QString("%1 pixels wrongly lit and %2 wrongly dark, where %3 may be wrong")
                         .arg(formatCount(wronglyLit), formatCount(wronglyDark), formatCount(allowed));
    if (m_tolerance.minSoftPercent > 0)
        result.summary += QString("; %1 % of the edge is soft, where %2 % must be")
                              .arg(int(softPercent))
                              .arg(m_tolerance.minSoftPercent);
    return result;
}

QImage ImageComparator::paintErrors(const ComparisonResult& result) const
{
    Array2D<Rgba> pixels(gradingSize);
    for (std::size_t i = 0; i < pixels.cells.size(); ++i) {
        const float brightness = m_groundTruth.cells[i].brightness, visibility = float(result.image.cells[i]) / 255;
        const Rgba shaded = brightness > 0 ? Rgba(glm::vec3(brightness * (60 + 130 * visibility)), 255) : emptyColor;
        pixels.cells[i] =
            std::array{shaded, wronglyLitColor, wronglyDarkColor, hardEdgeColor}[std::size_t(result.errors.cells[i])];
    }
    return toImage(pixels);
}

double computeErrorSimilarity(const std::vector<ComparisonResult>& first, const std::vector<ComparisonResult>& second)
{
    std::vector<std::pair<double, double>> overlaps;
    double totalUnionSize = 0;
    for (const ErrorKind kind : {ErrorKind::WronglyLit, ErrorKind::WronglyDark, ErrorKind::HardEdge}) {
        auto& [intersectionSize, unionSize] = overlaps.emplace_back();
        for (const auto [a, b] : std::views::zip(countErrorsPerBlock(first, kind), countErrorsPerBlock(second, kind))) {
            intersectionSize += std::min(a, b);
            unionSize += std::max(a, b);
        }
        totalUnionSize += unionSize;
    }
    // The lowest Jaccard index of any significant kind, so that an all-dark floor cannot outweigh misplaced shadows.
    double similarity = totalUnionSize > 0 ? 1 : 0;
    for (const auto& [intersectionSize, unionSize] : overlaps)
        if (unionSize > totalUnionSize / 30)
            similarity = std::min(similarity, intersectionSize / unionSize);
    return similarity;
}

} // namespace shadowlab
