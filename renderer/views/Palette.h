#pragma once

#include "renderer/analysis/NamedColors.h"

#include <QStringList>

#include <map>
#include <optional>
#include <ranges>

namespace shadowlab {

/// The colours that a lesson's text can name.
inline const std::map<QString, glm::vec3>& getPalette()
{
    static const std::map<QString, glm::vec3> colors{
        {"light", palette::light},          {"lit", palette::light},          {"camera", palette::camera},
        {"shadow", palette::shadow},        {"occluder", palette::occluder},  {"receiver", palette::receiver},
        {"front-face", palette::frontFace}, {"back-face", palette::backFace}, {"silhouette", palette::silhouette},
        {"light-cap", palette::light},      {"dark-cap", palette::darkCap}};
    return colors;
}

inline QStringList listPaletteNames()
{
    return getPalette() | std::views::keys | std::ranges::to<QStringList>();
}

inline std::optional<glm::vec3> findPaletteColor(const QString& name)
{
    const auto found = getPalette().find(name);
    return found == getPalette().end() ? std::nullopt : std::optional(found->second);
}

} // namespace shadowlab
