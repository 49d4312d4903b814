// md4c cannot switch off links or block quotes, and does not know our inline syntax. So it parses a masked copy of the
// source, one byte for each character, in which those are plain text. Its offsets then index the source itself.

#include "lessons/MarkdownEvents.h"

#include "lessons/ReplaceMatches.h"

#include <map>

namespace shadowlab {
namespace {

using EventKind = MarkdownEvent::Kind;

/// In a lesson, any lines that start with `|` are a table. md4c also needs blank lines round it and a delimiter row,
/// which before 0.5 must have three dashes a cell. An added line ends with `\r`, which our line numbers do not count.
QString normalizeTables(const QString& text)
{
    static const QRegularExpression table(R"((?m)^[ \t]*(?:```|~~~)(?s:.*?)^[ \t]*(?:```|~~~)(*SKIP)(*FAIL)|)"
                                          R"(^(?<header>\|.*)(?<delimiter>\n[-|: ]+$)?(?<body>(?:\n\|.*)*))");
    return replaceMatches(text, table, [](const QRegularExpressionMatch& match) {
        const QString header = match.captured("header");
        const QString delimiter = match.hasCaptured("delimiter")
                                      ? match.captured("delimiter").replace('-', "---")
                                      : '\r' + QString("|---").repeated(header.chopped(1).count('|'));
        return '\r' + header + delimiter + match.captured("body") + "\r\r";
    });
}

/// Only the character's class matters to Markdown.
char maskCharacter(QChar character)
{
    if (character == '[' || character == '<' || character == '>' || (character.unicode() > 127 && character.isPunct()))
        return '%';
    return character.unicode() <= 127 ? character.toLatin1() : 'a';
}

struct EventCollector {
    SourceSpan source;
    QByteArray masked;
    std::vector<qsizetype> newlineOffsets;
    std::map<qsizetype, QRegularExpressionMatch> extensions; ///< By their offset.
    std::vector<MarkdownEvent> events;

    void maskSource(MarkdownScope scope)
    {
        for (const QChar character : std::as_const(source.text)) {
            if (character == '\n')
                newlineOffsets.push_back(masked.size());
            masked += maskCharacter(character);
        }
        const auto maskMatches = [&](const QRegularExpression& pattern, char replacement) {
            for (const QRegularExpressionMatch& match : pattern.globalMatch(source.text))
                std::fill_n(masked.begin() + match.capturedStart(), match.capturedLength(), replacement);
        };
        static const QRegularExpression tildeFence(R"((?m)^[ \t]*\K~{3,})"),
            ruleOrUnderline(R"((?m)^[ \t]*\K(?:[-=]+|[-_*][-_* \t]{2,})$)"), hash("#"),
            hashOutsideHeading(R"((?m)^ {0,3}#{1,3}[ \t](*SKIP)(*FAIL)|#)"), blockStart(R"(\n|^\s*\K(?:[-+*]\s|\d))");
        maskMatches(tildeFence, '`');
        maskMatches(ruleOrUnderline, '%');
        maskMatches(scope == MarkdownScope::File ? hashOutsideHeading : hash, '%');
        if (scope == MarkdownScope::Inline)
            maskMatches(blockStart, '%');
        if (scope != MarkdownScope::File)
            maskExtensions();
    }

    void maskExtensions()
    {
        // The groups are in the order of MarkdownEvent::Kind. No match crosses a code span or a block's end.
        static const QRegularExpression extension(
            R"(\\[[:punct:]](*SKIP)(*FAIL)|\$(?!\s)((?&tex))(?<!\s)\$(?!\d)|\$\$((?&tex))\$\$|)" + quantityPattern +
            R"(|\[\[([^\[\]`]+)\]\](?(DEFINE)(?<tex>(?:[^$`\n]++|\n(?!\n|\s*~~~| ?[-+*] ))++)))");
        for (const QRegularExpressionMatch& match : extension.globalMatch(source.text)) {
            extensions[match.capturedStart()] = match;
            std::fill_n(masked.begin() + match.capturedStart(), match.capturedLength(), 'a');
        }
    }

    SourceSpan sliceSource(qsizetype offset, qsizetype length) const
    {
        const auto lineIndex = std::ranges::lower_bound(newlineOffsets, offset) - newlineOffsets.begin();
        return {source.text.mid(offset, length), source.line + int(lineIndex)};
    }

    /// md4c passes line breaks and indentation as constants of its own, which have no offset.
    std::optional<qsizetype> findOffset(const char* text) const
    {
        const bool isInside = std::less_equal<>()(masked.constBegin(), text) && std::less<>()(text, masked.constEnd());
        return isInside ? std::optional(text - masked.constBegin()) : std::nullopt;
    }

    void addText(MD_TEXTTYPE type, const char* text, qsizetype length)
    {
        const std::optional<qsizetype> offset = findOffset(text);
        if (!offset)
            return events.push_back({EventKind::Text, 0, {QString::fromLatin1(text, length)}});
        qsizetype start = *offset;
        const qsizetype end = start + length;
        const auto addTextUpTo = [&](qsizetype limit) {
            if (limit > start)
                events.push_back({EventKind::Text, 0, sliceSource(start, limit - start)});
        };
        for (auto next = extensions.lower_bound(start);
             type != MD_TEXT_CODE && next != extensions.end() && next->first < end; ++next) {
            const QRegularExpressionMatch& match = next->second;
            const int group = match.lastCapturedIndex();
            addTextUpTo(match.capturedStart());
            events.push_back({EventKind(int(EventKind::Text) + group), 0,
                              sliceSource(match.capturedStart(group), match.capturedLength(group))});
            start = match.capturedEnd();
        }
        addTextUpTo(end);
    }

    template <EventKind kind, class Type>
    static int addNode(Type type, void* detail, void* self)
    {
        auto& collector = *static_cast<EventCollector*>(self);
        MarkdownEvent& event = collector.events.emplace_back(kind, int(type));
        if (event.enters(MD_BLOCK_CODE)) {
            const MD_ATTRIBUTE& label = static_cast<MD_BLOCK_CODE_DETAIL*>(detail)->info;
            if (const std::optional<qsizetype> offset = collector.findOffset(label.text))
                event.span = collector.sliceSource(*offset, label.size);
        }
        return 0;
    }
};

} // namespace

std::vector<MarkdownEvent> parseMarkdown(const SourceSpan& source, MarkdownScope scope)
{
    EventCollector collector{
        {scope == MarkdownScope::Blocks ? normalizeTables(source.text) : source.text, source.line}};
    collector.maskSource(scope);
    const unsigned tableFlag = scope == MarkdownScope::Blocks ? MD_FLAG_TABLES : 0;
    const MD_PARSER parser{.flags = MD_FLAG_NOHTML | MD_FLAG_NOINDENTEDCODEBLOCKS | tableFlag,
                           .enter_block = EventCollector::addNode<EventKind::EnterBlock>,
                           .leave_block = EventCollector::addNode<EventKind::LeaveBlock>,
                           .enter_span = EventCollector::addNode<EventKind::EnterSpan>,
                           .leave_span = EventCollector::addNode<EventKind::LeaveSpan>,
                           .text = [](MD_TEXTTYPE type, const char* text, MD_SIZE length, void* self) {
                               static_cast<EventCollector*>(self)->addText(type, text, length);
                               return 0;
                           }};
    if (md_parse(collector.masked.constData(), MD_SIZE(collector.masked.size()), &parser, &collector) != 0)
        throw std::bad_alloc();
    return std::move(collector.events);
}

} // namespace shadowlab
