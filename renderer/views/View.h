#pragma once

#include <QStringList>

#include <vector>

namespace shadowlab {

enum class View { Camera, Light, Depth, Range, Projected, Stencil, Mask, Overview, Error, Section };

struct ViewInfo {
    View view;
    QString id;
    QString title;
    QString explanation; ///< One line.
    bool hasNumbers = false;
};

/// In the order of the enum.
const std::vector<ViewInfo>& allViews();
const ViewInfo& getViewInfo(View view);
/// Throws InputError for an unknown `id`, and suggests the closest one.
View findViewById(const QString& id);

QStringList getViewIds(const std::vector<View>& views);
/// The views that the window shows by default.
std::vector<View> getDefaultViews();

/// Whether `view` uses the camera's projection.
bool isFromCamera(View view);

/// Whether it shows the lit scene, and not a buffer's values.
inline bool isShaded(View view)
{
    return view == View::Camera || view == View::Light || view == View::Overview;
}

} // namespace shadowlab
