#include "widgets/course/PresenterView.h"

#include "widgets/analysis/ProbePanel.h"
#include "widgets/core/PaintedOverlay.h"
#include "widgets/course/LessonPage.h"
#include "widgets/course/StepProgressBar.h"
#include "widgets/panels/SettingsPanel.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenuBar>
#include <QScrollBar>
#include <QTabWidget>
#include <QTime>
#include <QToolButton>

namespace shadowlab {
namespace {

/// Shows `image`, which must outlive the widget, as large as it fits.
QWidget* makeImageView(const QString& name, const QImage& image)
{
    auto* view = new QWidget;
    view->setAccessibleName(name);
    view->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    new PaintedOverlay(*view, name, [&image](QPainter& painter, const QWidget& overlay) {
        if (!image.isNull())
            painter.drawImage(QRect({}, image.size().scaled(overlay.size(), Qt::KeepAspectRatio)),
                              image.scaled(overlay.size() * overlay.devicePixelRatio(), Qt::KeepAspectRatio,
                                           Qt::SmoothTransformation));
    });
    return view;
}

QLabel* makeHeadingLabel(const QString& name)
{
    auto* label = new QLabel;
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QFont font = label->font();
    font.setPixelSize(20);
    font.setBold(true);
    label->setFont(font);
    return label;
}

} // namespace

PresenterView::PresenterView(Session& session, RenderThread& renderThread, LessonPlayer& player,
                             const TaskEvaluator& taskEvaluator, QWidget& stage, const Controls& controls)
    : m_player(player), m_taskEvaluator(taskEvaluator), m_stage(stage), m_thumbnailer(renderThread),
      m_position(makeHeadingLabel("position")), m_clock(makeHeadingLabel("clock")),
      m_nextTitle(makeHeadingLabel("next step")), m_notes(new LessonPage("Notes")),
      m_preview(makeImageView("What the audience sees", m_stageImage)),
      m_nextPreview(makeImageView("The next step's scene", m_nextImage)), m_previewTimer(400, [this] {
          m_stageImage = m_stage.grab().toImage();
          m_preview->update();
      })
{
    setObjectName("presenter view");
    setWindowTitle("Presenter view – ShadowLab");
    resize(1200, 700);
    createLayout(session, controls);
    m_clockTimer.setInterval(1000);
    connect(&m_clockTimer, &QTimer::timeout, this, &PresenterView::updateClock);
    connect(&player, &LessonPlayer::stepApplied, this, [this] { m_notes->verticalScrollBar()->setValue(0); });
    connect(&player, &LessonPlayer::changed, this, &PresenterView::updateNextStep);
    connect(&player, &LessonPlayer::changed, this, &PresenterView::updateNotes);
    connect(&taskEvaluator, &TaskEvaluator::measurementsChanged, this, &PresenterView::updateNotes);
    connect(&session.latestFrame, &LatestFrame::changed, this, &PresenterView::schedulePreview);
    restartClock();
}

void PresenterView::createLayout(Session& session, const Controls& controls)
{
    auto* menuBar = new QMenuBar;
    menuBar->setNativeMenuBar(false);
    menuBar->addActions(controls.menus);
    auto* buttons = new QHBoxLayout;
    for (QAction* action : controls.buttons) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setFocusPolicy(Qt::NoFocus);
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        button->setMinimumHeight(36);
        buttons->addWidget(button);
    }
    auto* panels = new QTabWidget;
    panels->addTab(new SettingsPanel(session), "Settings");
    panels->addTab(new ProbePanel(session), "Probe");
    QFont notesFont = font();
    notesFont.setPixelSize(18);
    m_notes->setFont(notesFont);
    m_notes->document()->setDocumentMargin(12);
    m_clock->setAlignment(Qt::AlignRight);

    auto* current = new QVBoxLayout;
    current->addWidget(m_position);
    current->addWidget(m_preview, 5);
    current->addWidget(new StepProgressBar(m_player));
    current->addLayout(buttons);
    current->addWidget(m_notes, 4);
    auto* upcoming = new QVBoxLayout;
    upcoming->addWidget(m_clock);
    upcoming->addWidget(m_nextTitle);
    upcoming->addWidget(m_nextPreview, 2);
    upcoming->addWidget(panels, 3);
    auto* columns = new QHBoxLayout(this);
    columns->setMenuBar(menuBar);
    columns->setContentsMargins(16, 12, 16, 16);
    columns->setSpacing(12);
    columns->addLayout(current, 3);
    columns->addLayout(upcoming, 2);
}

void PresenterView::restartClock()
{
    m_elapsed.start();
    updateClock();
}

void PresenterView::schedulePreview()
{
    if (isVisible() && !m_previewTimer.isActive())
        m_previewTimer.start();
}

void PresenterView::updateClock()
{
    m_clock->setText(QTime(0, 0).addMSecs(int(m_elapsed.elapsed())).toString("H:mm:ss") + " elapsed  ·  " +
                     QLocale().toString(QTime::currentTime(), "HH:mm"));
}

void PresenterView::updateNotes()
try {
    if (!isVisible())
        return;
    schedulePreview();
    if (!m_player.isActive())
        return m_notes->setPage(RichTextView::paragraph("The lesson is paused. Page Down resumes it."));
    const Step& step = m_player.current();
    MarkdownRenderer markdown(m_notes->typography(), m_taskEvaluator.measurements());
    QString html = step.notes.text.isEmpty() ? QString() : markdown.renderBlocks(step.notes, "<b>Notes.</b> ");
    html += markdown.renderBlocks(step.text);
    // The lecturer sees the answer before the audience does.
    Attempt attempt = m_player.attempt();
    attempt.revealed = true;
    if (step.prediction)
        html += renderPrediction(markdown, *step.prediction, attempt, false);
    if (step.task)
        html += renderTask(markdown, *step.task, attempt);
    m_notes->showPage(html);
} catch (const InputError& error) {
    // A formula can exceed its size limits after its quantities are substituted.
    m_notes->setPage(RichTextView::paragraph(error.message()));
}

void PresenterView::updateNextStep()
{
    if (!isVisible())
        return;
    const Lesson& lesson = m_player.lesson();
    const std::size_t index = m_player.step();
    m_position->setText(QString("%1  ·  %2 / %3").arg(lesson.title).arg(index + 1).arg(lesson.steps.size()));

    QString title = "The end";
    std::optional<SceneState> state;
    using enum LessonPlayer::Action;
    if (const LessonPlayer::Action action = m_player.nextAction(); action == Resume) {
        title = m_player.current().title;
        state = lesson.statesAt(index).opening.state;
    } else if (action != Advance) {
        title = action == Reveal ? "The answer" : action == Hint ? "A hint" : "The solution";
        state = m_player.stepStates().outcome.state;
    } else if (index + 1 < lesson.steps.size()) {
        title = lesson.steps[index + 1].title;
        state = lesson.statesAt(index + 1).opening.state;
    } else if (const Lesson* next = m_player.nextLesson()) {
        title = next->title;
        state = next->statesAt(0).opening.state;
    }
    m_nextTitle->setText("Next: " + title);
    if (std::exchange(m_nextState, state) == state)
        return;
    const auto showImage = [this](const QImage& image) {
        m_nextImage = image;
        m_nextPreview->update();
    };
    showImage({});
    m_thumbnailer.replaceRequests({});
    if (state)
        m_thumbnailer.prependRequest({*state, showImage});
}

void PresenterView::showEvent(QShowEvent*)
{
    m_clockTimer.start();
    updateClock();
    updateNextStep();
    updateNotes();
}

void PresenterView::hideEvent(QHideEvent*)
{
    m_clockTimer.stop();
    m_previewTimer.stop();
}

} // namespace shadowlab
