#pragma once

#include "widgets/mistakes/Gallery.h"

class QMenu;

namespace shadowlab {

class DocumentWindow;
class QuizPanel;

/// Adds the gallery of mistakes and the quiz to the window.
class MistakesUi {
public:
    explicit MistakesUi(DocumentWindow& window) : m_window(window) {}

    void addDock();
    void fillMenu(QMenu* menu);

private:
    void showGallery();

    DocumentWindow& m_window;
    std::unique_ptr<Gallery> m_gallery; ///< Created on first use.
    QuizPanel* m_quiz = nullptr;
};

} // namespace shadowlab
