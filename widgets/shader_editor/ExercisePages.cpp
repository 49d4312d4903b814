#include "widgets/shader_editor/ExercisePages.h"

#include "renderer/views/Figure.h"
#include "widgets/course/LessonPage.h"

#include <QEvent>
#include <QScrollBar>
#include <QTabBar>

#include <algorithm>
#include <numeric>

namespace shadowlab {
namespace {

QString formatVerdict(const Grade& grade, MarkdownRenderer& markdown)
{
    if (!grade.diagnostics.empty())
        return makeParagraphHtml("<b>It could not be run.</b> " + grade.reason.toHtmlEscaped());
    if (grade.passed())
        return makeParagraphHtml("<b>✓ " + grade.reason.toHtmlEscaped() + "</b>");
    const QString score = QString("<b>✗ Score: %1 of 100.</b> ").arg(grade.score);
    if (!grade.likelyMistake)
        return makeParagraphHtml(score);
    const QString title =
        makeColoredHtml(markdown.typography().accentColor, grade.likelyMistake->title.toHtmlEscaped());
    return markdown.renderBlocks(grade.likelyMistake->advice, score + "Likely mistake: <b>" + title + ".</b> ");
}

QString formatFailedTests(const Exercise& exercise, const Grade& grade, MarkdownRenderer& markdown)
{
    QString html;
    for (const auto& [test, result] : std::views::zip(exercise.tests, grade.tests))
        if (!result.passed())
            html += markdown.renderBlocks(test.advice, "✗ Test <b>" + test.title.toHtmlEscaped() +
                                                           "</b>: " + result.failure.toHtmlEscaped() + ". ");
    return html;
}

QString formatErrorLegend(const Exercise& exercise)
{
    const auto swatch = [](Rgba color, const QString& text) {
        return makeColoredHtml(toQColor(color), "■ ") + text + " &nbsp;";
    };
    const bool soft =
        std::ranges::any_of(exercise.scenes, [](const TestScene& scene) { return scene.tolerance.minSoftPercent > 0; });
    return makeParagraphHtml(swatch(wronglyLitColor, "wrongly lit") + swatch(wronglyDarkColor, "wrongly dark") +
                             (soft ? swatch(hardEdgeColor, "hard edge") : "") + " Click a scene to open it.");
}

} // namespace

ExercisePages::ExercisePages(ShaderEditSession& editSession)
    : m_editSession(editSession), m_task(new LessonPage("The exercise")), m_result(new LessonPage("The result"))
{
    tabBar()->setAccessibleName("Exercise or result");
    setDocumentMode(true);
    addTab(m_task, "Task");
    addTab(m_result, "Result");
    m_task->setObjectName("task");
    m_result->setObjectName("result");
    connect(&editSession, &ShaderEditSession::exerciseChanged, this, [this] {
        m_shownHintCount = 0;
        setCurrentWidget(m_task);
        updateTaskPage();
        updateResultPage();
        m_task->verticalScrollBar()->setValue(0);
    });
    connect(&editSession, &ShaderEditSession::graded, this, [this] {
        setCurrentWidget(m_result);
        setTabText(1, "Result");
        updateResultPage();
        m_result->verticalScrollBar()->setValue(0);
    });
    connect(&editSession, &ShaderEditSession::statusChanged, this, [this] {
        setTabText(1, m_editSession.grade() && !m_editSession.gradeIsCurrent() ? "Result, before your last edit"
                                                                               : "Result");
    });
    connect(m_result, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        if (link.scheme() == "scene")
            m_editSession.showScene(link.path().toUInt());
    });
}

std::size_t ExercisePages::remainingHintCount() const
{
    return m_editSession.grader() ? m_editSession.grader()->exercise().hints.size() - m_shownHintCount : 0;
}

void ExercisePages::showHint()
{
    m_shownHintCount += remainingHintCount() > 0;
    setCurrentWidget(m_task);
    updateTaskPage();
    m_task->verticalScrollBar()->setValue(m_task->verticalScrollBar()->maximum());
}

void ExercisePages::updateTaskPage()
{
    if (!m_editSession.grader())
        return;
    const Exercise& exercise = m_editSession.grader()->exercise();
    MarkdownRenderer markdown(m_task->typography());
    QString html = markdown.renderBlocks(exercise.task);
    for (std::size_t i = 0; i < m_shownHintCount; ++i)
        html += markdown.renderBlocks(exercise.hints[i], makeColoredHtml(markdown.typography().accentColor,
                                                                         QString("<b>Hint %1.</b> ").arg(i + 1)));
    m_task->setPage(html);
}

QString ExercisePages::formatSceneTable(const Grade& grade) const
{
    const double cell = m_result->typography().maxWidth / 2 - 8;
    const QSizeF size(cell, cell * gradingSize.y / gradingSize.x);
    // Failed scenes come first.
    std::vector<std::size_t> order(grade.scenes.size());
    std::ranges::iota(order, 0);
    std::stable_partition(order.begin(), order.end(), [&](std::size_t i) { return !grade.scenes[i].passed; });

    QString html = "<table cellspacing=0 cellpadding=2>";
    for (const std::size_t i : order) {
        const ComparisonResult& result = grade.scenes[i];
        const QImage image = m_editSession.grader()->comparators()[i].paintErrors(result).scaled(
            (size * devicePixelRatio()).toSize(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        const QString& title = m_editSession.grader()->exercise().scenes[i].title;
        const QString link = QString("<a href='scene:%1'>").arg(i);
        html += "<tr><td>" + link + makeImageHtml(image, size, title) + "</a></td><td><b>" +
                (result.passed ? "✓ " : "✗ ") + link + title.toHtmlEscaped() + "</a></b><br>" + result.summary +
                ".</td></tr>";
    }
    return html + "</table>";
}

void ExercisePages::updateResultPage()
{
    const std::optional<Grade>& grade = m_editSession.grade();
    if (!grade)
        return m_result->setPage(RichTextView::paragraph(
            "Check tests your answer on random inputs, and compares its images with the ground truth."));
    MarkdownRenderer markdown(m_result->typography());
    const Exercise& exercise = m_editSession.grader()->exercise();
    m_result->setPage(formatVerdict(*grade, markdown) + formatFailedTests(exercise, *grade, markdown) +
                      (grade->scenes.empty() ? QString() : formatErrorLegend(exercise) + formatSceneTable(*grade)));
}

void ExercisePages::changeEvent(QEvent* event)
{
    QTabWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        QTimer::singleShot(0, this, &ExercisePages::updateTaskPage);
        QTimer::singleShot(0, this, &ExercisePages::updateResultPage);
    }
}

} // namespace shadowlab
