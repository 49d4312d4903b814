#pragma once

#include "renderer/analysis/Probe.h"

namespace shadowlab {

/// For a pixel in an area light's penumbra, under a technique that ignores the light's radius. Otherwise nothing.
inline std::optional<Diagnosis> diagnoseMissingPenumbra(const Probe& probe)
{
    if (!probe.soft || probe.groundTruthVisibility == 0 || probe.groundTruthVisibility == 1)
        return std::nullopt;
    return Diagnosis{
        "penumbra",
        QString("The point sees %1 % of the light's disk. This technique or filter ignores the light's radius.")
            .arg(std::round(100 * probe.groundTruthVisibility)),
        SuggestedFix::useRayTracing()};
}

} // namespace shadowlab
