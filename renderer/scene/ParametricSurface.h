#pragma once

#include "renderer/scene/Mesh.h"

namespace shadowlab {

/// Adds a grid of quads over the unit square of (u, v).
void addSurface(MeshData& data, glm::ivec2 steps, const std::function<glm::vec3(float u, float v)>& pointAt);

} // namespace shadowlab
