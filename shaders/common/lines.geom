// Widens a line into two triangles, since core OpenGL has no thick lines.

#include "line_depth.glsl"

layout(lines) in;
layout(triangle_strip, max_vertices = 4) out;

uniform vec2 viewportSize;
uniform float thickness; // In pixels, for an image 400 pixels high.
uniform int ignoresDepth;     // If not 0, no surface hides it.

void emitCorner(vec4 end, vec2 offset)
{
    float z = ignoresDepth != 0 ? -1.0 : offsetLineDepth(end) / end.w;
    gl_Position = vec4(end.xy / end.w + offset / viewportSize, clamp(z, -0.99999, 0.99999), 1);
    EmitVertex();
}

void main()
{
    vec4 a = gl_in[0].gl_Position, b = gl_in[1].gl_Position;
    float pastNearA = a.z + a.w, pastNearB = b.z + b.w;
    if (pastNearA < 0.0 && pastNearB < 0.0)
        return;
    vec4 onNear = mix(a, b, pastNearA / (pastNearA - pastNearB));
    a = pastNearA < 0.0 ? onNear : a;
    b = pastNearB < 0.0 ? onNear : b;

    vec2 along = normalize((b.xy / b.w - a.xy / a.w) * viewportSize) * thickness * max(1.0, viewportSize.y / 400.0);
    vec2 across = vec2(-along.y, along.x);
    emitCorner(a, across - 0.5 * along);
    emitCorner(a, -across - 0.5 * along);
    emitCorner(b, across + 0.5 * along);
    emitCorner(b, -across + 0.5 * along);
}
