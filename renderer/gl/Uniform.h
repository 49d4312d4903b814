#pragma once

#include <glm/glm.hpp>

#include <optional>
#include <string_view>
#include <variant>
#include <vector>

namespace shadowlab {

struct Uniform {
    std::string_view name; ///< Must be a string literal.
    std::variant<int, float, glm::vec2, glm::vec3, glm::vec4, glm::mat3, glm::mat4> value;

    bool operator==(const Uniform&) const = default;
};

using Uniforms = std::vector<Uniform>;

/// The last uniform called `name`, which overrides earlier ones.
template <class T>
std::optional<T> findUniform(const Uniforms& uniforms, std::string_view name)
{
    std::optional<T> found;
    for (const Uniform& uniform : uniforms)
        if (uniform.name == name)
            found = std::get<T>(uniform.value);
    return found;
}

} // namespace shadowlab
