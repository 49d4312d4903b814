#include "renderer/scene/SceneOperations.h"

#include "renderer/scene/MeshLayers.h"
#include "renderer/scene/Simplify.h"

#include <glm/gtx/euler_angles.hpp>

#include <algorithm>

namespace shadowlab {
namespace {

void rotateBy(Object& object, const glm::dmat4& rotation)
{
    transformAboutCentre(object, [&](Object& rotated) {
        glm::dvec3 angles = glm::radians(rotated.rotate);
        glm::extractEulerAngleZYX(rotation * glm::eulerAngleZYX(angles.z, angles.y, angles.x), angles.z, angles.y,
                                  angles.x);
        rotated.rotate = glm::round(glm::degrees(angles) * 1e6) / 1e6 + 0.0;
    });
}

SharedMesh flipMesh(const Mesh& mesh)
{
    MeshData data = extractMeshData(mesh);
    for (std::size_t corner = 0; corner < data.indices.size(); corner += 3)
        std::swap(data.indices[corner + 1], data.indices[corner + 2]);
    for (glm::vec3& normal : data.vertices.normals)
        normal = -normal;

    const std::shared_ptr<Mesh> result = buildMesh(std::move(data));
    result->copyLayersFrom(mesh);
    if (mesh.translucent)
        result->translucent = flipMesh(*mesh.translucent);
    return result;
}

} // namespace

double findGroundHeight(const Scene& scene, const Object& object)
{
    const float top = object.bounds(0).max.y;
    std::vector<double> levels;
    for (const Object& other : scene.objects)
        if (const Bounds box = other.bounds(0);
            other.isPlane() && other != object && box.size().y < 1e-5f * box.diagonal())
            levels.push_back(box.max.y);
    std::ranges::sort(levels);
    const auto above = std::ranges::upper_bound(levels, top);
    const double level = levels.empty() ? 0 : above == levels.begin() ? levels.front() : *(above - 1);
    // A small offset prevents z-fighting.
    return level + 0.0005 * object.bounds(0).diagonal();
}

Object makePositionedObject(const Scene& scene, const MeshSource& source)
{
    const double size = glm::distance(scene.camera.position, scene.camera.target) / 4;
    Object object{.source = source};
    object.casts = !object.isPlane();
    if (source.shape.isEmpty())
        object.scale = glm::dvec3(1.5 * size / source.mesh->bounds.diagonal());
    else
        object.size = QString::number(object.isPlane() ? 4 * size : size, 'g', 2).toDouble();

    // Take the first free position on a spiral around the camera's target.
    const glm::dvec3 centre = object.bounds(0).centre();
    for (int attempt = 0; attempt < 60; ++attempt) {
        const glm::vec3 position =
            scene.camera.target + rotateAboutY({0, 0, 0.45 * size * std::sqrt(attempt)}, 137.5f * float(attempt));
        object.translate = glm::dvec3(position) - centre;
        object.setBaseHeight(findGroundHeight(scene, object));
        const Bounds box = object.bounds(0);
        const auto overlaps = [&](const Object& other) {
            const Bounds occupied = other.bounds(0);
            return !other.isPlane() && !other.backdrop && glm::all(glm::lessThan(occupied.min, box.max)) &&
                   glm::all(glm::lessThan(box.min, occupied.max));
        };
        if (object.isPlane() || std::ranges::none_of(scene.objects, overlaps))
            break;
    }
    return object;
}

Object makeDuplicateObject(const Object& object)
{
    Object copy = object;
    copy.translate.z += 1.1 * std::max(object.bounds(0).size().z, 0.2f * object.bounds(0).diagonal());
    return copy;
}

void transformAboutCentre(Object& object, const std::function<void(Object&)>& change)
{
    const auto centre = [&] {
        return glm::dvec3(transformPoint(object.worldFromModel(object.mesh(), 0), object.mesh().bounds.centre()));
    };
    const glm::dvec3 before = centre();
    change(object);
    object.translate += before - centre();
}

void turn(Object& object, double degrees)
{
    if (object.rotate.z == 0)
        transformAboutCentre(
            object, [&](Object& rotated) { rotated.rotate.y = std::remainder(rotated.rotate.y + degrees, 360); });
    else
        rotateBy(object, glm::eulerAngleY(glm::radians(degrees)));
}

void rotateUpright(Object& object)
{
    Object onZero = object;
    onZero.setBaseHeight(0);
    const double baseHeight = object.translate.y - onZero.translate.y;
    transformAboutCentre(object,
                         [](Object& rotated) { rotated.rotate.x = std::remainder(rotated.rotate.x - 90, 360); });
    object.setBaseHeight(baseHeight);
}

MeshSource flipped(const MeshSource& source)
{
    MeshSource result = source;
    result.mesh = flipMesh(*source.mesh);
    result.flipped = !source.flipped;
    return result;
}

MeshSource makeSimplifiedShadowModel(const Object& object, Index triangles)
{
    return {.triangles = triangles, .mesh = simplified(object.mesh(), triangles)};
}

void replaceModel(Scene& scene, const MeshSource& model)
{
    for (Object& object : scene.objects) {
        if (object.shadowModel.model == model.model)
            object.shadowModel = model;
        if (object.source.model != model.model || object.source.mesh == model.mesh)
            continue;
        object.source = object.source.flipped ? flipped(model) : model;
        if (object.shadowModel.triangles > 0)
            object.shadowModel = makeSimplifiedShadowModel(object, object.shadowModel.triangles);
    }
}

bool hasMotion(const Scene& scene)
{
    return std::ranges::any_of(scene.objects, [](const Object& object) { return object.motion != Motion(); });
}

} // namespace shadowlab
