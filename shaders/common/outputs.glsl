// The outputs of a pass from the camera.
layout(location = 0) out vec4 fragColor;
// Red is the first light's visibility, and green is 1 on a surface. It is blended just as fragColor is.
layout(location = 1) out vec4 mask;

uniform float isFirstLight;
