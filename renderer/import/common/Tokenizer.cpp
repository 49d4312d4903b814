#include "renderer/import/common/Tokenizer.h"

#include <algorithm>
#include <limits>

namespace shadowlab {

std::optional<double> parseNumber(std::string_view token)
{
    if (token.starts_with('+'))
        token.remove_prefix(1);
    double value = 0;
    const auto [parseEnd, error] = std::from_chars(token.data(), token.data() + token.size(), value);
    const std::string_view suffix = token.substr(parseEnd - token.data());
    if (suffix.empty() && error == std::errc())
        return value;
    if (suffix.empty() && error == std::errc::result_out_of_range)
        return token.find('-', 1) == token.npos ? std::numeric_limits<double>::infinity() : 0;
    if (suffix.starts_with('#') && error == std::errc())
        return std::numeric_limits<double>::quiet_NaN();
    if (std::ranges::count(token, ',') != 1 || token.find('.') != token.npos)
        return {};
    std::string withDecimalPoint(token);
    withDecimalPoint[token.find(',')] = '.';
    return parseNumber(withDecimalPoint);
}

} // namespace shadowlab
