#include "renderer/frame/PassCache.h"

#include <algorithm>
#include <tuple>

namespace shadowlab {
namespace {

/// If true, the result of `pass` is independent of its target's previous contents.
bool clearsAllTargets(const Pass& pass)
{
    return (pass.clear.color || pass.target.colors.empty()) && (pass.clear.depth || !pass.target.depth);
}

/// Small geometry, such as volumetric slices, is regenerated for each plan, so it is compared by value.
bool isEquivalentPass(const Pass& pass, const Pass& old)
{
    constexpr Index maxComparedIndexCount = 96;
    const auto contents = [](const DrawCall& draw) {
        const Vertices& all = draw.vertices->get();
        return std::tie(draw.indices->get(), all.positions, all.normals, all.uvs, all.colors, all.extruded);
    };
    if (pass.draws.size() != 1 || old.draws.size() != 1 || pass.draws[0].count > maxComparedIndexCount ||
        contents(pass.draws[0]) != contents(old.draws[0]))
        return pass == old;
    Pass withOldGeometry = pass;
    withOldGeometry.draws[0].vertices = old.draws[0].vertices;
    withOldGeometry.draws[0].indices = old.draws[0].indices;
    return withOldGeometry == old;
}

QString getCacheKey(const Passes& passes)
{
    return passes.empty() ? QString() : passes.front().target.images().front().name;
}

} // namespace

std::vector<std::uint64_t> PassCache::collectVersions(std::span<const Pass> passes)
{
    std::vector<std::uint64_t> versions;
    for (const Pass& pass : passes) {
        for (const TextureDesc& image : pass.target.images())
            versions.push_back(m_textures.version(image, image.faces() > 1 ? pass.target.cubeFace : 0));
        for (const TextureBinding& input : pass.inputs)
            if (const TextureDesc* image = std::get_if<TextureDesc>(&input.source))
                for (int face = 0; face < image->faces(); ++face)
                    versions.push_back(m_textures.version(*image, face));
    }
    return versions;
}

bool PassCache::hasResult(const Pass& pass)
{
    if (!clearsAllTargets(pass))
        return false;
    const std::vector<std::uint64_t> versions = collectVersions({&pass, 1});
    const auto same = std::ranges::find_if(m_singlePasses, [&](const Result& result) {
        return result.versions == versions && result.passes.front() == pass;
    });
    if (same != m_singlePasses.end())
        same->used = true;
    return same != m_singlePasses.end();
}

std::size_t PassCache::countCachedPasses(const Passes& passes)
{
    Result& list = m_lists[getCacheKey(passes)];
    list.used = true;
    const bool isCached = std::ranges::starts_with(passes, list.passes, isEquivalentPass) &&
                          list.versions == collectVersions(list.passes);
    return isCached ? list.passes.size() : 0;
}

void PassCache::storeResult(const Pass& pass)
{
    if (clearsAllTargets(pass))
        m_singlePasses.push_back({{pass}, collectVersions({&pass, 1})});
}

void PassCache::storeResult(const Passes& passes)
{
    m_lists[getCacheKey(passes)] = {passes, collectVersions(passes)};
}

void PassCache::clear()
{
    m_singlePasses.clear();
    m_lists.clear();
}

void PassCache::dropUnused()
{
    m_singlePasses.remove_if([](Result& result) { return !std::exchange(result.used, false); });
    std::erase_if(m_lists, [](const auto& entry) { return !entry.second.used; });
    for (auto& [image, list] : m_lists)
        list.used = false;
}

} // namespace shadowlab
