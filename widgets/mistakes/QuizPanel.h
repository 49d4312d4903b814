#pragma once

#include "renderer/techniques/Techniques.h"
#include "widgets/core/Document.h"

#include <QWidget>

class QListWidget;
class QPushButton;
class QTextBrowser;

namespace shadowlab {

/// Injects a hidden mistake, and asks the student to name it.
class QuizPanel : public QWidget {
    Q_OBJECT

public:
    /// `confirmDiscard` is called before a question's scene replaces the document's.
    QuizPanel(Document& document, std::function<bool()> confirmDiscard);

    /// Chooses at random, without repeats until every mistake has been used.
    void startQuestion();
    /// Removes an unanswered question's mistake from the document.
    void cancelQuestion();

private:
    /// Null unless a question is open. The document holds it, so opening another scene ends the question.
    const Mistake* findInjectedMistake() const;
    void syncWithDocument();
    void submitAnswer();
    void reveal(const QString& verdict);
    /// `shown` becomes the value of the setting `mistake`.
    void endQuestion(const QString& mistakeId);

    Document& m_document;
    std::function<bool()> m_confirmDiscard;
    std::vector<const Mistake*> m_remainingMistakes;
    const Mistake* m_displayedMistake = nullptr;
    int m_questionCount = 0, m_firstAttemptCount = 0, m_wrongAttemptCount = 0;

    QTextBrowser* m_text;
    QListWidget* m_choices;
    QWidget* m_answerPane;
    QPushButton* m_answerButton;
    QPushButton* m_startButton;
};

} // namespace shadowlab
