#include "renderer/frame/ProgramCache.h"

#include "renderer/gl/ShaderSource.h"

namespace shadowlab {

const Program& ProgramCache::get(const ProgramDesc& description, const ShaderOverrides& overrides)
{
    Entry& entry = m_entries.try_emplace({description, overrides}, description, overrides).first->second;
    entry.isUsed = true;
    return entry.program;
}

QStringList ProgramCache::getSourceFiles() const
{
    QStringList files;
    for (const auto& [description, overrides] : m_entries | std::views::keys)
        files += ShaderSource::concatenateFiles(description.getFiles(), overrides).files;
    files.removeDuplicates();
    return files;
}

void ProgramCache::dropUnused()
{
    // Enough for the views and the probe under a few versions of the user's code or a few mistakes.
    constexpr std::ptrdiff_t maxOverriddenCount = 64;
    const auto isOverridden = [](const auto& entry) { return !entry.first.second.empty(); };
    if (std::ranges::count_if(m_entries, isOverridden) > maxOverriddenCount)
        std::erase_if(m_entries, [&](const auto& entry) { return isOverridden(entry) && !entry.second.isUsed; });
    for (Entry& entry : m_entries | std::views::values)
        entry.isUsed = false;
}

} // namespace shadowlab
