#include "renderer/views/View.h"

#include "renderer/core/NameLookup.h"

namespace shadowlab {

const std::vector<ViewInfo>& allViews()
{
    static const std::vector<ViewInfo> all{
        {View::Camera, "camera", "Camera", "The image, as it is after the current pass."},
        {View::Light, "light", "Light's eye", "All that the light sees is lit."},
        {View::Depth, "depth", "Depth map", "Per texel, the nearest depth from the light.", true},
        {View::Range, "range", "Light range", "Diagnostic: the depth that the shader compares.", true},
        {View::Projected, "projected", "Projected depth map", "The map's depth where each pixel lands.", true},
        {View::Stencil, "stencil", "Stencil heatmap", "The stencil buffer's count at each pixel.", true},
        {View::Mask, "mask", "Mask", "The first light's visibility, from 0 to 1."},
        {View::Overview, "overview", "Overview", "The camera's frustum in blue, the light's in yellow."},
        {View::Error, "error", "Error", "Where the technique differs from ray tracing."},
        {View::Section, "section", "Cross-section", "The plane through the eye, the light and the pinned point."},
    };
    return all;
}

const ViewInfo& getViewInfo(View view)
{
    return allViews()[int(view)];
}

View findViewById(const QString& id)
{
    return findNamed(allViews(), id, &ViewInfo::id, "view").view;
}

QStringList getViewIds(const std::vector<View>& views)
{
    QStringList ids;
    for (const View view : views)
        ids << getViewInfo(view).id;
    return ids;
}

std::vector<View> getDefaultViews()
{
    return {View::Camera, View::Light, View::Depth, View::Range, View::Stencil};
}

bool isFromCamera(View view)
{
    return view != View::Light && view != View::Depth && view != View::Overview && view != View::Section;
}

} // namespace shadowlab
