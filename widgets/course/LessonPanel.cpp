#include "widgets/course/LessonPanel.h"

#include "lessons/LessonLoader.h"
#include "widgets/core/Theme.h"
#include "widgets/course/LessonPage.h"
#include "widgets/course/StepProgressBar.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QEvent>
#include <QMenu>
#include <QScrollBar>
#include <QToolButton>

#include <algorithm>

namespace shadowlab {

namespace {

QToolButton* makeLessonButton(const QString& text, const QString& toolTip)
{
    auto* button = new QToolButton;
    button->setText(text);
    button->setToolTip(toolTip);
    button->setAutoRaise(true);
    return button;
}

} // namespace

LessonPanel::LessonPanel(LessonPlayer& player, const TaskEvaluator& taskEvaluator, const ProgressStore& progress)
    : m_player(player), m_taskEvaluator(taskEvaluator), m_progress(progress), m_lessons(new QComboBox),
      m_steps(makeLessonButton({}, "Go to a step")), m_next(makeLessonButton({}, "Page Down")),
      m_play(makeLessonButton("Play", "Plays this step's animation")), m_page(new LessonPage("The step's text")),
      m_useUserScene(new QCheckBox("Use my scene where a step allows it"))
{
    m_lessons->setAccessibleName("Lesson");
    m_lessons->setToolTip("Choose a lesson. A tick marks one that you have finished.");
    m_lessons->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_lessons->setMinimumWidth(8 * fontMetrics().height());
    m_lessons->setMaxVisibleItems(20);
    m_useUserScene->setToolTip("Shows the step in the scene that you opened, in place of the lesson's.");
    m_steps->setAccessibleName("Go to a step");
    m_steps->setPopupMode(QToolButton::InstantPopup);
    m_steps->setMenu(new QMenu(m_steps));
    m_next->setAutoRaise(false);
    m_page->document()->setDocumentMargin(spacing::large);
    createLayout();

    connect(m_next, &QToolButton::clicked, &player, &LessonPlayer::next);
    connect(m_play, &QToolButton::clicked, this, [this] { m_player.setAnimating(!m_player.isAnimating()); });
    connect(m_steps->menu(), &QMenu::aboutToShow, this, &LessonPanel::listSteps);
    connect(m_useUserScene, &QCheckBox::clicked, &player, &LessonPlayer::setUseUserScene);
    connect(m_lessons, &QComboBox::activated, this, [this](int index) {
        m_player.start(m_player.playlist(), index, m_progress.findResumeStep(m_player.playlist().lessons[index]));
    });
    connect(m_page, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        if (link.scheme() == "answer")
            m_player.choose(link.path().toUInt());
    });
    connect(&player, &LessonPlayer::stepApplied, m_page, [this] { m_page->verticalScrollBar()->setValue(0); });
    connect(&player, &LessonPlayer::changed, this, &LessonPanel::refresh);
    connect(&taskEvaluator, &TaskEvaluator::measurementsChanged, this, &LessonPanel::updatePage);
    connect(&progress, &ProgressStore::changed, this, &LessonPanel::listLessons);
    refresh();
}

void LessonPanel::createLayout()
{
    QToolButton* overview = makeLessonButton("Course", "Shows every lesson of the course");
    QToolButton* back = makeLessonButton("◂ Back", "Page Up");
    connect(overview, &QToolButton::clicked, this, &LessonPanel::overviewRequested);
    connect(back, &QToolButton::clicked, &m_player, &LessonPlayer::previous);

    auto* header = new QGridLayout;
    header->setContentsMargins(spacing::large, spacing::medium, spacing::large, 0);
    header->setSpacing(spacing::small);
    header->addWidget(m_lessons, 0, 0);
    header->addWidget(overview, 0, 1);
    header->addWidget(new StepProgressBar(m_player), 1, 0, 1, 2);
    header->addWidget(m_useUserScene, 2, 0, 1, 2);
    header->setColumnStretch(0, 1);
    auto* footer = new QHBoxLayout;
    footer->setContentsMargins(spacing::medium, spacing::small, spacing::large, spacing::medium);
    footer->setSpacing(spacing::small);
    footer->addWidget(back);
    footer->addWidget(m_steps);
    footer->addStretch();
    footer->addWidget(m_play);
    footer->addWidget(m_next);

    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(header);
    column->addWidget(m_page, 1);
    column->addLayout(footer);
}

bool LessonPanel::event(QEvent* event)
{
    // Formulas are images rendered for one font, colour and width, and the page receives those after this event.
    if (QList{QEvent::FontChange, QEvent::PaletteChange, QEvent::Resize}.contains(event->type()))
        QMetaObject::invokeMethod(this, &LessonPanel::updatePage, Qt::QueuedConnection);
    return QWidget::event(event);
}

void LessonPanel::listLessons()
{
    const Playlist& playlist = m_player.playlist();
    m_lessons->clear();
    for (const Lesson& lesson : playlist.lessons) {
        const auto index = std::ranges::find(builtInLessons(), lesson.id, &Lesson::id) - builtInLessons().begin();
        const QString number = playlist.path.isEmpty() && lesson.isBuiltIn() ? QString("%1. ").arg(index) : QString();
        m_lessons->addItem(number + lesson.title + (m_progress.hasFinished(lesson) ? " ✓" : ""));
    }
    m_lessons->setCurrentIndex(int(&m_player.lesson() - playlist.lessons.data()));
}

void LessonPanel::listSteps()
{
    QMenu* menu = m_steps->menu();
    menu->clear();
    for (const Step& step : m_player.lesson().steps) {
        const qsizetype index = menu->actions().size();
        menu->addAction(QString("%1. ").arg(index + 1) + QString(step.title).replace('&', "&&"), this,
                        [this, index] { m_player.goToStep(index); });
    }
}

void LessonPanel::refresh()
{
    listLessons();
    m_steps->setText(QString("%1 / %2 ").arg(m_player.step() + 1).arg(m_player.lesson().steps.size()));
    m_next->setText(std::array{"Resume ▸", "Reveal ▸", "Hint ▸", "Solve ▸", "Next ▸"}[int(m_player.nextAction())]);
    m_useUserScene->setVisible(m_player.hasUserScene());
    m_useUserScene->setChecked(m_player.usesUserScene());
    m_play->setVisible(m_player.isActive() && !m_player.stepState().animation.empty());
    m_play->setText(m_player.isAnimating() ? "Stop" : "Play");
    updatePage();
    if (m_player.attempt().hintCount > 0)
        m_page->verticalScrollBar()->triggerAction(QAbstractSlider::SliderToMaximum);
}

void LessonPanel::updatePage()
try {
    const Step& step = m_player.current();
    // A narrow column has too few words in a line at the larger size.
    m_page->setFont(makeFont(width() < 22 * int(TextSize::Reading) ? TextSize::Body : TextSize::Reading));
    if (!m_player.isActive()) {
        m_page->showPage(
            makeParagraphHtml("The lesson is paused. <b>Page Down</b> takes it up again at: <i>" +
                              step.title.toHtmlEscaped() + "</i>") +
            makeParagraphHtml(
                "<b>Click</b> a point to ask why it is lit or dark.<br><b>W</b> shows where the shadow is wrong.<br>"
                "<b>Ctrl+I</b> says what is wrong with the model.<br><b>Ctrl+P</b> saves the view under the pointer as "
                "a figure."));
        return;
    }
    // After the reveal, the step's introduction no longer describes the image.
    MarkdownRenderer typesetter(m_page->typography(), m_taskEvaluator.measurements());
    QString html = makeParagraphHtml(QString(R"(<b style="font-size:%1px">%2</b>)")
                                         .arg(m_page->font().pixelSize() * 5 / 4)
                                         .arg(step.title.toHtmlEscaped()));
    if (!m_player.attempt().revealed)
        html += typesetter.renderBlocks(step.text);
    if (step.prediction)
        html += renderPrediction(typesetter, *step.prediction, m_player.attempt(), true);
    if (step.task)
        html += renderTask(typesetter, *step.task, m_player.attempt());
    m_page->showPage(html);
} catch (const InputError& error) {
    // A formula can exceed its size limits after its quantities are substituted.
    m_page->setPage(RichTextView::paragraph(error.message()));
}

} // namespace shadowlab
