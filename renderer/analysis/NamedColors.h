#pragma once

#include <glm/glm.hpp>

/// Each colour means one thing, in every view and in the lessons' text. They are in sRGB. Those that appear together
/// differ in brightness or along the blue-yellow axis, for colour-blind readers.
namespace shadowlab::palette {

inline constexpr glm::vec3 light{1, 0.78f, 0.1f}; ///< The light, its rays and its frustum, and what faces it.
inline constexpr glm::vec3 camera{0, 0.37f, 0.67f};
inline constexpr glm::vec3 shadow{0.45f, 0.48f, 0.6f};
inline constexpr glm::vec3 occluder{1, 0.35f, 0.78f}; ///< The surface that the light meets first, and its stored depth.
inline constexpr glm::vec3 receiver{0, 0.85f, 0.95f}; ///< The probed point.
inline constexpr glm::vec3 frontFace{0.88f, 0.35f, 0.05f}; ///< Of a volume, and the positive count that it leaves.
inline constexpr glm::vec3 backFace{0, 0.62f, 0.45f};      ///< Likewise, and negative counts.
inline constexpr glm::vec3 silhouette{0.9f, 0.05f, 0.2f};
inline constexpr glm::vec3 darkCap{0.62f, 0.45f, 0.9f};
inline constexpr glm::vec3 openEdge = silhouette; ///< It is on the silhouette from every side.
inline constexpr glm::vec3 nonManifoldEdge{0.55f, 0.15f, 1};

} // namespace shadowlab::palette
