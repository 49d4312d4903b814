#pragma once

#include "widgets/core/Panel.h"
#include "widgets/files/FileController.h"
#include "widgets/panels/Form.h"

namespace shadowlab {

class RichTextView;

/// The model report of the selected object, or else of the whole scene.
class ReportPanel : public Panel {
    Q_OBJECT

public:
    ReportPanel(Session& session, FileController& files);

private:
    void refresh() override;

    Session& m_session;
    RichTextView* m_page;
    Form* m_fixForm;
    Job m_job;
    std::optional<Scene> m_reportedScene;
};

} // namespace shadowlab
