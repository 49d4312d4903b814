#pragma once

#include "renderer/analysis/SuggestedFix.h"
#include "renderer/frame/Readout.h"
#include "renderer/scene/Polygon.h"

class QJsonObject;

namespace shadowlab {

/// A point of a caster, and the triangle that it is on.
struct Occluder {
    QString name;
    std::size_t object = 0;
    glm::vec3 position{0};
    Polygon triangle;
};

/// Why a technique and ray tracing disagree.
struct Diagnosis {
    QString name;
    QString cause; ///< A sentence or two.
    std::optional<SuggestedFix> remedy;
};

/// The visibility that the user's own shaders or pass state give a pixel, before any clamping.
struct UserCodeResult {
    float returned = 0;
    float reference = 0; ///< From the built-in code, under the same settings.

    bool matchesReference() const { return std::abs(returned - reference) < 0.02f; }
};

struct Probe;

/// A technique's own part of a probe: the values from which it decided the pixel.
struct ProbeDetails {
    virtual ~ProbeDetails() = default;

    virtual std::vector<Readout> describe(const Probe& probe) const = 0;
    virtual void addToJson(QJsonObject& json, const Probe& probe) const = 0;
};

/// Why the pinned point is lit or in shadow, for the first light.
struct Probe {
    enum class Sight { Seen, Hidden, OutsideView };

    glm::dvec3 origin{0}; ///< The scene's. It is added to each position that is reported.
    glm::vec3 pin{0};
    Sight sight = Sight::Seen; ///< Unless this is Seen, the other fields keep their defaults.
    QString occluderName;
    glm::ivec2 pixel{0}; ///< From the top left.

    bool surface = false;
    QString object;
    glm::vec3 position{0}; ///< Of the fragment at the pixel's centre.
    glm::vec3 normal{0};   ///< Of its triangle, towards the eye.
    float distance = 0;    ///< From the eye.

    bool hasLight = false, facesLight = false, isInSpotCone = true;
    float visibility = 0; ///< From the mask.
    bool lit = false;
    std::shared_ptr<const ProbeDetails> details;
    std::optional<UserCodeResult> userCode;

    bool isGroundTruthLit = false;
    float groundTruthVisibility = 0;
    bool soft = false;               ///< The light has a radius, so visibilities are compared as fractions.
    bool isEdgeOn = false;           ///< Edge-on to the light, so never counted as an error.
    std::optional<Occluder> blocker; ///< The first caster on the shadow ray.
    std::optional<Diagnosis> diagnosis;
    bool dimmed = false; ///< Lit in both, but filtered acne reduces the visibility.

    glm::dvec3 toFileSpace(glm::dvec3 point) const { return origin + point; }

    template <std::derived_from<ProbeDetails> T>
    const T* find() const
    {
        return dynamic_cast<const T*>(details.get());
    }

    /// If so, the technique's own comparison does not explain the pixel.
    bool isDecidedByUserCode() const { return userCode && !userCode->matchesReference(); }
};

} // namespace shadowlab
