#pragma once

#include "renderer/analysis/ExecutedFrame.h"
#include "renderer/analysis/PixelCoverage.h"
#include "renderer/analysis/Probe.h"

namespace shadowlab {

/// One face of a shadow volume on the eye ray.
struct Crossing {
    enum class DepthTest { Passed, Failed, Clipped };

    float distance = 0; ///< From the eye. A dark cap may be infinitely far.
    QString caster;
    bool facesEye = false;
    DepthTest depthTest = DepthTest::Passed;
    bool drawn = true; ///< The frame is stepped as far as this face.
    int delta = 0;     ///< Its change to the stencil value.
    int count = 0;     ///< The sum of the changes up to here.
};

/// The history of one pixel's stencil value.
struct VolumeProbe : ProbeDetails {
    std::vector<Readout> describe(const Probe& probe) const override;
    void addToJson(QJsonObject& json, const Probe& probe) const override;

    bool zFail = false;
    std::vector<Crossing> crossings; ///< From the eye outwards.
    int stencil = 0;                 ///< Read from the buffer.
};

/// Null if the frame counts no volumes.
std::shared_ptr<const ProbeDetails> probeStencilCount(const ExecutedFrame& frame, const Probe& probe, const Pass&);

/// What volume.vert does to each vertex of a draw call.
VertexTransform makeVolumeTransform(const Pass& pass, const DrawCall& draw);

} // namespace shadowlab
