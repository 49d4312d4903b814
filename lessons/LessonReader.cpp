#include "lessons/LessonReader.h"

#include "lessons/MarkdownParser.h"

#include <QRegularExpression>

#include <algorithm>

namespace shadowlab {
namespace {

constexpr std::size_t maxStepCount = 200, maxAnswerCount = 6, maxHintCount = 10, maxEntryCount = 100;

std::vector<MarkdownSection> parseLessonSections(const QString& markdown)
{
    QStringList labels{"pin", "state", "reveal", "goal", "solution"};
    // Format 1 displays blocks with these labels as code.
    if (readFormat(parseSections(markdown).front().body, lessonFormat) >= 2)
        labels += QStringList{"caption", "notes"};
    return parseDocument(markdown, labels, lessonFormat);
}

Step readStep(const MarkdownSection& section)
{
    constexpr qsizetype maxCaptionLength = 400;
    section.allowOnlyBlocks({"state", "caption", "notes"});
    const SourceSpan caption = section.findBlock("caption").value_or(SourceSpan());
    if (caption.text.size() > maxCaptionLength)
        throw caption.error(QString("This caption is longer than the limit of %1 characters.").arg(maxCaptionLength),
                            "Move the rest to the step's text or its \"notes\" block.");
    return {.title = section.heading.text,
            .line = section.heading.line,
            .text = section.body,
            .patch = section.findBlock("state"),
            .caption = caption,
            .notes = section.findBlock("notes").value_or(SourceSpan())};
}

Answer readAnswer(const SourceSpan& item)
{
    static const QRegularExpression parts(R"(^\[([ xX]?)\] *(.+)\n([\s\S]+)$)");
    const auto match = parts.match(item.text);
    if (!match.hasMatch())
        throw item.error("This is not an answer with its reason.",
                         "Write \"- [ ] answer\" or \"- [x] answer\", and the reason on the next line.");
    return {{match.captured(2), item.line}, {match.captured(3), item.line + 1}, match.captured(1).toLower() == "x"};
}

void readPrediction(Step& step, const MarkdownSection& section)
{
    section.allowOnlyBlocks({"state", "reveal"});
    const MarkdownList list = parseList(section.body);
    Prediction prediction{list.introduction};
    for (const SourceSpan& item : list.items)
        prediction.answers.push_back(readAnswer(item));
    if (prediction.answers.size() < 2 || prediction.answers.size() > maxAnswerCount ||
        std::ranges::count(prediction.answers, true, &Answer::isCorrect) != 1)
        throw section.heading.error(
            QString("A prediction needs from 2 to %1 answers, with exactly one marked [x].").arg(maxAnswerCount));
    step.prediction = prediction;
    step.outcome = section.requireBlock("reveal");
}

void readTask(Step& step, const MarkdownSection& section)
{
    section.allowOnlyBlocks({"state", "goal", "solution"});
    const MarkdownList list = parseList(section.body);
    Task task{list.introduction, Goal::parse(section.requireBlock("goal"))};
    for (const SourceSpan& item : list.items) {
        const QString kind = item.text.section(':', 0, 0).trimmed().toLower();
        const SourceSpan text{item.text.section(':', 1).trimmed(), item.line};
        if (kind == "hint" && task.hints.size() < maxHintCount)
            task.hints.push_back(text);
        else if (kind == "solution" && task.solution.text.isEmpty())
            task.solution = text;
        else
            throw item.error(
                QString("A task lists up to %1 items that start with \"Hint:\", and one with \"Solution:\".")
                    .arg(maxHintCount));
    }
    if (task.solution.text.isEmpty())
        throw section.heading.error("This task does not state its solution.", "Add an item \"- Solution: ...\".");
    step.task = task;
    step.outcome = section.requireBlock("solution");
}

void readSubsection(Step& step, const MarkdownSection& section)
{
    const QString kind = section.heading.text.toLower();
    if (kind != "predict" && kind != "task")
        throw section.heading.error("A heading inside a step must be \"### Predict\" or \"### Task\".");
    if (step.outcome)
        throw section.heading.error("This step has a prediction or a task already.", "Start another step for it.");
    (kind == "task" ? readTask : readPrediction)(step, section);
    if (const std::optional<SourceSpan> patch = section.findBlock("state"); patch && std::exchange(step.patch, patch))
        throw patch->error("This step has a \"state\" block already.", "Join them.");
}

} // namespace

Lesson parseLesson(const QString& markdown)
{
    const std::vector<MarkdownSection> sections = parseLessonSections(markdown);
    sections.front().allowOnlyBlocks({"pin"});
    Lesson lesson{.title = sections.front().heading.text, .pinnedSettings = sections.front().findBlock("pin")};
    for (const MarkdownSection& section : std::span(sections).subspan(1)) {
        if (section.level == 3 && !lesson.steps.empty()) {
            readSubsection(lesson.steps.back(), section);
            continue;
        }
        if (section.level != 2)
            throw section.heading.error("A \"## step\" was expected here.");
        if (lesson.steps.size() == maxStepCount)
            throw section.heading.error(QString("A lesson may have %1 steps at most.").arg(maxStepCount));
        lesson.steps.push_back(readStep(section));
    }
    if (lesson.steps.empty())
        throw sections.front().heading.error("There is no \"## step\" under this title.");
    return lesson;
}

std::vector<SourceSpan> parsePlaylist(const QString& markdown)
{
    static const QRegularExpression linkOrCode(R"(^(?:\[.*\]\((.+)\)|`(.+)`)$)");
    const std::vector<MarkdownSection> sections = parseLessonSections(markdown);
    std::vector<SourceSpan> entries =
        sections.size() == 1 ? parseList(sections[0].body).items : std::vector<SourceSpan>();
    if (entries.size() > maxEntryCount)
        throw entries[maxEntryCount].error(QString("A playlist may have %1 entries at most.").arg(maxEntryCount));
    for (SourceSpan& entry : entries)
        entry.text = entry.text.section('\n', 0, 0).replace(linkOrCode, R"(\1\2)");
    return entries;
}

} // namespace shadowlab
