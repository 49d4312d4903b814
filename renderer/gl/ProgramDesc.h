#pragma once

#include <QStringList>

#include <algorithm>
#include <compare>
#include <string_view>
#include <vector>

namespace shadowlab {

/// A preprocessor switch of a shader. Each is declared once, beside the code that sets it.
struct ShaderFeature {
    std::string_view macro;

    auto operator<=>(const ShaderFeature&) const = default;
};

/// A program's shaders, by their file names in `shaders/`, and its features.
struct ProgramDesc {
    QString vertex, fragment, geometry;
    std::vector<ShaderFeature> features;

    bool has(ShaderFeature feature) const { return std::ranges::contains(features, feature); }

    void setFeature(ShaderFeature feature, bool isEnabled = true)
    {
        std::erase(features, feature);
        if (isEnabled)
            features.push_back(feature);
    }

    QStringList getFiles() const
    {
        QStringList files{vertex, geometry, fragment};
        files.removeAll(QString());
        return files;
    }

    QStringList getMacros() const
    {
        QStringList macros;
        for (const ShaderFeature feature : features)
            macros << QString::fromLatin1(feature.macro);
        return macros;
    }

    bool operator==(const ProgramDesc&) const = default;

    bool operator<(const ProgramDesc& other) const
    {
        return std::tie(features, vertex, fragment, geometry) <
               std::tie(other.features, other.vertex, other.fragment, other.geometry);
    }
};

} // namespace shadowlab
