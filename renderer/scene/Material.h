#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <memory>

class QImage;

namespace shadowlab {

/// In QImage::Format_RGBX8888, or RGBA8888 if some of it is transparent.
/// Texture coordinate (0, 0) is its bottom left corner.
using SharedImage = std::shared_ptr<const QImage>;

/// What a texture coordinate outside [0, 1] reads.
enum class Wrap : std::uint8_t { Repeat, Edge, Mirror, WhiteBorder };

/// An image and its sampler state.
struct MaterialTexture {
    SharedImage image;
    Wrap wrapS = Wrap::Repeat, wrapT = Wrap::Repeat;
    bool isNearest = false; ///< The magnification filter is nearest, not linear.

    explicit operator bool() const { return image != nullptr; }
};

/// As in glTF. A fragment's alpha is the material's opacity × the texture's alpha × the vertex colour's alpha.
enum class AlphaMode : std::uint8_t {
    Opaque, ///< Alpha is ignored.
    Mask,   ///< The alpha test discards fragments whose alpha is below the cutoff.
    Blend,  ///< Fragments are blended over what is behind them, and cast no shadow unless they are nearly opaque.
};

/// A Phong material. Colours are as displayed, in sRGB.
struct Material {
    glm::vec3 color{0.8f};
    float specular = 0.3f;
    float shininess = 32;
    float metalness = 0; ///< How far the highlight takes the surface's colour.
    glm::vec3 emission{0};

    MaterialTexture texture;         ///< Multiplies the colour and the opacity.
    MaterialTexture emissionTexture; ///< Multiplies the emission.
    MaterialTexture normalTexture;   ///< In tangent space: red along increasing u, green along increasing v.
    float normalScale = 1;           ///< Multiplies the normal texture's x and y.

    AlphaMode alphaMode = AlphaMode::Opaque;
    float opacity = 1;
    float cutoff = 0.5f; ///< For AlphaMode::Mask.

    bool isSingleSided = false; ///< Back faces are culled, both from the camera and from the light.
    bool isUnlit = false;       ///< The colour is shown as it is, with no lighting and no shadow.

    /// Whether it needs the alpha test.
    bool hasCutouts() const { return alphaMode != AlphaMode::Opaque; }
    /// A fragment with at least this alpha is drawn opaque, and casts a shadow.
    float getAlphaCutoff() const { return alphaMode == AlphaMode::Blend ? 0.9f : cutoff; }
};

} // namespace shadowlab
