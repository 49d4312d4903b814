#pragma once

#include "renderer/analysis/NamedColors.h"
#include "renderer/techniques/common/Lighting.h"

namespace shadowlab {

/// The draw call in an unlit colour for each side, through the given vertex shader.
DrawCall withFlatColor(DrawCall draw, const QString& vertexShader, glm::vec4 front, glm::vec4 back);
/// Thick where they are visible, and faint where a surface hides them.
std::vector<DrawCall> drawThickLines(DrawCall lines, glm::vec3 color, float thickness = 3);
/// One pixel wide, and only where they are visible.
DrawCall drawHairlines(DrawCall lines, glm::vec3 color);
/// `endpoints` gives `count` indices of the mesh's welded points, two for each edge.
DrawCall drawMeshEdges(const Mesh& mesh, const glm::mat4& worldFromModel, const SharedIndices& endpoints, Index count);

/// Blends draw calls that name their own shaders over the image.
Pass buildOverlayPass(const RenderContext& context, const PassDescription& description, std::vector<DrawCall> draws);

} // namespace shadowlab
