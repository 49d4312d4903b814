// Omnidirectional shadow maps: six 90-degree maps around a point light, addressed by the direction from it.
#include "normal_offset.glsl"

uniform vec3 cubeCentre;

MapPoint makeCubeMapPoint(vec3 world)
{
    // The largest coordinate selects the face, and is the distance along that face's axis.
    vec3 direction = world - cubeCentre;
    float w = max(abs(direction.x), max(abs(direction.y), abs(direction.z)));
    float z = (w - mapPlanes.x) * mapPlanes.y / (mapPlanes.y - mapPlanes.x); // The faces' projection.

    MapPoint point = makeMapPoint(vec4(0, 0, z, w), depthBias);
    point.where = direction;
    return point;
}

MapPoint toMap(vec3 world)
{
    vec3 distances = abs(world - cubeCentre);
    return makeCubeMapPoint(world + computeNormalOffset(world, max(distances.x, max(distances.y, distances.z))));
}
