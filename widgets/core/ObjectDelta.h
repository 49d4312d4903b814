#pragma once

#include "renderer/scene/Object.h"

#include <algorithm>
#include <span>

namespace shadowlab {

/// The difference between two lists of objects. It stores only the range between their common prefix and suffix.
class ObjectDelta {
public:
    ObjectDelta(std::span<const Object> before, std::span<const Object> after)
        : m_index(std::ranges::mismatch(before, after).in1 - before.begin())
    {
        before = before.subspan(m_index);
        after = after.subspan(m_index);
        const auto [beforeEnd, afterEnd] = std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend());
        m_removed.assign(before.begin(), beforeEnd.base());
        m_inserted.assign(after.begin(), afterEnd.base());
    }

    void apply(std::vector<Object>& objects) const { splice(objects, m_removed, m_inserted); }
    void revert(std::vector<Object>& objects) const { splice(objects, m_inserted, m_removed); }

private:
    void splice(std::vector<Object>& objects, const std::vector<Object>& from, const std::vector<Object>& to) const
    {
        const auto first = objects.begin() + m_index;
        objects.insert_range(objects.erase(first, first + std::ssize(from)), to);
    }

    std::ptrdiff_t m_index;
    std::vector<Object> m_removed, m_inserted;
};

} // namespace shadowlab
