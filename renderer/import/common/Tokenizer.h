#pragma once

#include <QString>

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

// Zero-copy tokenization, for files with up to 100 million numbers.
namespace shadowlab {

inline QString toQString(std::string_view text)
{
    return QString::fromUtf8(text.data(), qsizetype(text.size()));
}

inline bool isWhitespace(char character)
{
    return static_cast<unsigned char>(character) <= ' ';
}

inline std::string_view trimWhitespace(std::string_view text)
{
    while (!text.empty() && isWhitespace(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isWhitespace(text.back()))
        text.remove_suffix(1);
    return text;
}

/// Removes the first line from `text`, and returns it without its LF.
inline std::string_view takeLine(std::string_view& text)
{
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

/// Removes the first whitespace-delimited token from `text` and returns it, or an empty view at the end of `text`.
inline std::string_view takeToken(std::string_view& text)
{
    const char *first = text.data(), *const end = first + text.size();
    while (first != end && isWhitespace(*first))
        ++first;
    const char* last = first;
    while (last != end && !isWhitespace(*last))
        ++last;
    text = {last, std::size_t(end - last)};
    return {first, std::size_t(last - first)};
}

/// Parses all of `token`. Also accepts a decimal comma and MSVC's "1.#QNAN", which some exporters write.
std::optional<double> parseNumber(std::string_view token);

} // namespace shadowlab
