// Cascaded shadow maps (Engel 2006, Zhang and others 2006): each slice of the camera's frustum has its own map.
// All share the light's view, so a scale and an offset take the first one's texture coordinates to another's.
#include "normal_offset.glsl"

uniform int cascadeCount;
uniform mat4 cascades;    // A column for each: the offset (xy), the scale (z), and its slice's far distance (w).
uniform vec4 cameraPlane; // Its dot product with a point is the distance in front of the camera.
uniform mat4 cascadeTints;

vec2 toCascadeCoord(int cascade, vec2 firstCoord)
{
    return firstCoord * cascades[cascade].z + cascades[cascade].xy;
}

// A slice's cascade covers all that the camera sees of it. A point outside the view may need a later one.
int selectCascade(vec3 world, vec2 firstCoord)
{
    float distance = dot(cameraPlane, vec4(world, 1));
    int selected = cascadeCount - 1;
    for (int cascade = 2; cascade >= 0; --cascade) {
        vec2 fromCentre = abs(toCascadeCoord(cascade, firstCoord) - 0.5);
        if (distance < cascades[cascade].w && max(fromCentre.x, fromCentre.y) < 0.5)
            selected = cascade;
    }
    return selected;
}

MapPoint toMap(vec3 world)
{
    int cascade = selectCascade(world, mapPosition.xy / mapPosition.w);
    // A later cascade has wider texels, and so needs more bias.
    vec4 position = offsetMapPosition(world, 1.0 / cascades[cascade].z);
    position.xy = toCascadeCoord(cascade, position.xy / position.w) * position.w;
    MapPoint point = makeMapPoint(position, depthBias / cascades[cascade].z);
    point.where.z = float(cascade);
    return point;
}

vec3 tintByCascade(vec3 color, MapPoint point)
{
    return mix(color, vec3(1), 0.3) * cascadeTints[int(point.where.z)].rgb;
}
