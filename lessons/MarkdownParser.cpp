#include "lessons/MarkdownParser.h"

#include "lessons/MarkdownEvents.h"

#include <QRegularExpression>

#include <algorithm>

namespace shadowlab {
namespace {

constexpr qsizetype maxFileLength = 1'000'000;

QStringList splitNormalizedLines(QString text)
{
    if (text.size() > maxFileLength)
        throw InputError{.cause = "It is longer than the limit of a million characters.",
                         .remedy = "Split it, and chain the parts with a playlist."};
    QStringList lines = text.replace("\r\n", "\n").replace('\r', '\n').replace(QChar::Nbsp, ' ').split('\n');
    for (qsizetype i = 0; i < lines.size(); ++i) {
        if (lines[i].contains(QChar::ReplacementCharacter) || lines[i].contains(QChar::Null))
            throw SourceSpan{.line = int(i) + 1}.error("This is not UTF-8 text.", "Save the file as UTF-8.");
        while (!lines[i].isEmpty() && lines[i].back().isSpace())
            lines[i].chop(1);
    }
    return lines;
}

/// A block with an unknown label is displayed as code, so a misspelled label would show its JSON to the student.
void rejectMisspelledLabel(const SourceSpan& label, const QString& content, const QStringList& labels)
{
    static const QRegularExpression language(
        R"(^(|c|cpp|conf|css|glsl|hlsl|go|ini|java|javascript|js|json[5c]?|mtl|obj|py|python|scala|swift|text|txt)$)");
    static const QRegularExpression jsonOrGoal(R"(^\s*(\{\s*"|change\s*:))");
    const QString suggestion = suggestName(label.text.section(' ', 0, 0), labels);
    if (!labels.isEmpty() && !label.text.section(' ', 0, 0).contains(language) &&
        (suggestion.endsWith('?') || content.contains(jsonOrGoal)))
        throw label.error(QString("There is no block named \"%1\".").arg(label.text),
                          suggestion + " To display the block as code, label it \"text\".");
}

using EventIterator = std::vector<MarkdownEvent>::const_iterator;

/// The line of the first event from `event` on that has one, or 0.
int findLine(EventIterator event, EventIterator end)
{
    event = std::find_if(event, end, [](const MarkdownEvent& candidate) { return candidate.span.line > 0; });
    return event == end ? 0 : event->span.line;
}

/// Moves the fenced block that `start` enters from `lines` to `section`, if its label is among `labels`.
void extractBlock(MarkdownSection& section, QStringList& lines, EventIterator start, const QStringList& labels)
{
    static const QRegularExpression fence(R"((?m)^\s*(```|~~~))");
    auto end = start + 1;
    QString code;
    for (; !end->leaves(MD_BLOCK_CODE); ++end)
        code += end->span.text;
    const SourceSpan label{start->span.text.toLower(), findLine(start, end) - int(start->span.line == 0)};
    if (code.contains(fence))
        throw label.error("This block is never closed.", "End it with a line of three backticks.");
    if (!labels.contains(label.text))
        return rejectMisspelledLabel(label, code, labels);
    const qsizetype lineCount = code.count('\n');
    if (!section.blocks.emplace(label.text, SourceSpan{lines.mid(label.line, lineCount).join('\n'), label.line + 1})
             .second)
        throw label.error(QString("This is the second \"%1\" block under one heading.").arg(label.text), "Join them.");
    std::ranges::fill(lines | std::views::drop(label.line - 1) | std::views::take(lineCount + 2), QString());
}

} // namespace

std::vector<MarkdownSection> parseSections(const QString& markdown, const QStringList& blockLabels)
{
    static const QRegularExpression heading(R"((#+)\s+(.*?)(\s#+)?$)");
    QStringList lines = splitNormalizedLines(markdown);
    // Markdown closes a block at the end of the file. This last line exposes that, as a fence within the block.
    const std::vector<MarkdownEvent> events = parseMarkdown({lines.join('\n') + "\n```text", 1}, MarkdownScope::File);
    std::vector<MarkdownSection> sections{{.heading = {.line = 1}, .body = {.line = 1}}};
    const auto endSectionBefore = [&](qsizetype line) {
        SourceSpan& body = sections.back().body;
        body.text = (lines.mid(body.line - 1, line - body.line) << QString()).join('\n');
    };
    for (auto event = events.begin(); event != events.end(); ++event) {
        if (event->enters(MD_BLOCK_CODE)) {
            extractBlock(sections.back(), lines, event, blockLabels);
        } else if (event->enters(MD_BLOCK_H)) {
            // A title keeps its markup, since it is a key in the saved progress.
            const int line = findLine(event, events.end());
            const QRegularExpressionMatch match = heading.match(lines.value(line - 1));
            endSectionBefore(line);
            sections.push_back(
                {int(match.capturedLength(1)), {match.captured(2).simplified(), line}, {.line = line + 1}});
        }
    }
    endSectionBefore(lines.size() + 1);
    return sections;
}

int readFormat(const SourceSpan& frontMatter, int maxFormat)
{
    static const QRegularExpression formatLine(R"(^[ \t]*format[ \t]*:[ \t]*["']?([1-9]\d{0,5})["']?$)",
                                               QRegularExpression::MultilineOption |
                                                   QRegularExpression::CaseInsensitiveOption);
    const auto format = formatLine.match(frontMatter.text);
    if (!format.hasMatch())
        throw frontMatter.error("The format is not given.",
                                "Start the file with the lines \"---\", \"format: 1\" and \"---\".");
    if (format.captured(1).toInt() > maxFormat)
        throw frontMatter.error(QString("This file has format %1, and this ShadowLab reads formats up to %2.")
                                    .arg(format.captured(1))
                                    .arg(maxFormat),
                                "Open it with a newer ShadowLab.", format.capturedStart());
    return format.captured(1).toInt();
}

std::vector<MarkdownSection> parseDocument(const QString& markdown, const QStringList& blockLabels, int maxFormat)
{
    std::vector<MarkdownSection> sections = parseSections(markdown, blockLabels);
    const SourceSpan frontMatter = sections.front().body;
    readFormat(frontMatter, maxFormat);
    sections.erase(sections.begin());
    if (sections.empty() || sections.front().level != 1)
        throw(sections.empty() ? frontMatter : sections.front().heading).error("The \"# title\" must come first.");
    return sections;
}

void MarkdownSection::allowOnlyBlocks(const QStringList& labels) const
{
    for (const auto& [label, block] : blocks)
        if (!labels.contains(label))
            throw block.error(QString("A \"%1\" block does not belong under this heading.").arg(label),
                              "Here there may be: " + labels.join(", ") + '.');
}

std::optional<SourceSpan> MarkdownSection::findBlock(const QString& label) const
{
    return blocks.contains(label) ? std::optional(blocks.at(label)) : std::nullopt;
}

SourceSpan MarkdownSection::requireBlock(const QString& label) const
{
    if (!blocks.contains(label))
        throw heading.error(QString("This needs a \"%1\" block.").arg(label));
    return blocks.at(label);
}

void readJsonBlock(const SourceSpan& block, const std::function<void(const JsonField&)>& read)
{
    if (block.text.trimmed().isEmpty())
        throw block.error("This block is empty.");
    const JsonField json = JsonField::parse(block.text, block.line);
    try {
        read(json);
    } catch (const InputError& error) {
        const QString key = QRegularExpression(R"(^\w+)").match(error.location).captured();
        const qsizetype keyOffset = std::max<qsizetype>(block.text.indexOf('"' + key + '"'), 0);
        const qsizetype wordOffset = block.text.indexOf('"' + error.cause.section('"', 1, 1) + '"', keyOffset);
        throw block.error(error.message(), {}, std::max(keyOffset, wordOffset));
    }
}

MarkdownList parseList(const SourceSpan& source)
{
    static const QRegularExpression marker(R"(^\s*\S+)");
    const std::vector<MarkdownEvent> events = parseMarkdown(source, MarkdownScope::Blocks);
    std::vector<int> itemLines;
    int depth = 0;
    for (auto event = events.begin(); event != events.end(); ++event) {
        depth -= event->leaves(MD_BLOCK_LI);
        if (event->enters(MD_BLOCK_LI) && ++depth == 1)
            itemLines.push_back(findLine(event, events.end()));
    }
    MarkdownList list{.introduction = {.line = source.line}};
    int line = source.line;
    for (QString text : source.text.split('\n')) {
        if (std::ranges::contains(itemLines, line)) {
            list.items.push_back({.line = line});
            text.remove(marker);
        }
        (list.items.empty() ? list.introduction : list.items.back()).text += text.trimmed() + '\n';
        ++line;
    }
    for (SourceSpan& item : list.items)
        item.text = item.text.trimmed();
    return list;
}

} // namespace shadowlab
