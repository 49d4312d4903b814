#include "widgets/core/SelectionModel.h"

namespace shadowlab {

SelectionModel::SelectionModel(const Document& document) : m_document(document)
{
    // These are the document's first connections, so no panel sees an index that an edit has invalidated.
    connect(&document, &Document::stateChanged, this, [this] { select(m_selection); });
    connect(&document, &Document::replaced, this, [this] {
        m_selection = {};
        m_hoverHit.reset();
        m_highlightedView.reset();
        emit changed();
    });
}

void SelectionModel::select(Selection selection)
{
    const Scene& scene = m_document.state().scene;
    if (selection.index >= (selection.kind == Selection::Kind::Light ? scene.lights.size() : scene.objects.size()))
        selection = {};
    if (std::exchange(m_selection, selection) != selection)
        emit changed();
}

void SelectionModel::setTool(Tool tool)
{
    if (std::exchange(m_tool, tool) != tool)
        emit changed();
}

void SelectionModel::setHoverHit(const std::optional<HoverHit>& hit)
{
    if (std::exchange(m_hoverHit, hit) != hit)
        emit changed();
}

void SelectionModel::setHighlightedView(std::optional<View> view)
{
    m_highlightedView = view;
    if (view)
        emit viewHighlighted(*view);
    emit changed();
}

} // namespace shadowlab
