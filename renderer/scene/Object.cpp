#include "renderer/scene/Object.h"

#include "renderer/scene/Shapes.h"

#include <QFileInfo>
#include <QImage>
#include <glm/gtc/constants.hpp>
#include <glm/gtx/component_wise.hpp>
#include <glm/gtx/euler_angles.hpp>
#include <glm/gtx/transform.hpp>

#include <algorithm>

namespace shadowlab {

Material MaterialOverride::appliedTo(Material material) const
{
    if (texture.image) {
        material.texture = {texture.image};
        material.color = glm::vec3(1);
        if (material.alphaMode != AlphaMode::Blend)
            material.alphaMode = texture.image->hasAlphaChannel() ? AlphaMode::Mask : AlphaMode::Opaque;
    }
    material.color = color.value_or(material.color);
    material.specular = specular.value_or(material.specular);
    material.emission = emission.value_or(material.emission);
    return material;
}

Object Object::ofShape(const QString& shape, double size)
{
    return {.source = {.shape = shape, .mesh = builtInShape(shape)}, .size = size, .casts = shape != "plane"};
}

Object Object::withMesh(SharedMesh otherMesh) const
{
    Object copy = *this;
    copy.source.mesh = std::move(otherMesh);
    return copy;
}

bool Object::hasCutouts() const
{
    return std::ranges::any_of(mesh().sections,
                               [&](const Mesh::Section& section) { return getMaterial(section).hasCutouts(); });
}

QString Object::displayName() const
{
    if (!name.isEmpty())
        return name;
    return source.shape.isEmpty() ? QFileInfo(source.model).fileName() : source.shape;
}

glm::mat4 Object::worldFromModel(const Mesh& mesh, double time) const
{
    // Replace a zero scale with a small one, because silhouette detection inverts this matrix.
    glm::dvec3 factors = scale * size;
    const double minScale = std::max(1e-6 * glm::compMax(glm::abs(factors)), 1e-12);
    for (int axis = 0; axis < 3; ++axis)
        if (factors[axis] == 0)
            factors[axis] = minScale;

    const glm::dvec3 angles = glm::radians(rotate);
    const double lift = motion.bob * (1 - std::cos(glm::pi<double>() * time)) / 2;
    return glm::eulerAngleY(glm::radians(motion.orbit * time)) * glm::translate(translate + glm::dvec3(0, lift, 0)) *
           glm::eulerAngleY(glm::radians(motion.spin * time)) * glm::eulerAngleZYX(angles.z, angles.y, angles.x) *
           glm::scale(factors) * glm::translate(mesh.origin);
}

Bounds Object::bounds(double time) const
{
    const glm::mat4 matrix = worldFromModel(mesh(), time);
    Bounds result;
    for (const glm::vec3 point : mesh().hull)
        result.add(transformPoint(matrix, point));
    return result;
}

void Object::setBaseHeight(double height)
{
    // The hull is too loose for this once the object is tilted.
    const glm::mat4 matrix = worldFromModel(mesh(), 0);
    Bounds exact;
    for (const Mesh* layer : {&mesh(), mesh().translucent.get()})
        for (const glm::vec3 point : layer ? std::span(layer->topology.points) : std::span<const glm::vec3>())
            exact.add(transformPoint(matrix, point));
    if (!exact.empty())
        translate.y += height - exact.min.y;
}

} // namespace shadowlab
