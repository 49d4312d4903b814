#pragma once

#include "widgets/core/Panel.h"
#include "widgets/shader_editor/ShaderEditSession.h"

class QComboBox;
class QLabel;
class QPushButton;

namespace shadowlab {

class CodeEditor;
class CodeView;
class ExercisePages;

/// An editor for the current pass's shaders, or for the answer to an exercise.
class ShaderEditorPanel : public Panel {
    Q_OBJECT

public:
    ShaderEditorPanel(Session& session, ShaderEditSession& editSession);

    void askForExercise();

private:
    QLayout* makeButtons();
    void connectEditor();
    void selectMode(int index);
    void syncWithExercise();
    void refresh() override;
    void showFile(const QString& file);
    void updateStatus();
    void updateDiff();
    void openExternalEditor();
    void saveCopy();

    Session& m_session;
    ShaderEditSession& m_editSession;
    QString m_file, m_passId;
    bool m_isSettingText = false; ///< The text is being set by the program.
    QComboBox* m_modeBox;
    QComboBox* m_fileBox;
    ExercisePages* m_pages;
    CodeEditor* m_editor;
    CodeView* m_diffView;
    QLabel* m_status;
    QPushButton* m_check = nullptr;
    QPushButton* m_hint = nullptr;
    QPushButton* m_revert = nullptr;
};

/// Asks about drafts that could not be written, and returns whether they may be discarded.
bool confirmDiscardDrafts(ShaderEditSession& editSession, QWidget& window);

} // namespace shadowlab
