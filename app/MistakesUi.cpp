#include "app/MistakesUi.h"

#include "app/DocumentWindow.h"
#include "widgets/core/Actions.h"
#include "widgets/core/MenuItems.h"
#include "widgets/mistakes/QuizPanel.h"

#include <QAction>

namespace shadowlab {

void MistakesUi::addDock()
{
    m_quiz = new QuizPanel(m_window.document, [this] { return m_window.files.confirmDiscard(); });
    QObject::connect(m_window.workspace.add("quiz", "Quiz", m_quiz, Workspace::Area::Side), &Dock::closed, m_quiz,
                     &QuizPanel::cancelQuestion);
}

void MistakesUi::fillMenu(QMenu* menu)
{
    Document& document = m_window.document;
    addItem(menu, "&Gallery of mistakes…", {"Ctrl+M"}, [this] { showGallery(); });
    addItem(menu, "&Quiz: find the bug", {"Ctrl+Shift+M"}, [this] {
        if (m_window.document.state().hiddenMistake.isEmpty())
            m_quiz->startQuestion();
        m_window.workspace.reveal("quiz");
    });
    QAction* off = addItem(menu, "Turn the mistake &off", {},
                           [&document] { changeSetting(document, setting::mistake, setting::mistake.initial); });
    observe(document, &Document::stateChanged,
            [&document, off] { off->setEnabled(document.state().settings.changed().contains(setting::mistake.key)); });
}

void MistakesUi::showGallery()
{
    if (!m_gallery)
        m_gallery = std::make_unique<Gallery>(
            m_window.document, m_window.renderThread, [this] { return m_window.files.confirmDiscard(); }, &m_window);
    m_gallery->show();
    m_gallery->raise();
    m_gallery->activateWindow();
}

} // namespace shadowlab
