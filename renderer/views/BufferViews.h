#pragma once

#include "renderer/views/ViewContext.h"

namespace shadowlab {

// Each of these reads a buffer back from the GPU and maps its values to false colours.

PendingViewImage startDepthView(ViewContext& viewContext, const ViewRequest& request);
/// Starts View::Range (receiver depth) or View::Projected (occluder depth).
PendingViewImage startComparedDepthView(ViewContext& viewContext, const ViewRequest& request);
PendingViewImage startStencilView(ViewContext& viewContext, const ViewRequest& request);
ViewImage renderMaskView(ViewContext& viewContext, const ViewRequest& request);
/// The values are 1 for a wrongly lit pixel and −1 for a wrongly dark one. `groundTruth` is null while it is being
/// traced.
ViewImage renderErrorView(ViewContext& viewContext, const ViewRequest& request, const VisibilityBuffer* groundTruth);

/// Renders only the clay-shaded scene, with `status` as the reason why the buffer has no values.
ViewImage renderEmptyView(ViewContext& viewContext, const ViewRequest& request, const QString& status);

} // namespace shadowlab
