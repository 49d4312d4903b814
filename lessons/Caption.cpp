#include "lessons/Caption.h"

#include <QRegularExpression>

#include <algorithm>

namespace shadowlab {
namespace {

/// In characters. About six lines of the lecture's text column.
constexpr qsizetype maxExcerptLength = 170;

bool hasBalancedMarkup(const QString& text)
{
    return std::ranges::all_of(QStringList{"**", "*", "$", "`"},
                               [&](const QString& delimiter) { return text.count(delimiter) % 2 == 0; });
}

/// Omits instructions for the mouse and the keyboard, which an audience cannot follow.
QStringList splitSentences(const QStringList& paragraphs)
{
    static const QRegularExpression boundary(R"([.?!]\**\K\s+(?![\p{Ll}\d]))"),
        instruction(R"(^(Drag|Press|Click|Point at) )");
    QStringList sentences;
    for (const QString& paragraph : paragraphs) {
        for (const QString& part : paragraph.split(boundary)) {
            if (sentences.isEmpty() || hasBalancedMarkup(sentences.back()))
                sentences << part;
            else
                sentences.back() += ' ' + part;
        }
    }
    sentences.removeIf([](const QString& sentence) { return sentence.contains(instruction); });
    return sentences;
}

/// The longest prefix of `sentences` within maxExcerptLength, but at least one sentence.
QStringList takeFittingSentences(const QStringList& sentences)
{
    QStringList taken = sentences.mid(0, 1);
    while (taken.size() < sentences.size() && sentences.first(taken.size() + 1).join(' ').size() <= maxExcerptLength)
        taken << sentences[taken.size()];
    return taken;
}

} // namespace

SourceSpan makeCaption(const Step& step)
{
    if (!step.caption.text.isEmpty())
        return step.caption;
    static const QRegularExpression fencedCode(R"((?ms)^[ \t]*(```|~~~).*?^[ \t]*\1+)"), blankLine(R"(\n\s*\n)"),
        formulaTableOrList(R"(^(\$\$|\||[-+*] |\d+[.)] ))");
    const QStringList blocks = QString(step.text.text).remove(fencedCode).trimmed().split(blankLine);
    const auto display =
        std::ranges::find_if(blocks, [](const QString& block) { return block.contains(formulaTableOrList); });
    QStringList sentences = splitSentences({blocks.begin(), display});
    if (display == blocks.end())
        return {takeFittingSentences(sentences).join(' '), step.text.line};
    std::ranges::reverse(sentences);
    sentences = takeFittingSentences(sentences);
    std::ranges::reverse(sentences);
    return {sentences.join(' ') + "\n\n" + *display, step.text.line};
}

} // namespace shadowlab
