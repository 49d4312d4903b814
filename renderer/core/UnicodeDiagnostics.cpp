#include "renderer/core/UnicodeDiagnostics.h"

#include <algorithm>
#include <array>

namespace shadowlab {
namespace {

struct ConfusableCharacter {
    char32_t codePoint;
    const char* name;
    const char* replacement;
};

constexpr auto confusableCharacters = std::to_array<ConfusableCharacter>({
    {0x00A0, "no-break space", " "},
    {0x00AD, "soft hyphen", ""},
    {0x00B7, "middle dot", "*"},
    {0x00D7, "multiplication sign", "*"},
    {0x2002, "en space", " "},
    {0x2003, "em space", " "},
    {0x2009, "thin space", " "},
    {0x200B, "zero-width space", ""},
    {0x200C, "zero-width non-joiner", ""},
    {0x200D, "zero-width joiner", ""},
    {0x2010, "hyphen", "-"},
    {0x2011, "non-breaking hyphen", "-"},
    {0x2012, "figure dash", "-"},
    {0x2013, "en dash", "-"},
    {0x2014, "em dash", "-"},
    {0x2018, "left single quotation mark", "'"},
    {0x2019, "right single quotation mark", "'"},
    {0x201A, "single low quotation mark", "'"},
    {0x201C, "left double quotation mark", "\""},
    {0x201D, "right double quotation mark", "\""},
    {0x201E, "double low quotation mark", "\""},
    {0x202F, "narrow no-break space", " "},
    {0x2060, "word joiner", ""},
    {0x2212, "minus sign", "-"},
    {0x2217, "asterisk operator", "*"},
    {0x2260, "not-equal sign", "!="},
    {0x2264, "less-than-or-equal sign", "<="},
    {0x2265, "greater-than-or-equal sign", ">="},
    {0xFEFF, "zero-width no-break space", ""},
});

std::optional<ConfusableCharacter> findConfusableCharacter(char32_t codePoint)
{
    const auto entry = std::ranges::find(confusableCharacters, codePoint, &ConfusableCharacter::codePoint);
    if (entry != confusableCharacters.end())
        return *entry;
    if (codePoint < 0x80)
        return std::nullopt;
    switch (QChar::category(codePoint)) {
    case QChar::Separator_Space:
    case QChar::Separator_Line:
    case QChar::Separator_Paragraph:
        return ConfusableCharacter{codePoint, "non-ASCII space", " "};
    case QChar::Punctuation_Dash:
        return ConfusableCharacter{codePoint, "non-ASCII dash", "-"};
    case QChar::Other_Format:
        return ConfusableCharacter{codePoint, "zero-width character", ""};
    default:
        return std::nullopt;
    }
}

} // namespace

QString describeCharacter(char32_t codePoint)
{
    const QString number = "U+" + QString::number(uint(codePoint), 16).toUpper().rightJustified(4, '0');
    const std::optional<ConfusableCharacter> confusable = findConfusableCharacter(codePoint);
    return confusable ? QString("%1 (%2)").arg(number, confusable->name) : number;
}

std::optional<QString> findAsciiReplacement(char32_t codePoint)
{
    if (const std::optional<ConfusableCharacter> confusable = findConfusableCharacter(codePoint))
        return QString(confusable->replacement);
    return std::nullopt;
}

QString suggestAsciiReplacement(char32_t codePoint)
{
    const std::optional<QString> replacement = findAsciiReplacement(codePoint);
    if (!replacement)
        return "Delete it, or retype it in ASCII.";
    if (replacement->isEmpty())
        return "It is invisible: delete it.";
    if (*replacement == " ")
        return "Type an ASCII space instead.";
    return QString("Type the ASCII %1 instead.").arg(*replacement);
}

} // namespace shadowlab
