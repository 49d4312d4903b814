// Percentage-closer soft shadows (Fernando 2005): search for blockers, estimate the penumbra's width from their
// distance and the light's radius, and filter over that width.
#include "map_distance.glsl"
#include "poisson_disc.glsl"

uniform float lightRadius;
uniform vec2 texelsPerUnit;    // Across the frustum, at distance 1 for a perspective one.
uniform float maxFilterRadius; // In texels. Beyond it the taps would be too sparse.

// By similar triangles: the light's radius as the receiver sees it on the blocker's plane, projected into the map.
float computePenumbraRadius(float receiverDistance, float blockerDistance)
{
#ifdef DIRECTIONAL_LIGHT
    return lightRadius * (receiverDistance - blockerDistance);
#else
    return lightRadius * (receiverDistance - blockerDistance) / (receiverDistance * blockerDistance);
#endif
}

// Returns (its distance, 1) if the texel is nearer the light than the receiver, and (0, 0) otherwise.
vec2 sampleBlocker(Receiver receiver, vec2 texelOffset)
{
    MapPoint point = offsetShadowCoord(receiver, texelOffset);
    float occluderDepth = storedDepth(point.where);
    float isBlocker = occluderDepth < point.biased ? 1.0 : 0.0;
    captureForProbe(SEARCH_TAP, vec4(texelOffset, point.biased, 1.0 - isBlocker));
    return isBlocker * vec2(toLightDistance(occluderDepth), 1);
}

// Returns the mean distance of the blockers on the disk, or 0 if there are none.
float searchBlockers(Receiver receiver, mat2 disk)
{
    // The first tap is the centre, so that a thin caster's hard shadow is never lost between the others.
    vec2 sum = sampleBlocker(receiver, vec2(0));
    int last = tapCount - 1;
    for (int i = 0; 2 * i <= last; ++i) {
        vec2 texelOffset = disk * poissonDisk[i];
        sum += sampleBlocker(receiver, texelOffset);
        if (2 * i < last)
            sum += sampleBlocker(receiver, -texelOffset);
    }
    return sum.y > 0.0 ? sum.x / sum.y : 0.0;
}

float computeVisibility(MapPoint point)
{
    Receiver receiver = makeReceiver(point);
    vec2 texels = texelsPerUnit * getTexelScale(point);
    mat2 disk = mat2(texels.x, 0, 0, texels.y) * getDiskRotation();
    float minRadius = 0.8 / texels.x, maxRadius = maxFilterRadius / texels.x;

    // No blocker is nearer the light than the near plane, which bounds the region to search.
    float searchRadius = clamp(computePenumbraRadius(receiver.distance, mapPlanes.x), minRadius, maxRadius);
    float blockerDistance = searchBlockers(receiver, disk * searchRadius);

    bool hasBlocker = blockerDistance > 0.0;
    float radius =
        hasBlocker ? clamp(computePenumbraRadius(receiver.distance, blockerDistance), minRadius, maxRadius) : 0.0;
    captureForProbe(FILTER_STATE, vec4(receiver.distance, blockerDistance, vec2(searchRadius, radius) * texels.x));
    return filterOverDisk(receiver, disk * radius, hasBlocker ? tapCount : 0);
}
