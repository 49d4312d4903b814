#pragma once

#include "renderer/frame/RenderContext.h"
#include "renderer/techniques/shadow_volume/VolumeGeometry.h"

namespace shadowlab {

/// Limits of the extrusion in volume.vert. The default is infinity.
namespace feature {
inline constexpr ShaderFeature extrudeToFloor{"EXTRUDE_TO_FLOOR"}, extrudeByLength{"EXTRUDE_BY_LENGTH"};
} // namespace feature

/// One caster's shadow volume, in world space.
struct ShadowVolume {
    enum class End { Infinity, Floor, Length };

    const Object* caster;
    SharedMesh mesh; ///< The caster's own, or its shadow model.
    glm::mat4 worldFromModel;
    VolumeGeometry geometry;
    End end;
    bool endsAboveFloor; ///< Its extrusion is too short to reach the lowest surface.

    // For volume.vert.
    DrawCall makeSidesDraw() const;
    DrawCall makeLightCapDraw() const;
    DrawCall makeDarkCapDraw() const;

    /// Its mesh is not one that the camera sees.
    bool isFromShadowModel() const { return !caster->visible || mesh != caster->source.mesh; }
    /// The light (front) cap closes the volume at the caster, and the dark (back) cap at its far end. Z-pass can omit
    /// the light cap where the caster hides it, which a shadow model, an alpha-tested caster or a culled one does not.
    bool needsLightCap() const;
};

/// All the volumes of one light.
struct ShadowVolumes {
    ShadowVolumes(const RenderContext& context, const Light& source, SilhouetteRule rule);

    /// For volume.vert.
    Uniforms getUniforms() const { return {{"lightPosition", light.homogeneous()}, {"floorHeight", floorHeight}}; }

    Light light;
    std::vector<ShadowVolume> list;
    float floorHeight; ///< A little below the lowest surface. No shadow is needed past it.
    bool fromCache = true;
    bool mayOverflow = false; ///< So many may overlap that an 8-bit count wraps to zero.
};

/// extrudeVertex() of volume.vert, on the CPU, for the probe and the cross-section. ProbeTest checks that the two
/// agree.
struct Extrusion {
    static Extrusion fromDraw(const Pass& pass, const DrawCall& draw);

    /// A point at infinity has w = 0.
    glm::dvec4 apply(glm::dvec3 point) const;

    glm::vec4 light{0};
    std::optional<float> length, floorHeight;
};

} // namespace shadowlab
