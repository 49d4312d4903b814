#pragma once

#include "renderer/frame/Pass.h"
#include "renderer/frame/Readout.h"

#include <any>

namespace shadowlab {

/// One frame of a technique, as data.
struct FramePlan {
    Passes passes;
    QStringList notes; ///< What was chosen and why, and what the technique cannot show of this scene.
    std::vector<Readout> readouts;
    QString stencilMeaning;              ///< What the stencil values mean, if the technique uses them.
    std::vector<DrawCall> overviewDraws; ///< The technique's own geometry, for the overview.
    std::any techniqueData;              ///< Such as the first light's ShadowMap, for the probe and the views.
    bool hasMistake = false;             ///< A bug has been injected into its passes.
    bool needsRefinement = false;        ///< Another frame of the same state would add samples.

    template <class T>
    const T* findData() const
    {
        return std::any_cast<T>(&techniqueData);
    }

    /// The first light's passes with this role.
    std::vector<const Pass*> findPasses(PassRole role) const
    {
        std::vector<const Pass*> found;
        for (const Pass& pass : passes)
            if (pass.role == role && pass.lightIndex == 0)
                found.push_back(&pass);
        return found;
    }
};

} // namespace shadowlab
