#pragma once

#include "renderer/views/ViewContext.h"

namespace shadowlab {

/// Renders the scene from an external camera, with both frusta and the shadow volumes or volumetric slices.
ViewImage renderOverview(ViewContext& viewContext, const ViewRequest& request);

} // namespace shadowlab
