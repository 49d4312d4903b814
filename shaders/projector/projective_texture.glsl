// The projector's slide, with black bars if it is not square.
uniform sampler2D slide;
uniform vec2 slideSize; // As a fraction of the projector's frustum.

vec3 sampleSlide(vec2 coord)
{
    vec2 uv = (coord - 0.5) / slideSize + 0.5;
    vec3 color = texture(slide, uv).rgb;
    return uv == clamp(uv, 0.0, 1.0) ? color : vec3(0);
}
