#include "widgets/mistakes/QuizPanel.h"

#include "renderer/io/BuiltInScenes.h"
#include "widgets/mistakes/MistakeText.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QPushButton>
#include <QRandomGenerator>
#include <QTextBrowser>

#include <algorithm>

namespace shadowlab {

QuizPanel::QuizPanel(Document& document, std::function<bool()> confirmDiscard)
    : m_document(document), m_confirmDiscard(std::move(confirmDiscard)), m_text(new QTextBrowser),
      m_choices(new QListWidget), m_answerPane(new QWidget), m_answerButton(new QPushButton("Answer")),
      m_startButton(new QPushButton("Plant a bug"))
{
    m_text->setAccessibleName("Question");
    m_choices->setAccessibleName("Possible bugs");
    m_choices->setWordWrap(true);
    auto* hint = new QPushButton("Hint");
    auto* giveUp = new QPushButton("Give up");
    auto* buttons = new QHBoxLayout;
    for (QPushButton* button : {m_answerButton, hint, giveUp})
        buttons->addWidget(button);
    auto* answering = new QVBoxLayout(m_answerPane);
    answering->setContentsMargins({});
    answering->addWidget(m_choices);
    answering->addLayout(buttons);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(4, 4, 4, 4);
    column->addWidget(m_text, 2);
    column->addWidget(m_answerPane, 3);
    column->addWidget(m_startButton);

    connect(m_startButton, &QPushButton::clicked, this, &QuizPanel::startQuestion);
    connect(m_answerButton, &QPushButton::clicked, this, &QuizPanel::submitAnswer);
    connect(hint, &QPushButton::clicked, this,
            [this] { m_text->setHtml("<b>Hint.</b> " + findInjectedMistake()->symptom.toHtmlEscaped()); });
    connect(giveUp, &QPushButton::clicked, this, [this] { reveal("This is what was planted."); });
    connect(m_choices, &QListWidget::itemSelectionChanged, this,
            [this] { m_answerButton->setEnabled(!m_choices->selectedItems().isEmpty()); });
    connect(&document, &Document::stateChanged, this, [this] {
        if (findInjectedMistake() != m_displayedMistake)
            syncWithDocument();
    });
    syncWithDocument();
}

const Mistake* QuizPanel::findInjectedMistake() const
{
    const QString& id = m_document.state().hiddenMistake;
    return id.isEmpty() ? nullptr : &findMistake(id);
}

void QuizPanel::syncWithDocument()
{
    m_displayedMistake = findInjectedMistake();
    m_answerPane->setVisible(m_displayedMistake != nullptr);
    m_startButton->setVisible(m_displayedMistake == nullptr);
    m_choices->clear();
    m_answerButton->setEnabled(false);
    if (!m_displayedMistake) {
        m_text->setText("The quiz writes one bug into the passes, and does not say which. You find it.");
        return;
    }
    m_text->setText("One of the bugs below is in this frame. Hold H to see the ground truth. Move the light, look at "
                    "the buffers, step through the passes, and click a wrong pixel to probe it.");
    for (const Mistake& mistake : getMistakes())
        if (mistake.technique == m_displayedMistake->technique)
            m_choices->addItem(mistake.title);
}

void QuizPanel::startQuestion()
{
    if (!m_confirmDiscard())
        return;
    if (m_remainingMistakes.empty()) {
        for (const Mistake& mistake : getMistakes())
            m_remainingMistakes.push_back(&mistake);
        std::shuffle(m_remainingMistakes.begin(), m_remainingMistakes.end(), *QRandomGenerator::global());
    }
    const Mistake& mistake = *m_remainingMistakes.back();
    m_remainingMistakes.pop_back();
    m_wrongAttemptCount = 0;
    SceneState state = mistake.makeState(builtInScene(mistake.scene).scene);
    state.hiddenMistake = mistake.id;
    m_document.replace(state, {DocumentSource::Kind::BuiltIn, "Find the bug"});
    syncWithDocument();
}

void QuizPanel::submitAnswer()
{
    QListWidgetItem* guess = m_choices->selectedItems().front();
    if (guess->text() == findInjectedMistake()->title) {
        m_firstAttemptCount += m_wrongAttemptCount == 0 ? 1 : 0;
        reveal("Right.");
        return;
    }
    ++m_wrongAttemptCount;
    const Mistake& other = *std::ranges::find(getMistakes(), guess->text(), &Mistake::title);
    m_text->setHtml("<b>Not that one.</b> It would look like this: " + other.symptom.toHtmlEscaped());
    m_choices->clearSelection();
    guess->setFlags(Qt::NoItemFlags);
}

void QuizPanel::reveal(const QString& verdict)
{
    const Mistake& mistake = *findInjectedMistake();
    endQuestion(mistake.id);
    m_text->setHtml(QString("<p><b>%1</b> Found at the first try: %2 of %3.</p>")
                        .arg(verdict)
                        .arg(m_firstAttemptCount)
                        .arg(++m_questionCount) +
                    describeMistake(mistake));
    m_startButton->setText("Plant another bug");
}

void QuizPanel::cancelQuestion()
{
    if (findInjectedMistake())
        endQuestion(toText(setting::mistake.initial));
}

void QuizPanel::endQuestion(const QString& mistakeId)
{
    // Undoing an edit that was made during the question would hide the mistake again.
    m_document.undoStack().clear();
    m_document.editWithoutUndo([&](SceneState& state) {
        state.hiddenMistake.clear();
        state.settings.set(setting::mistake, mistakeId);
    });
}

} // namespace shadowlab
