#pragma once

#include "renderer/views/Renderer.h"
#include "widgets/core/Document.h"

namespace shadowlab {

/// What the visible views and the open panels need from the next frame.
class ViewRequests : public QObject {
    Q_OBJECT

public:
    std::vector<ViewRequest> requests() const;
    /// A hidden view passes std::nullopt.
    void setRequest(View view, const std::optional<ViewRequest>& request);

    RenderOptions makeOptions(const Document& document) const;
    void changeOptions(const std::function<void(RenderOptions&)>& change);

    /// One or three variants, which share the camera view with the state's own technique.
    const std::vector<Variant>& comparedVariants() const { return m_options.variants; }
    void setComparedVariants(std::vector<Variant> variants);
    /// Whether the ray-traced image replaces the camera's.
    bool showsGroundTruth() const { return m_showsGroundTruth; }
    void setShowsGroundTruth(bool shows);

signals:
    void changed();
    /// `name` is as for Workspace::arrangeViews().
    void layoutRequested(const QString& name);

private:
    std::map<View, ViewRequest> m_requests;
    RenderOptions m_options;
    bool m_showsGroundTruth = false;
};

} // namespace shadowlab
