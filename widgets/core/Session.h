#pragma once

#include "widgets/core/Document.h"
#include "widgets/core/LatestFrame.h"
#include "widgets/core/SelectionModel.h"
#include "widgets/core/ViewRequests.h"

namespace shadowlab {

/// The models of one window. Views and panels observe these, and never each other.
struct Session {
    Document document;
    SelectionModel selection{document};
    ViewRequests views;
    LatestFrame latestFrame;
    const std::shared_ptr<RayTracer> rayTracer = std::make_shared<RayTracer>();

    const SceneState& state() const { return document.state(); }
    const std::shared_ptr<const Frame>& frame() const { return latestFrame.get(); }
};

} // namespace shadowlab
