#include "widgets/analysis/SweepPanel.h"

#include "renderer/views/SweepPlot.h"
#include "widgets/analysis/SaveFigure.h"
#include "widgets/core/Actions.h"
#include "widgets/core/ErrorCapture.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QMouseEvent>
#include <QPainter>
#include <QPushButton>

namespace shadowlab {

SweepPanel::SweepPanel(Session& session, RenderThread& renderThread)
    : Panel(28), m_session(session), m_renderThread(renderThread), m_settings(new QComboBox), m_top(new QWidget)
{
    m_settings->setAccessibleName("Setting to sweep");
    m_settings->setToolTip("The error and the time are measured over this setting's whole range.");
    auto* saveButton = new QPushButton("Save…");
    auto* row = new QHBoxLayout(m_top);
    row->setContentsMargins(4, 4, 4, 4);
    row->addWidget(m_settings, 1);
    row->addWidget(saveButton);
    layOutColumn(this, {}, {m_top})->addStretch();

    connect(saveButton, &QPushButton::clicked, this, &SweepPanel::save);
    connect(m_settings, &QComboBox::activated, this, &SweepPanel::refresh);
    connect(&session.document, &Document::stateChanged, this, &SweepPanel::refresh);
}

SceneState SweepPanel::makeSweepInput() const
{
    const SceneState& current = m_session.state();
    SceneState state{.scene = current.scene, .technique = current.technique, .settings = current.settings};
    if (m_sweep.setting)
        state.settings.set(*m_sweep.setting, m_sweep.setting->initial);
    return state;
}

void SweepPanel::refresh()
{
    if (!isVisible())
        return;
    if (std::exchange(m_technique, m_session.state().technique) != m_session.state().technique) {
        m_settings->clear();
        for (const SettingInfo* setting : findTechnique(m_technique).settings)
            if (ParameterSweep::isNumeric(*setting))
                m_settings->addItem(setting->label, setting->key);
        m_settings->setCurrentIndex(std::max(0, m_settings->findData("map.bias")));
    }
    const SettingInfo* chosen = m_settings->count() > 0 ? &findSetting(m_settings->currentData().toString()) : nullptr;
    m_top->setEnabled(chosen != nullptr);
    if (chosen != m_sweep.setting || makeSweepInput() != m_sweptState) {
        m_sweep = chosen ? ParameterSweep::fromSetting(*chosen) : ParameterSweep();
        m_sweptState = makeSweepInput();
        ++m_generation;
    }
    // Debounce, since every change during a drag restarts the sweep.
    m_debounceTimer.start(250);
    update();
}

void SweepPanel::sampleNext()
{
    if (m_isSampling || !isVisible() || !m_sweep.setting || !m_sweep.getNextValue())
        return;
    m_isSampling = true;
    const ViewImage* camera = m_session.frame() ? m_session.frame()->findViewImage(View::Camera) : nullptr;
    const glm::ivec2 size = camera ? camera->texture->size : glm::ivec2(640, 360);
    m_renderThread.post(*this, [this, sweep = m_sweep, state = m_sweptState, generation = m_generation,
                                size](Renderer& renderer) mutable {
        bool hasAdvanced = true;
        const QString error = captureError([&] { hasAdvanced = renderer.advance(sweep, state, size); });
        if (!error.isEmpty())
            sweep.values.resize(sweep.samples.size());
        return [=, this] {
            m_isSampling = false;
            if (!error.isEmpty())
                m_session.document.notify({Notification::Kind::Warning, "The sweep ended early. " + error});
            if (generation == m_generation)
                m_sweep = sweep;
            if (!m_debounceTimer.isActive())
                m_debounceTimer.start(hasAdvanced ? 0 : 40);
            update();
        };
    });
}

QRectF SweepPanel::plotArea() const
{
    // A plot much taller than it is wide is hard to read.
    return QRect(0, m_top->height(), width(), std::min(height() - m_top->height(), width() * 6 / 5));
}

void SweepPanel::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    if (!m_sweep.setting) {
        painter.drawText(plotArea(), Qt::AlignCenter | Qt::TextWordWrap,
                         "This technique has no numeric setting to sweep.");
        return;
    }
    painter.drawText(QRectF(rect()).adjusted(6, plotArea().bottom() + 6, -6, 0), Qt::TextWordWrap,
                     "Click the plot to use that value.");
    paintSweep(painter, plotArea(), m_sweep, toSettingNumber(m_session.state().settings.value(*m_sweep.setting)));
}

void SweepPanel::mousePressEvent(QMouseEvent* event)
{
    if (m_sweep.setting && plotArea().contains(event->position()))
        changeSetting(m_session.document, *m_sweep.setting,
                      sweepValueAt(plotArea(), font(), m_sweep, event->position()));
}

void SweepPanel::save()
{
    askToExport(m_session.document, *this, "sweep", {"CSV table (*.csv)", "SVG drawing (*.svg)", "PNG image (*.png)"},
                [this](const QString& suffix) {
                    return suffix == "csv" ? m_sweep.toCsv()
                                           : encodeFigure(suffix, [this](QPainter& painter, const QRectF& area) {
                                                 paintSweep(painter, area, m_sweep);
                                             });
                });
}

} // namespace shadowlab
