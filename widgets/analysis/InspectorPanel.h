#pragma once

#include "widgets/analysis/PassPlayback.h"
#include "widgets/core/Panel.h"
#include "widgets/panels/Form.h"

class QComboBox;
class QLabel;
class QTabWidget;

namespace shadowlab {

class CodeView;
class RichTextView;

/// Shows the current pass: a slider over its triangles, its OpenGL calls, its shaders and its uniforms.
class InspectorPanel : public Panel {
    Q_OBJECT

public:
    InspectorPanel(Session& session, PassPlayback& passPlayback);

    /// While the panel is visible, each pass is profiled for the timeline.
    void setOnScreen(bool onScreen);

private:
    void refresh() override;
    void showShaders(const Pass& pass);

    Session& m_session;
    QLabel* m_heading;
    Form* m_controls;
    QTabWidget* m_tabs;
    CodeView* m_calls;
    QComboBox* m_files;
    CodeView* m_shader;
    RichTextView* m_data;
};

} // namespace shadowlab
