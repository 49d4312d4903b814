#pragma once

#include "renderer/views/View.h"
#include "widgets/core/Document.h"

namespace shadowlab {

struct Selection {
    enum class Kind { Nothing, Object, Light };

    Kind kind = Kind::Nothing;
    std::size_t index = 0;

    bool operator==(const Selection&) const = default;
};

/// What a drag does to the selected object. With Off, clicks do not select.
enum class Tool { Off, Move, Rotate, Scale };

/// The surface point under the pointer, in any view.
struct HoverHit {
    glm::vec3 position;
    std::size_t object;
    bool seenByCamera, seenByLight;

    bool operator==(const HoverHit&) const = default;
};

/// The selection, the active tool, the hovered point and the highlighted view. None of them is saved or undone.
class SelectionModel : public QObject {
    Q_OBJECT

public:
    explicit SelectionModel(const Document& document);

    const Selection& current() const { return m_selection; }
    /// An index that is out of range clears the selection.
    void select(Selection selection);
    Tool tool() const { return m_tool; }
    void setTool(Tool tool);
    /// Whether a click in `view` selects. Otherwise it pins the probe.
    bool isSelectingIn(View view) const
    {
        return m_tool != Tool::Off && (view == View::Camera || view == View::Overview);
    }
    const std::optional<HoverHit>& hoverHit() const { return m_hoverHit; }
    void setHoverHit(const std::optional<HoverHit>& hit);
    std::optional<View> highlightedView() const { return m_highlightedView; }
    void setHighlightedView(std::optional<View> view);

signals:
    void changed();
    void viewHighlighted(shadowlab::View view);

private:
    const Document& m_document;
    Selection m_selection;
    Tool m_tool = Tool::Off;
    std::optional<HoverHit> m_hoverHit;
    std::optional<View> m_highlightedView;
};

} // namespace shadowlab
