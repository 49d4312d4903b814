// Receiver-plane depth bias for a cube map, where a tap may land on another face. Each tap's ray from the light is
// intersected with the receiver's plane in world space.
struct Receiver {
    vec3 direction;   // To the fragment, scaled to reach distance 1 along its face's axis.
    float distance;   // Along that axis.
    mat2x3 texelAxes; // The change of the direction over one texel, in s and in t.
    vec3 normal;
};

Receiver makeReceiver(MapPoint point)
{
    vec3 side = sign(point.where), size = abs(point.where);
    float w = max(size.x, max(size.y, size.z));
    mat2x3 axes = w == size.x   ? mat2x3(0, 0, -side.x, 0, -1, 0)
                  : w == size.y ? mat2x3(1, 0, 0, 0, 0, side.y)
                                : mat2x3(side.z, 0, 0, 0, -1, 0);
    vec3 normal = usesReceiverPlane ? cross(dFdx(point.where), dFdy(point.where)) : cross(axes[0], axes[1]);
    return Receiver(point.where / w, w, axes * 2.0 / mapSize, normal);
}

MapPoint offsetShadowCoord(Receiver receiver, vec2 texelOffset)
{
    vec3 direction = receiver.direction + receiver.texelAxes * texelOffset;
    float toPlane = dot(receiver.direction, receiver.normal) / dot(direction, receiver.normal);
    return makeCubeMapPoint(cubeCentre + direction * receiver.distance * (toPlane > 0.0 ? min(toPlane, 1.0) : 1.0));
}
