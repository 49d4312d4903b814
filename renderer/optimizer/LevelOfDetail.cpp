#include "renderer/optimizer/LevelOfDetail.h"

#include "renderer/core/Parallel.h"
#include "renderer/frame/SceneDraws.h"
#include "renderer/scene/Simplify.h"

#include <QtConcurrentRun>
#include <glm/gtx/component_wise.hpp>

namespace shadowlab {
namespace {

/// The size of one of the target's pixels where the mesh is nearest to the eye, in the mesh's own units.
float getPixelSize(const Mesh& mesh, const glm::mat4& worldFromModel, const ViewProjection& viewpoint,
                   glm::ivec2 targetSize, bool isCubeFace = false)
{
    float distance = std::numeric_limits<float>::max();
    for (const glm::vec3 corner : mesh.bounds.corners())
        distance = std::min(distance, (viewpoint.clipFromWorld() * worldFromModel * glm::vec4(corner, 1)).w);
    // One level serves all six faces, each of which measures distance along its own axis.
    if (isCubeFace)
        distance = mesh.bounds.transformed(worldFromModel).distanceTo(viewpoint.eye()) / std::sqrt(3.f);

    const glm::mat4& projection = viewpoint.clipFromView;
    const glm::vec2 pixelsPerUnit = glm::vec2(projection[0].x, projection[1].y) * glm::vec2(targetSize) / 2.f;
    return distance / glm::compMin(pixelsPerUnit) / getMaxAxisScale(worldFromModel);
}

} // namespace

SharedMesh LevelOfDetail::findLevel(const SharedMesh& mesh, float maxError)
{
    // Fewer triangles gain nothing, and more would keep a closing program waiting.
    constexpr Index minTriangleCount = 20'000, maxTriangleCount = 4'000'000;
    // A finer level would be almost as large as the mesh.
    constexpr float minRelativeError = 1.f / 8000;
    if (mesh->triangleCount() < minTriangleCount || mesh->triangleCount() > maxTriangleCount ||
        !(maxError > minRelativeError * mesh->bounds.diagonal()))
        return nullptr;

    // Motion changes maxError a little in every frame, so a level serves for a range of it.
    std::vector<Level>& levels = m_levels[mesh];
    const auto isInRange = [&](const Level& level) {
        return level.error <= maxError && level.error > 0.75f * maxError;
    };
    const auto isReady = [](const Level& level) { return level.mesh.isFinished(); };
    if (std::ranges::none_of(levels, isInRange) && std::ranges::all_of(levels, isReady)) {
        constexpr std::size_t maxLevelCount = 12;
        if (levels.size() == maxLevelCount)
            levels.erase(levels.begin());
        const float error = 0.95f * maxError;
        levels.push_back({error, QtConcurrent::run(&workerThreads(), [=] { return simplifyToError(*mesh, error); })});
        if (m_isBlocking)
            levels.back().mesh.waitForFinished();
    }

    const Level* coarsest = nullptr;
    for (const Level& level : levels)
        if (isReady(level) && level.error <= maxError && (!coarsest || level.error > coarsest->error))
            coarsest = &level;
    return coarsest ? coarsest->mesh.result() : nullptr;
}

bool LevelOfDetail::simplifyCasters(Pass& depthPass)
{
    const TextureDesc map = depthPass.target.images().front();
    const auto isSameObject = [](const DrawCall&, const DrawCall& next) { return next.first > 0; };
    const auto isAlphaTested = [](const DrawCall& draw) { return draw.program.has(feature::alphaTest); };

    std::vector<DrawCall> draws;
    bool isSimplified = false;
    for (const auto sections : depthPass.draws | std::views::chunk_by(isSameObject)) {
        const DrawCall& first = sections.front();
        const float texelSize =
            getPixelSize(*first.mesh, first.worldFromModel, depthPass.viewpoint, map.size, map.cube);
        const SharedMesh level =
            std::ranges::none_of(sections, isAlphaTested) ? findLevel(first.mesh, texelSize / 2) : nullptr;
        if (!level) {
            draws.append_range(sections);
            continue;
        }
        isSimplified = true;
        for (DrawCall& section : buildShapeDraws({.source = {.mesh = level}}, 0)) {
            section.worldFromModel = first.worldFromModel;
            draws.push_back(std::move(section));
        }
    }
    depthPass.draws = std::move(draws);
    return isSimplified;
}

std::optional<SceneState> LevelOfDetail::simplifyScene(SceneState state, glm::ivec2 imageSize)
{
    constexpr std::size_t minSceneTriangleCount = 60'000;
    std::size_t triangleCount = 0;
    for (const Object& object : state.scene.objects)
        triangleCount += object.mesh().triangleCount();
    if (triangleCount < minSceneTriangleCount)
        return std::nullopt;

    const ViewProjection camera = state.scene.camera.viewpoint(float(imageSize.x) / float(imageSize.y));
    bool isSimplified = false;
    for (Object& object : state.scene.objects) {
        const glm::mat4 worldFromModel = object.worldFromModel(object.mesh(), state.scene.time);
        if (SharedMesh level =
                findLevel(object.source.mesh, getPixelSize(object.mesh(), worldFromModel, camera, imageSize))) {
            object.source.mesh = std::move(level);
            isSimplified = true;
        }
    }
    return isSimplified ? std::optional(std::move(state)) : std::nullopt;
}

void LevelOfDetail::dropUnused()
{
    std::erase_if(m_levels, [](const auto& entry) { return entry.first.expired(); });
}

} // namespace shadowlab
