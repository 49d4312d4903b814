#pragma once

#include "renderer/import/materials/TextureLoader.h"
#include "renderer/import/materials/UvMapping.h"

namespace shadowlab {

/// One use of an image by a material.
struct TextureMap {
    TextureSource source;
    MaterialTexture sampler; ///< Without its image.
    UvMapping uvMapping;
};

/// How a texel of an opacity map gives an alpha.
struct OpacityFunction {
    /// `Automatic` is the alpha channel if the image has one. Otherwise it is the luminance, unless the image is also
    /// the colour map, which exporters reference as the opacity map whether or not it has alpha.
    enum class Channel { Red, Green, Blue, Alpha, Luminance, Automatic };

    Channel channel = Channel::Automatic;
    float alphaAtZero = 0, alphaAtOne = 1;
};

/// A material as its file describes it, before any image is loaded.
struct MaterialDescription {
    /// glTF states how a material's terms combine. For the other formats it is inferred.
    enum class Conventions { Gltf, Inferred };

    QString name;
    Material material;
    Conventions conventions = Conventions::Inferred;
    std::optional<TextureMap> colorMap, opacityMap, emissionMap, normalMap;
    OpacityFunction opacityFunction;

    bool isPlaceholder = false;        ///< For faces that have no material.
    bool statesOpacity = false;        ///< `material.opacity` is from the file, and not a default.
    bool ignoresColorMapAlpha = false; ///< For a material that is blended for another reason than its alpha.
    bool mayHaveHeightMap = false;     ///< `normalMap` is from a slot that holds either kind of map.
    /// Adjusts the material for a map that Material has no slot for. It is called after the colour map is loaded.
    std::function<void(Material&, TextureLoader&)> applyReflectanceMap;
};

} // namespace shadowlab
