#pragma once

#include "renderer/analysis/CrossSection.h"

namespace shadowlab {

/// The shadow volumes in the cross-section, and the count along the eye ray.
struct VolumeOverlay : SectionOverlay {
    void paintRegions(SectionCanvas& canvas, const CrossSection& section) const override;
    void paintLines(SectionCanvas& canvas, const CrossSection& section) const override;
    void paintLabels(SectionCanvas& canvas, const CrossSection& section) const override;

    std::vector<Polyline> interior;              ///< Polygons that together are the inside of the volumes.
    std::vector<Polyline> frontFaces, backFaces; ///< As the eye sees them.
};

void addVolumeFaces(CrossSection& section, const ExecutedFrame& frame);

} // namespace shadowlab
