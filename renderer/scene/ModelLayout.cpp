#include "renderer/scene/ModelLayout.h"

#include <glm/gtx/component_wise.hpp>

#include <algorithm>
#include <numeric>
#include <ranges>

namespace shadowlab {
namespace {

Index findLargestPart(const Topology& topology)
{
    const auto getDiagonal = [](const Topology::Part& part) { return part.bounds.diagonal(); };
    return Index(std::ranges::max_element(topology.parts, {}, getDiagonal) - topology.parts.begin());
}

Bounds getBoundsWithout(const Topology& topology, Index excludedPart)
{
    Bounds bounds;
    for (Index part = 0; part < topology.parts.size(); ++part)
        if (part != excludedPart)
            bounds.add(topology.parts[part].bounds);
    return bounds;
}

/// Whether `part` has a floor on which `contents` stands.
bool supports(const Mesh& mesh, Index part, const Bounds& contents)
{
    constexpr float minFootprintFraction = 0.3f;
    const float tolerance = contents.diagonal() / 4;
    const glm::dvec3 size = mesh.topology.parts[part].bounds.size();
    return computeHorizontalArea(mesh, contents.min.y - tolerance, contents.min.y + tolerance, part) >
           minFootprintFraction * size.x * size.z;
}

/// The material of the part's first triangle.
const Material& getPartMaterial(const Mesh& mesh, Index part)
{
    const Indices& parts = mesh.topology.partOfTriangle;
    return mesh.materials[mesh.findSection(Index(std::ranges::find(parts, part) - parts.begin())).material];
}

/// A part that is a sphere, a hemisphere or a box has all its points at about one distance from its centre.
struct DomeShape {
    bool isRound, facesInward;
};

DomeShape measureDome(const Mesh& mesh, Index part)
{
    const Topology& topology = mesh.topology;
    const Bounds& bounds = topology.parts[part].bounds;
    const glm::vec3 centre(bounds.centre().x, bounds.max.y - bounds.size().x / 2, bounds.centre().z);
    float minRadius = std::numeric_limits<float>::max(), maxRadius = 0;
    qint64 inwardBalance = 0;
    for (Index triangle = 0; triangle < topology.triangleCount(); ++triangle) {
        if (topology.partOfTriangle[triangle] != part)
            continue;
        minRadius = std::min(minRadius, glm::distance(topology.corner(triangle, 0), centre));
        maxRadius = std::max(maxRadius, glm::distance(topology.corner(triangle, 0), centre));
        inwardBalance += glm::dot(mesh.planes[triangle], glm::vec4(bounds.centre(), 1)) > 0 ? 1 : -1;
    }
    return {minRadius > 0.8f * maxRadius, inwardBalance > 0};
}

/// Leaves out the parts that have little area, and are far from those that have nearly all of it.
ModelLayout excludeStrayParts(const Mesh& mesh)
{
    constexpr double mainAreaFraction = 0.95;
    constexpr float minStrayDistance = 3; // In diagonals of the main parts.
    const Topology& topology = mesh.topology;
    std::vector<double> areas(topology.parts.size());
    for (Index triangle = 0; triangle < topology.triangleCount(); ++triangle)
        areas[topology.partOfTriangle[triangle]] += glm::length(topology.computeAreaNormal(triangle));
    Indices order(std::from_range, std::views::iota(Index(0), Index(areas.size())));
    std::ranges::sort(order, std::greater(), [&](Index part) { return areas[part]; });

    Bounds main = mesh.translucent ? mesh.translucent->bounds : Bounds();
    double remainingArea = mainAreaFraction * std::reduce(areas.begin(), areas.end());
    for (const Index part : order)
        if (std::exchange(remainingArea, remainingArea - areas[part]) > 0)
            main.add(topology.parts[part].bounds);

    ModelLayout layout{main};
    for (const Topology::Part& part : topology.parts) {
        if (main.distanceTo(part.bounds.centre()) > minStrayDistance * main.diagonal())
            ++layout.strayPartCount;
        else
            layout.subject.add(part.bounds);
    }
    return layout;
}

} // namespace

double computeHorizontalArea(const Mesh& mesh, float minY, float maxY, std::optional<Index> part)
{
    constexpr float minNormalY = 0.966f;
    const Topology& topology = mesh.topology;
    double area = 0;
    for (Index triangle = 0; triangle < topology.triangleCount(); ++triangle) {
        if (std::abs(mesh.planes[triangle].y) < minNormalY || (part && topology.partOfTriangle[triangle] != *part))
            continue;
        const float y =
            (topology.corner(triangle, 0) + topology.corner(triangle, 1) + topology.corner(triangle, 2)).y / 3;
        if (y >= minY && y <= maxY)
            area += glm::length(topology.computeAreaNormal(triangle)) / 2;
    }
    return area;
}

ModelLayout analyzeLayout(const Mesh& mesh)
{
    if (mesh.topology.parts.size() < 2)
        return {mesh.bounds};

    constexpr float minGroundRatio = 8;
    const Index largest = findLargestPart(mesh.topology);
    const Bounds& ground = mesh.topology.parts[largest].bounds;
    const Bounds others = getBoundsWithout(mesh.topology, largest);
    const bool isFlat = ground.size().y < std::min(ground.size().x, ground.size().z) / minGroundRatio;
    if (isFlat && ground.diagonal() > minGroundRatio * others.diagonal() && others.centre().y > ground.max.y &&
        ground.distanceTo(others.centre()) < others.diagonal() && supports(mesh, largest, others))
        return {.subject = others, .hasGround = true};
    return excludeStrayParts(mesh);
}

std::optional<Index> findBackdropPart(const Mesh& mesh)
{
    if (mesh.topology.parts.size() < 2)
        return std::nullopt;
    const Index part = findLargestPart(mesh.topology);
    const Bounds& dome = mesh.topology.parts[part].bounds;
    const Bounds contents = getBoundsWithout(mesh.topology, part);
    const glm::vec3 overhang = glm::max(contents.max - dome.max, (dome.min - contents.min) * glm::vec3(1, 0, 1));
    const float heightRatio = dome.size().y / contents.size().y;
    if (glm::compMax(overhang) > 0.05f * dome.size().x || !(heightRatio > 2) || supports(mesh, part, contents))
        return std::nullopt;

    const Material& material = getPartMaterial(mesh, part);
    const auto [isRound, facesInward] = measureDome(mesh, part);
    if (material.isSingleSided)
        return facesInward ? std::optional(part) : std::nullopt;
    // A two-sided part could as well be the outside of a hollow model, so it needs more evidence.
    const bool isSelfLit = material.isUnlit || glm::compMax(material.emission) > 0.5f;
    return isRound && (isSelfLit || (material.texture && heightRatio > 10)) ? std::optional(part) : std::nullopt;
}

} // namespace shadowlab
