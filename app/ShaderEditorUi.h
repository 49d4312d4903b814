#pragma once

#include "widgets/shader_editor/ShaderEditSession.h"

class QMenu;

namespace shadowlab {

class DocumentWindow;
class ShaderEditorPanel;

/// Adds the shader editor and the exercises to the window. Neither affects an image until it is opened.
class ShaderEditorUi : public QObject {
    Q_OBJECT

public:
    explicit ShaderEditorUi(DocumentWindow& window);

    void addDock();
    void fillMenu(QMenu* menu);
    /// Throws InputError.
    void start(Exercise exercise);

    ShaderEditSession editSession;

private:
    void reveal();
    void arrangeForExercise();

    DocumentWindow& m_window;
    ShaderEditorPanel* m_panel = nullptr;
    bool m_hasExerciseLayout = false;
};

} // namespace shadowlab
