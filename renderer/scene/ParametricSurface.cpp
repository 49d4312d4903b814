#include "renderer/scene/ParametricSurface.h"

namespace shadowlab {

void addSurface(MeshData& data, glm::ivec2 steps, const std::function<glm::vec3(float u, float v)>& pointAt)
{
    const Index stride = steps.x + 1;
    for (int row = 0; row <= steps.y; ++row) {
        for (int column = 0; column <= steps.x; ++column) {
            const auto corner = Index(data.vertices.positions.size());
            const glm::vec2 uv = glm::vec2(column, row) / glm::vec2(steps);
            data.vertices.positions.push_back(pointAt(uv.x, uv.y));
            data.vertices.uvs.push_back(uv);
            if (row < steps.y && column < steps.x)
                data.indices.insert(data.indices.end(), {corner, corner + 1, corner + stride + 1, corner,
                                                         corner + stride + 1, corner + stride});
        }
    }
}

} // namespace shadowlab
