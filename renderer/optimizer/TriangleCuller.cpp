#include "renderer/optimizer/TriangleCuller.h"

#include "renderer/frame/SceneDraws.h"
#include "renderer/gl/ShaderSource.h"
#include "renderer/scene/Polygon.h"
#include "renderer/techniques/common/Lighting.h"
#include "renderer/techniques/planar/PlanarProjectionMatrix.h"
#include "renderer/techniques/shadow_volume/ShadowVolumes.h"

#include <glm/gtx/component_wise.hpp>

namespace shadowlab {
namespace {

/// A mesh's bounding box as a pass sees it.
struct ClipSpaceBox {
    bool isOutsideView = false;
    bool isBeforeEye = true;
    bool isPastNearPlane = true;
    float margin = 0; ///< How far, in pixels, the driver's vertices may lie from ours.
};

ClipSpaceBox classifyBox(const DrawCall& draw, const glm::mat4& clipFromWorld, glm::ivec2 targetSize)
{
    ClipSpaceBox box;
    glm::vec4 maxInside(std::numeric_limits<float>::lowest());
    float roundingError = 0;
    for (const glm::vec3 corner : draw.mesh->bounds.corners()) {
        const glm::vec4 world = draw.worldFromModel * glm::vec4(corner, 1), clip = clipFromWorld * world;
        maxInside = glm::max(maxInside, clip.w + glm::vec4(clip.x, -clip.x, clip.y, -clip.y));
        box.isBeforeEye &= clip.w > 0;
        box.isPastNearPlane &= clip.z > -clip.w;

        glm::vec4 magnitude(0);
        for (int i = 0; i < 4; ++i)
            magnitude += glm::abs(clipFromWorld[i] * world[i]);
        roundingError = std::max(roundingError, std::max({magnitude.x, magnitude.y, magnitude.w}) / std::abs(clip.w));
    }
    box.isOutsideView = glm::compMin(maxInside) < 0;
    constexpr float subpixelSize = 1.f / 256, floatEpsilon = 2e-7f;
    box.margin =
        subpixelSize + (box.isBeforeEye ? floatEpsilon * roundingError * float(glm::compMax(targetSize)) : 0.25f);
    return box;
}

/// The centre of projection. A plane's dot product with it has the sign of its triangle's area on the screen.
glm::vec4 findCentreOfProjection(const glm::dmat4& clipFromModel)
{
    glm::dvec4 centre;
    for (int i = 0; i < 4; ++i) {
        glm::dmat4 rows = glm::transpose(clipFromModel);
        rows[2] = glm::dmat4(1)[i];
        centre[i] = glm::determinant(rows);
    }
    return centre / std::max(glm::compMax(glm::abs(centre)), std::numeric_limits<double>::min());
}

/// What the vertex shader does between world space and the camera, if a matrix can express that.
std::optional<glm::mat4> findWorldTransform(const Pass& pass, const DrawCall& draw)
{
    if (pass.role == PassRole::PlanarShadow)
        return pass.state.clipPlanes > 0 ? findUniform<glm::mat4>(draw.uniforms, "planarShadowMatrix") : std::nullopt;
    if (draw.role == GeometryRole::Surface || draw.role == GeometryRole::LightCap)
        return glm::mat4(1);
    if (draw.role != GeometryRole::DarkCap)
        return std::nullopt;

    // Extruding to the floor is a projection onto it, and the points at infinity lie on the plane w = 0.
    const Extrusion extrusion = Extrusion::fromDraw(pass, draw);
    if (extrusion.floorHeight)
        return makePlanarShadowMatrix({0, 1, 0, -*extrusion.floorHeight}, extrusion.light);
    if (!extrusion.length && extrusion.light.w != 0)
        return makePlanarShadowMatrix({0, 0, 0, 1}, extrusion.light);
    return std::nullopt;
}

/// Whether the draw call is a whole section of a solid, but for its boundary loops.
bool isSolid(const DrawCall& draw)
{
    const auto section =
        std::ranges::lower_bound(draw.mesh->sections, draw.first / 3, {}, &Mesh::Section::firstTriangle);
    return section != draw.mesh->sections.end() && 3 * section->triangleCount == draw.count &&
           (section->solid || !draw.mesh->boundaryLoops.empty()) && !draw.program.has(feature::alphaTest);
}

/// The near plane would cut a solid open, unless depth is clamped.
bool isSeenFromOutside(const Pass& pass, const Mesh& mesh, const ClipSpaceBox& box, const glm::dmat4& clipFromModel)
{
    const glm::vec4 nearPlane = glm::transpose(clipFromModel) * glm::dvec4(0, 0, 1, 1);
    const auto isPastNearPlane = [&](glm::vec3 point) { return evaluatePlane(nearPlane, point) > 0; };
    return box.isBeforeEye &&
           (box.isPastNearPlane || pass.state.depthClamp || std::ranges::all_of(mesh.hull, isPastNearPlane));
}

bool overridesVertexShader(const Pass& pass)
{
    if (pass.shaderOverrides.empty() || pass.program.vertex.isEmpty())
        return false;
    return std::ranges::any_of(ShaderSource::concatenateFiles({pass.program.vertex}, pass.shaderOverrides).files,
                               [&](const QString& file) { return pass.shaderOverrides.contains(file); });
}

DrawCall withIndices(DrawCall draw, const SharedIndices& indices)
{
    draw.indices = indices;
    draw.first = 0;
    draw.count = Index(indices->get().size());
    return draw;
}

} // namespace

std::optional<SharedIndices> TriangleCuller::select(const Pass& pass, const DrawCall& draw)
{
    constexpr Index minTriangleCount = 64;
    const std::optional<glm::mat4> worldTransform =
        draw.count >= 3 * minTriangleCount ? findWorldTransform(pass, draw) : std::nullopt;
    if (!worldTransform)
        return std::nullopt;

    const glm::ivec2 targetSize = pass.target.viewport().size;
    const glm::mat4 clipFromWorld = pass.viewpoint.clipFromWorld() * *worldTransform;
    const ClipSpaceBox box = classifyBox(draw, clipFromWorld, targetSize);
    if (box.isOutsideView)
        return SharedIndices();

    const glm::dmat4 clipFromModel = glm::dmat4(clipFromWorld) * glm::dmat4(draw.worldFromModel);
    const std::tuple placement(draw.vertices, glm::mat4(clipFromModel), targetSize);
    TriangleQuery query{draw.indices, draw.first, draw.count, clipFromModel, targetSize};
    if (draw.role == GeometryRole::Surface && pass.role != PassRole::PlanarShadow && pass.state.depthTest &&
        pass.state.cull == Face::None) {
        query.mesh = draw.mesh.get();
        query.cullsBackFaces = draw.cull != Face::None
                                   ? draw.cull == Face::Back
                                   : isSolid(draw) && isSeenFromOutside(pass, *draw.mesh, box, clipFromModel);
        query.eye = findCentreOfProjection(clipFromModel) * (draw.isMirrored() ? -1.f : 1.f);
    }

    const glm::vec4 origin = query.clipFromModel[3];
    if (glm::any(glm::isnan(origin)))
        return std::nullopt;
    const std::array key{origin.x, origin.y, origin.z, origin.w};
    const auto [first, last] = m_entries.equal_range(key);
    auto entry = std::find_if(first, last, [&](const auto& other) { return other.second.query == query; });
    if (entry == last) {
        if (std::exchange(m_projected, placement) != placement)
            m_projection.project(draw.vertices->get().positions, clipFromModel, targetSize, box.margin);
        entry = m_entries.emplace(key, Entry{query, selectTriangles(query, m_projection)});
    }
    entry->second.isUsed = true;
    return entry->second.selected;
}

std::optional<Pass> TriangleCuller::cull(const Pass& pass)
{
    if (pass.state.wireframe || overridesVertexShader(pass))
        return std::nullopt;

    std::vector<DrawCall> draws;
    bool isChanged = false;
    for (const DrawCall& draw : pass.draws) {
        const std::optional<SharedIndices> selected = select(pass, draw);
        isChanged |= selected.has_value();
        if (!selected)
            draws.push_back(draw);
        else if (*selected)
            draws.push_back(withIndices(draw, *selected));
    }
    if (!isChanged)
        return std::nullopt;
    Pass culled = pass;
    culled.draws = std::move(draws);
    return culled;
}

void TriangleCuller::dropUnused()
{
    std::erase_if(m_entries, [](const auto& entry) { return !entry.second.isUsed; });
    for (Entry& entry : m_entries | std::views::values)
        entry.isUsed = false;
    m_projected = {};
}

} // namespace shadowlab
