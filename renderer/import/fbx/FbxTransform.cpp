#include "renderer/import/fbx/FbxTransform.h"

#include <glm/gtx/transform.hpp>

namespace shadowlab {
namespace {

/// `order` is the value of the RotationOrder property. Its first axis is applied first.
glm::dmat4 makeEulerRotation(glm::dvec3 degrees, int order = 0)
{
    static constexpr std::array<std::string_view, 6> orders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    glm::dmat4 rotation(1);
    for (const char name : orders[order >= 0 && order < int(orders.size()) ? order : 0]) {
        const int axis = name - 'x';
        rotation = glm::rotate(glm::radians(degrees[axis]), glm::dmat3(1)[axis]) * rotation;
    }
    return rotation;
}

glm::dmat4 computeFbxRotation(const FbxObject& model)
{
    const glm::dvec3 degrees = model.getVector("Lcl Rotation", 0);
    if (model.getNumber("RotationActive", 1) == 0 || model.getNumber("RotationSpaceForLimitOnly", 0) != 0)
        return makeEulerRotation(degrees);
    return makeEulerRotation(model.getVector("PreRotation", 0)) *
           makeEulerRotation(degrees, int(model.getNumber("RotationOrder", 0))) *
           glm::transpose(makeEulerRotation(model.getVector("PostRotation", 0)));
}

} // namespace

glm::dmat4 FbxTransform::getMatrix() const
{
    return glm::scale(rootFromUnscaledNode, scale);
}

FbxTransform computeFbxTransform(const FbxObject& model, const FbxTransform& parent)
{
    const glm::dmat4 rotation = computeFbxRotation(model);
    const glm::dvec3 scale = model.getVector("Lcl Scaling", 1);
    const glm::dvec3 rotationPivot = model.getVector("RotationPivot", 0),
                     scalingPivot = model.getVector("ScalingPivot", 0);
    const glm::dvec3 scaledOrigin = model.getVector("ScalingOffset", 0) + scalingPivot - scale * scalingPivot;
    const glm::dvec3 translation = model.getVector("Lcl Translation", 0) + model.getVector("RotationOffset", 0) +
                                   rotationPivot + glm::dmat3(rotation) * (scaledOrigin - rotationPivot);

    // The parent's scale applies along the child's axes (0), along its own as in a matrix product (1), or not at all
    // (2), which is Maya's segment scale compensation.
    const auto inheritType = int(model.getNumber("InheritType", 1));
    if (inheritType != 0 && inheritType != 2)
        return {glm::translate(parent.getMatrix(), translation) * rotation, scale};
    const glm::dvec3 inheritedScale = inheritType == 0 ? parent.scale : parent.inheritedScale;
    return {glm::translate(parent.rootFromUnscaledNode, parent.scale * translation) * rotation, inheritedScale * scale,
            inheritedScale};
}

glm::dmat4 computeFbxGeometricTransform(const FbxObject& model)
{
    return glm::translate(model.getVector("GeometricTranslation", 0)) *
           makeEulerRotation(model.getVector("GeometricRotation", 0)) *
           glm::scale(model.getVector("GeometricScaling", 1));
}

} // namespace shadowlab
