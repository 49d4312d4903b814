#include "renderer/frame/Schedule.h"

namespace shadowlab {
namespace {

/// A group may accumulate into a buffer of its own, which its last pass reads. Returns that pass, if it is yet to run.
const Pass* findCompositingPass(const Passes& passes, std::size_t current)
{
    const QString& group = passes[current].group;
    std::size_t last = current;
    while (!group.isEmpty() && last + 1 < passes.size() && passes[last + 1].group == group)
        ++last;
    const auto readsAccumulator = [&](const TextureBinding& input) {
        const TextureDesc* image = std::get_if<TextureDesc>(&input.source);
        return image && *image == passes[current].target.images().front();
    };
    return last > current && std::ranges::any_of(passes[last].inputs, readsAccumulator) ? &passes[last] : nullptr;
}

} // namespace

std::optional<std::size_t> getStepCount(const Passes& passes, const PassCursor& cursor)
{
    if (const int* count = std::get_if<int>(&cursor))
        return std::min<std::size_t>(*count, passes.size());
    if (const QString* id = std::get_if<QString>(&cursor))
        if (const auto found = std::ranges::find(passes, *id, &Pass::id); found != passes.end())
            return found - passes.begin() + 1;
    return std::nullopt;
}

PassCursor makeCursor(const Passes& passes, std::size_t stepCount)
{
    if (stepCount > passes.size())
        return {};
    return stepCount == 0 ? PassCursor(0) : passes[stepCount - 1].id;
}

Passes schedulePasses(const Passes& passes, std::optional<std::size_t> stepCount)
{
    Passes scheduled;
    std::vector<std::pair<QString, int>> writtenTargets;
    for (std::size_t i = 0; i < passes.size(); ++i) {
        const Pass& pass = passes[i];
        if (pass.isIllustration() && stepCount != i + 1)
            continue;
        const std::pair target(pass.target.images().front().name, pass.target.cubeFace);
        const bool isFirstWrite = !std::ranges::contains(writtenTargets, target);
        if (isFirstWrite)
            writtenTargets.push_back(target);

        if (!stepCount || i < *stepCount)
            scheduled.push_back(pass);
        else if (isFirstWrite && pass.clear.color.has_value() != pass.target.colors.empty())
            scheduled.push_back({.target = pass.target, .clear = pass.clear});
    }
    if (const Pass* compositing = stepCount > 0U ? findCompositingPass(passes, *stepCount - 1) : nullptr)
        scheduled.push_back(*compositing);
    return scheduled;
}

} // namespace shadowlab
