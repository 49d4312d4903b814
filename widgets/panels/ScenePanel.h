#pragma once

#include "widgets/core/Panel.h"
#include "widgets/files/FileController.h"
#include "widgets/panels/Form.h"

class QListWidget;
class QScrollArea;

namespace shadowlab {

/// The scene's objects and lights, and the selected one's properties.
class ScenePanel : public Panel {
    Q_OBJECT

public:
    /// `addMenu` has the actions that add to the scene.
    ScenePanel(Session& session, FileController& files, QMenu* addMenu);

    /// Clicks in the views select objects only while the panel is visible.
    void setOnScreen(bool onScreen);

private:
    void refresh() override;

    Session& m_session;
    FileController& m_files;
    Form* m_tools;
    QListWidget* m_list;
    QScrollArea* m_scrollArea;
    Form* m_properties = nullptr;
    QStringList m_listedTitles;
    QString m_formKey;
    Tool m_tool = Tool::Move;
};

} // namespace shadowlab
