#include "widgets/analysis/ProbePanel.h"

#include "renderer/analysis/ProbeReport.h"
#include "widgets/analysis/TexelInset.h"
#include "widgets/core/Actions.h"
#include "widgets/panels/Form.h"
#include "widgets/panels/RichTextView.h"

#include <QLabel>
#include <QPushButton>

namespace shadowlab {

ProbePanel::ProbePanel(Session& session)
    : Panel(24), m_session(session), m_headline(new QLabel), m_diagnosis(new QLabel), m_fixButton(new QPushButton),
      m_inset(new TexelInset), m_details(new RichTextView("Probe details"))
{
    for (QLabel* label : {m_headline, m_diagnosis}) {
        label->setTextFormat(Qt::PlainText);
        label->setWordWrap(true);
        label->setMinimumWidth(1);
    }
    QFont bold;
    bold.setBold(true);
    m_headline->setFont(bold);
    m_details->setFont(makeFont(TextSize::Small));
    m_diagnosis->setForegroundRole(QPalette::LinkVisited);
    m_fixButton->setObjectName("remedy");
    m_fixButton->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* buttons = new Form(session.document);
    buttons->addButtons({{"Section", [this] { emit m_session.views.layoutRequested("camera,section"); }},
                         {"Errors", [this] { emit m_session.views.layoutRequested("camera,error"); }},
                         {"Unpin", [this] { pin(m_session.document, std::nullopt); }}});

    layOutColumn(this, panelMargins, {m_headline, m_diagnosis, m_fixButton, m_inset, m_details, buttons}, m_details);
    connect(&session.latestFrame, &LatestFrame::changed, this, &ProbePanel::refresh);
    connect(m_fixButton, &QPushButton::clicked, this, &ProbePanel::applySuggestedFix);
}

void ProbePanel::refresh()
{
    if (!isVisible() || !m_session.frame())
        return;
    const std::optional<Probe>& probe = m_session.frame()->probe;
    const std::optional<Diagnosis> diagnosis = probe ? probe->diagnosis : std::nullopt;
    m_headline->setText(probe ? formatProbeHeadline(*probe)
                              : "Click in any view to pin a point, and see why it is lit or dark.");
    m_diagnosis->setVisible(diagnosis.has_value());
    m_fixButton->setVisible(diagnosis && diagnosis->remedy);
    if (diagnosis)
        m_diagnosis->setText(QString("Ray tracing disagrees: %1. %2").arg(diagnosis->name, diagnosis->cause));
    if (diagnosis && diagnosis->remedy) {
        m_fixButton->setText(QString(diagnosis->remedy->label).replace('&', "&&"));
        m_fixButton->setToolTip(RichTextView::paragraph(diagnosis->remedy->label));
    }
    m_inset->setProbe(probe ? std::dynamic_pointer_cast<const ShadowMapProbe>(probe->details) : nullptr);
    m_details->setPage(probe ? m_details->formatHtml(describeProbe(*probe)) : QString());
}

void ProbePanel::applySuggestedFix()
{
    const Frame& frame = *m_session.frame();
    // A fix refers to objects by index, so it is valid only for the scene that it was computed for.
    if (!frame.probe || !frame.probe->diagnosis || !frame.probe->diagnosis->remedy ||
        frame.state.scene.objects != m_session.state().scene.objects)
        return;
    const SuggestedFix remedy = *frame.probe->diagnosis->remedy;
    m_session.document.edit(remedy.label, EditKind::Experiment, [&](SceneState& state) { remedy.applyTo(state); });
}

} // namespace shadowlab
