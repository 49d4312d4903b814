#include "widgets/course/StepHighlighter.h"

#include "widgets/analysis/SectionPane.h"
#include "widgets/core/PaintedOverlay.h"
#include "widgets/core/Theme.h"
#include "widgets/panels/SettingsPanel.h"
#include "widgets/view/ViewPane.h"

namespace shadowlab {

StepHighlighter::StepHighlighter(const LessonPlayer& player, Workspace& workspace) : m_workspace(workspace)
{
    const auto currentStepState = [&player] { return player.isActive() ? player.stepState() : StepState(); };
    // Direct connection, so that the step's first frame has its final size.
    connect(&player, &LessonPlayer::stepApplied, this, [=, this] {
        const StepState stepState = currentStepState();
        showViews(stepState, false);
        showPanel(stepState);
    });
    connect(&player, &LessonPlayer::restoring, this, [=, this] {
        showViews(currentStepState(), true);
        for (const char* id : {"compare", "inspector", "sweep"})
            m_workspace.dock(id)->hide();
    });
    // Queued, so that the panels have caught up with the step's technique.
    connect(
        &player, &LessonPlayer::stepApplied, this,
        [=, this] {
            const StepState stepState = currentStepState();
            showCallouts(stepState);
            showControls(stepState);
        },
        Qt::QueuedConnection);
}

void StepHighlighter::showViews(const StepState& stepState, bool exactly)
{
    if (!exactly && (stepState.views.empty() || m_workspace.isMaximised()))
        return;
    const QStringList ids = getViewIds(stepState.views.empty() ? getDefaultViews() : stepState.views);
    const QString highlightedId = stepState.highlightedView ? getViewInfo(*stepState.highlightedView).id : QString();
    const auto isMisplaced = [&](const Dock* dock) {
        const bool isExpected = ids.contains(dock->objectName()) || dock->objectName() == highlightedId;
        return isExpected ? !dock->isInFront() : exactly && !dock->isHidden();
    };
    if (std::ranges::none_of(m_workspace.docksIn(Workspace::Area::View), isMisplaced))
        return;
    m_workspace.arrangeViews(stepState.views.empty() ? "standard" : ids.join(','));
    if (stepState.highlightedView)
        m_workspace.reveal(highlightedId);
}

void StepHighlighter::showCallouts(const StepState& stepState)
{
    m_workspace.dock("camera")->findChild<ViewPane*>()->hideLights(stepState.hidesLights);
    m_workspace.dock("section")->findChild<SectionPane*>()->setCloseUp(stepState.showsCloseUp);
    delete m_callouts;
    auto* canvas = m_workspace.dock(getViewInfo(stepState.calloutView()).id)->findChild<ViewCanvas*>();
    if (!canvas || stepState.callouts.empty())
        return;
    m_callouts = new PaintedOverlay(*canvas, "callouts",
                                    [canvas, callouts = stepState.callouts](QPainter& painter, const QWidget&) {
                                        if (canvas->image() && !canvas->image()->subViewports.empty())
                                            paintCallouts(painter, canvas->imageLayout()->toWidget(Region()),
                                                          canvas->image()->subViewports.front().viewpoint, callouts);
                                    });
    connect(canvas, &ViewCanvas::imageChanged, m_callouts, qOverload<>(&QWidget::update));
}

void StepHighlighter::showControls(const StepState& stepState)
{
    for (const QPointer<QWidget>& control : std::exchange(m_controls, {}))
        delete control;
    auto* panel = m_workspace.dock("settings")->findChild<SettingsPanel*>();
    for (const SettingInfo* setting : stepState.controls)
        if (QWidget* caption = panel->reveal(*setting))
            m_controls << new PaintedOverlay(*caption, "tint", [](QPainter& painter, const QWidget& overlay) {
                painter.setOpacity(0.4);
                painter.fillRect(overlay.rect(), accentColor);
            });
}

void StepHighlighter::showPanel(const StepState& stepState)
{
    Dock* requested = stepState.panel.isEmpty() ? nullptr : m_workspace.dock(stepState.panel);
    if (m_opened && m_opened != requested)
        std::exchange(m_opened, nullptr)->hide();
    // Pinning opens the probe panel, which a step does not need unless it asks for it.
    if (Dock* probe = m_workspace.dock("probe"); stepState.state.probe && probe != requested)
        probe->hide();
    if (!requested)
        return;
    if (requested->isHidden())
        m_opened = requested;
    m_workspace.reveal(stepState.panel);
}

} // namespace shadowlab
