#pragma once

#include "renderer/frame/Pass.h"

namespace shadowlab {

/// One line of a technique's algorithm, as a textbook would print it.
struct PseudocodeLine {
    QString text;                 ///< Leading spaces indent it.
    std::optional<PassRole> role; ///< Of the passes that execute it. A loop's header has none.
    /// If a light has several passes of that role with a line each: the index of this line's pass among them.
    std::optional<int> occurrence;

    bool isExecutedBy(const Passes& passes, std::size_t passIndex) const
    {
        const Pass& pass = passes[passIndex];
        const auto isSibling = [&](const Pass& other) {
            return other.role == pass.role && other.lightIndex == pass.lightIndex;
        };
        return role == pass.role &&
               (!occurrence || *occurrence == std::ranges::count_if(passes | std::views::take(passIndex), isSibling));
    }
};

using Pseudocode = std::vector<PseudocodeLine>;

} // namespace shadowlab
