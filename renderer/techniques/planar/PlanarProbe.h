#pragma once

#include "renderer/analysis/CrossSection.h"
#include "renderer/analysis/ExecutedFrame.h"

namespace shadowlab {

struct PlanarProbe : ProbeDetails {
    std::vector<Readout> describe(const Probe& probe) const override;
    void addToJson(QJsonObject& json, const Probe& probe) const override;

    bool onPlane = false;
    glm::mat4 shadowMatrix{1};
    std::optional<Occluder> caster; ///< The point that the matrix takes to the probed one.
    bool falseShadow = false;       ///< That point is not between the light and the plane.
    glm::vec4 projected{0};         ///< The matrix times that point, before the divide.
};

std::shared_ptr<const ProbeDetails> probePlanarShadow(const ExecutedFrame& frame, const Probe& probe, const Pass&);
std::optional<Diagnosis> diagnosePlanarShadow(const ExecutedFrame& frame, const Probe& probe, const Hit&);
void addProjectedPoint(CrossSection& section, const ExecutedFrame&);

} // namespace shadowlab
