#include "renderer/scene/Shapes.h"
#include "renderer/scene/ParametricSurface.h"

#include "renderer/scene/Teapot.h"

#include <glm/gtc/constants.hpp>

#include <map>
#include <ranges>

namespace shadowlab {
namespace {

glm::vec2 onCircle(float turns)
{
    const double angle = glm::two_pi<double>() * turns;
    return {std::cos(angle), std::sin(angle)};
}

/// `profile` is a radius and a height.
glm::vec3 revolve(glm::vec2 profile, float turns)
{
    const glm::vec2 around = onCircle(turns) * profile.x;
    return {around.x, profile.y, -around.y};
}

MeshData makePlane()
{
    MeshData data;
    addSurface(data, {1, 1}, [](float u, float v) { return glm::vec3(u - 0.5f, 0, 0.5f - v); });
    data.materials[0].specular = 0;
    return data;
}

MeshData makeBox(std::initializer_list<int> axes)
{
    MeshData data;
    for (const int axis : axes) {
        for (const float side : {-1.f, 1.f}) {
            addSurface(data, {1, 1}, [&](float u, float v) {
                glm::vec3 point(0);
                point[axis] = side / 2;
                point[(axis + 1) % 3] = side * (u - 0.5f);
                point[(axis + 2) % 3] = v - 0.5f;
                return point;
            });
        }
    }
    return data;
}

MeshData makeSphere()
{
    MeshData data;
    addSurface(data, {64, 32}, [](float u, float v) { return revolve(onCircle(v / 2 - 0.25f) / 2.f, u); });
    return data;
}

MeshData makeTorus()
{
    MeshData data;
    addSurface(data, {64, 32}, [](float u, float v) { return revolve(glm::vec2(0.36f, 0) + onCircle(v) * 0.14f, u); });
    return data;
}

const std::map<QString, SharedLazy<SharedMesh>>& shapeTable()
{
    static const std::map<QString, SharedLazy<SharedMesh>> table{
        {"cube", lazily([] -> SharedMesh { return buildMesh(makeBox({0, 1, 2})); })},
        {"pillar", lazily([] -> SharedMesh { return buildMesh(makeBox({0, 2})); })},
        {"plane", lazily([] -> SharedMesh { return buildMesh(makePlane()); })},
        {"sphere", lazily([] -> SharedMesh { return buildMesh(makeSphere()); })},
        {"teapot", lazily([] -> SharedMesh { return buildMesh(makeTeapot()); })},
        {"torus", lazily([] -> SharedMesh { return buildMesh(makeTorus()); })},
    };
    return table;
}

} // namespace

QStringList shapeNames()
{
    return shapeTable() | std::views::keys | std::ranges::to<QStringList>();
}

SharedMesh builtInShape(const QString& name)
{
    const auto found = shapeTable().find(name);
    return found == shapeTable().end() ? nullptr : found->second->get();
}

} // namespace shadowlab
