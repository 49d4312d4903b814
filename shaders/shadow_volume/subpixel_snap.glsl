// A rasterizer snaps vertices to 1/256 of a pixel, but some then interpolate depth from the unsnapped ones. On a side
// that is thinner than that, the depth can land far outside the triangle, and miscount a pixel.
uniform vec2 viewportSize;

// Snaps first, so that coverage and depth come from the same triangle.
vec4 snapToSubpixel(vec4 clip)
{
    vec2 steps = viewportSize * 128.0;
    bool isOnScreen = max(abs(clip.x), abs(clip.y)) < clip.w;
    return isOnScreen ? vec4(round(clip.xy / clip.w * steps) / steps * clip.w, clip.zw) : clip;
}
