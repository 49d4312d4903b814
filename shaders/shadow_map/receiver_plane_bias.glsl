// Receiver-plane depth bias (Isidoro 2006), for filters that compare with many texels.
//
// A sloping surface is nearer the light under some of the taps, where it would shadow itself. So each tap's depth
// follows the plane of the receiving triangle towards the light.
#include "map_space.glsl"
#include "normal_offset.glsl"

uniform float mapSize;
uniform bool usesReceiverPlane;

// The width of the first cascade's texels divided by the width of this point's.
float getTexelScale(MapPoint point)
{
#ifdef CASCADES
    return cascades[int(point.where.z)].z;
#else
    return 1.0;
#endif
}

#ifdef CUBE_MAP
#include "receiver_plane_cube.glsl"
#else

struct Receiver {
    MapPoint point;
    float distance; // In front of the light.
    float depth;    // Biased, and not yet clamped to the far plane.
    vec2 slope;     // The change of depth over one texel, in s and in t.
    float texelSize;
};

Receiver makeReceiver(MapPoint point)
{
    // The screen-space derivatives lie in the triangle, so they give its normal in the map's texture space.
    vec3 shadowCoord = mapPosition.xyz / mapPosition.w;
    vec3 normal = cross(dFdx(shadowCoord), dFdy(shadowCoord));
    float scale = getTexelScale(point);
    vec2 slope = usesReceiverPlane && normal.z != 0.0 ? -normal.xy / normal.z / (mapSize * scale) : vec2(0);
#ifdef DIRECTIONAL_LIGHT
    float distance = mix(mapPlanes.x, mapPlanes.y, shadowCoord.z);
#else
    float distance = mapPosition.w;
#endif
    vec4 position = mapPosition + mapPositionOffset;
    float depth = applyDepthBias(position, depthBias / scale).z / position.w;
    return Receiver(point, distance, depth, slope, 1.0 / mapSize);
}

MapPoint offsetShadowCoord(Receiver receiver, vec2 texelOffset)
{
    MapPoint point = receiver.point;
    point.where.xy += texelOffset * receiver.texelSize;
    // Clamped, so that a tap only moves towards the light.
    float depth = receiver.depth + min(dot(receiver.slope, texelOffset), 0.0);
    point.biased = receiver.distance > 0.0 ? toMapUnits(depth) : 0.0;
    return point;
}

#endif
