#pragma once

#include "renderer/analysis/ParameterSweep.h"
#include "widgets/core/Panel.h"
#include "widgets/core/RenderThread.h"
#include "widgets/core/Session.h"
#include "widgets/core/SingleShotTimer.h"

class QComboBox;

namespace shadowlab {

/// Plots error and time against one numeric setting. A click on the plot sets that value.
class SweepPanel : public Panel {
    Q_OBJECT

public:
    SweepPanel(Session& session, RenderThread& renderThread);

    const ParameterSweep& sweep() const { return m_sweep; }
    QRectF plotArea() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    /// The part of the state that the samples depend on, with the swept setting at its default.
    SceneState makeSweepInput() const;
    void refresh() override;
    void sampleNext();
    void save();

    Session& m_session;
    RenderThread& m_renderThread;
    QComboBox* m_settings;
    QWidget* m_top;
    QString m_technique;
    ParameterSweep m_sweep;
    SceneState m_sweptState;
    int m_generation = 0; ///< Samples of an earlier run are dropped.
    bool m_isSampling = false;
    SingleShotTimer m_debounceTimer{250, [this] { sampleNext(); }};
};

} // namespace shadowlab
