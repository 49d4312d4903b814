// Moves a line's clip-space z towards the eye, so that the surface under it does not hide half of it.
float offsetLineDepth(vec4 clip)
{
    return clip.z - 0.006 * (clip.w - clip.z);
}
