// The vertex attributes and transforms that every mesh has.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;

uniform mat4 worldFromModel;
uniform mat4 clipFromWorld;

// Later passes test their depth against the first, so every program must compute the same position.
invariant gl_Position;

out vec2 texCoord;
