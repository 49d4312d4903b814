#pragma once

#include "renderer/analysis/PlaneIntersection.h"
#include "renderer/analysis/Probe.h"

#include <QColor>

namespace shadowlab {

class SectionCanvas;
struct CrossSection;
struct ExecutedFrame;

/// A technique's own part of a cross-section, in the order in which it is painted.
struct SectionOverlay {
    virtual ~SectionOverlay() = default;

    /// Under the objects' outlines.
    virtual void paintRegions(SectionCanvas&, const CrossSection&) const {}
    /// Over the outlines, and under the rays.
    virtual void paintLines(SectionCanvas&, const CrossSection&) const {}
    /// Over everything. A close-up has none.
    virtual void paintLabels(SectionCanvas&, const CrossSection&) const {}
};

/// The plane through the eye, the light and the probed point, which is its origin. Lengths are in world units.
struct CrossSection {
    struct Outline {
        Polyline line;
        bool casts = true;
    };

    PlaneBasis basis;
    Probe probe;
    glm::vec2 eye{0};
    glm::vec2 light{0}; ///< For a directional light, a point in its direction.
    bool isLightDirectional = false;
    glm::vec2 lightRayEnd{0}; ///< Where the light's ray to the point first meets a caster, or else the point.
    Polyline nearPlane;       ///< The camera's.
    glm::vec2 eyeRayStart{0}; ///< Where the eye ray leaves the near plane.
    std::vector<Outline> outlines;

    // A technique may set these.
    std::shared_ptr<const SectionOverlay> overlay;
    QString caption; ///< Overrides the probe's headline.
    std::vector<std::pair<QColor, QString>> legend;
    float closeUpRadius = 0;       ///< Half the side of a square around the point that shows the technique's detail.
    bool showsCloseUp = false;     ///< Whether to draw that square as an inset.
    bool overlayHasEyeRay = false; ///< The overlay paints the eye ray itself.
    float eyeRayOvershoot = 0;     ///< The default viewport's extent past the point, as a fraction of the eye distance.

    template <std::derived_from<SectionOverlay> T>
    const T* find() const
    {
        return dynamic_cast<const T*>(overlay.get());
    }

    /// The point of the eye ray at this distance from the eye.
    glm::vec2 getEyeRayPoint(float distance) const { return eye - glm::normalize(eye) * distance; }
    /// The drawn length of the eye ray, which stands in for infinity.
    float getEyeRayLength() const { return 60 * glm::length(eye); }
};

/// Builds the technique-independent part of the cross-section. The scene must have a light.
CrossSection intersectScene(const ExecutedFrame& frame, const Probe& probe);

bool intersectsBox(const PlaneBasis& basis, const Bounds& box);

} // namespace shadowlab
