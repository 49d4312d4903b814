#pragma once

#include <QString>

#include <optional>

namespace shadowlab {

/// "U+2212 (minus sign)" for a character that word processors and web pages substitute for an ASCII one, and only
/// the code point for any other.
QString describeCharacter(char32_t codePoint);

/// The ASCII text to type instead of `codePoint`. It is empty for a zero-width character, and std::nullopt if there
/// is no equivalent.
std::optional<QString> findAsciiReplacement(char32_t codePoint);

/// findAsciiReplacement() as the remedy of an error message, such as "Type the ASCII - instead."
QString suggestAsciiReplacement(char32_t codePoint);

} // namespace shadowlab
