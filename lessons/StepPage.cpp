#include "lessons/StepPage.h"

#include <algorithm>
#include <ranges>

namespace shadowlab {
namespace {

QString renderAnswer(MarkdownRenderer& markdown, const Answer& answer, std::size_t index, const Attempt& attempt,
                     bool clickable)
{
    const Typography& typography = markdown.typography();
    const QString line = QString("<b>%1</b>&nbsp; ").arg(QChar('A' + int(index))) + markdown.renderInline(answer.text);
    const bool isChosen = attempt.chosenIndex == index;
    if (attempt.revealed)
        return makeParagraphHtml(
            (answer.isCorrect ? makeColoredHtml(typography.successColor(), "<b>✓ " + line + "</b>") : "✗ " + line) +
            (isChosen ? " <i>(yours)</i> " : " ") +
            makeColoredHtml(typography.mutedColor, markdown.renderInline(answer.reason)));
    if (!clickable)
        return makeParagraphHtml("☐ " + line);
    return QString(R"(<p style="margin:0 0 1px 0"><a href="answer:%1" style="text-decoration:none">%2</a></p>)")
        .arg(QString::number(index), makeColoredHtml(isChosen ? typography.accentColor : typography.textColor,
                                                     (isChosen ? "◉ " : "○ ") + line));
}

} // namespace

QString renderStepText(MarkdownRenderer& markdown, const Step& step)
{
    const bool endsSentence = step.title.endsWith('?') || step.title.endsWith('.');
    return markdown.renderBlocks(step.text, "<b>" + step.title.toHtmlEscaped() + (endsSentence ? "" : ".") + "</b> ");
}

QString renderPrediction(MarkdownRenderer& markdown, const Prediction& prediction, const Attempt& attempt,
                         bool clickable)
{
    QString html = markdown.renderBlocks(prediction.question,
                                         makeColoredHtml(markdown.typography().accentColor, "<b>Predict.</b> "));
    // The panel may fit only two reasons, so the correct and the chosen answer come first.
    std::multimap<int, std::size_t> order;
    for (std::size_t i = 0; i < prediction.answers.size(); ++i)
        order.emplace(!attempt.revealed || !clickable || prediction.answers[i].isCorrect ? 0
                      : attempt.chosenIndex == i                                         ? 1
                                                                                         : 2,
                      i);
    for (const auto& [rank, index] : order)
        html += renderAnswer(markdown, prediction.answers[index], index, attempt, clickable);
    return html;
}

QString renderTask(MarkdownRenderer& markdown, const Task& task, const Attempt& attempt)
{
    const Typography& typography = markdown.typography();
    const bool done = attempt.goalResult && attempt.goalResult->passed();
    QString html =
        markdown.renderBlocks(task.description, done ? makeColoredHtml(typography.successColor(), "<b>✓ Done.</b> ")
                                                     : makeColoredHtml(typography.accentColor, "<b>Task.</b> "));
    QStringList lines;
    if (attempt.goalResult)
        for (const GoalResult::Line& line : attempt.goalResult->lines)
            lines << makeColoredHtml(line.isSatisfied ? typography.successColor() : typography.textColor,
                                     (line.isSatisfied ? "✓ " : "✗ ") + line.text.toHtmlEscaped());
    else
        for (const Condition& condition : task.goal.conditions)
            lines << QString("☐ %1: %2").arg(condition.quantity->label, condition.describe()).toHtmlEscaped();
    if (attempt.hasIgnoredChanges)
        lines << "<i>Only these count: " + task.goal.listAllowedChanges().join(", ").toHtmlEscaped() +
                     ". R starts again.</i>";
    html += makeParagraphHtml(lines.join("<br>"));
    for (const SourceSpan& hint : std::span(task.hints).first(attempt.hintCount))
        html +=
            makeParagraphHtml(makeColoredHtml(typography.mutedColor, "<b>Hint.</b> " + markdown.renderInline(hint)));
    return attempt.revealed ? html + markdown.renderBlocks(task.solution, "<b>Solution.</b> ") : html;
}

QString renderProjectedQuestion(MarkdownRenderer& markdown, const Step& step, const Attempt& attempt)
{
    if (step.task) {
        Task task = *step.task;
        if (attempt.revealed)
            task.description.text = "**Solution:** " + task.solution.text;
        else if (attempt.hintCount > 0)
            task.description.text = "**Hint:** " + task.hints[attempt.hintCount - 1].text;
        return renderTask(markdown, task,
                          {.goalResult = attempt.goalResult, .hasIgnoredChanges = attempt.hasIgnoredChanges});
    }
    if (!step.prediction)
        return {};
    if (!attempt.revealed)
        return renderPrediction(markdown, *step.prediction, attempt, true);
    QString html;
    for (const auto& [index, answer] : std::views::enumerate(step.prediction->answers))
        if (answer.isCorrect)
            html.prepend(renderAnswer(markdown, answer, index, attempt, false));
        else if (attempt.chosenIndex == std::size_t(index))
            html += renderAnswer(markdown, answer, index, attempt, false);
    return html;
}

QString renderTerms(MarkdownRenderer& markdown, const std::vector<const Term*>& terms)
{
    QString html;
    for (const Term* term : terms)
        html +=
            markdown.renderBlocks(term->definition, QString(R"(<b id="%1">%2.</b> )").arg(term->anchor(), term->name));
    return html;
}

MeasurementLevels findMeasurementLevels(const Step& step)
{
    MarkdownRenderer markdown;
    for (const SourceSpan& source : step.listTexts())
        if (source.text.contains("{{"))
            markdown.renderBlocks(source);
    return markdown.measurementLevels();
}

} // namespace shadowlab
