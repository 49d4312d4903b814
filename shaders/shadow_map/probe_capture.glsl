// Lets the probe read a filter's intermediate values. In the camera's pass, captureForProbe() does nothing.
const int FILTER_TAP = 0;   // The offset in texels, the compared depth, and the visibility.
const int SEARCH_TAP = 1;   // The same, with a visibility of 0 for a blocker.
const int FILTER_STATE = 2; // Four values that depend on the filter.

#ifdef PROBE_CAPTURE
uniform int captureKind;
uniform int captureIndex;

vec4 capturedCounts = vec4(0);
vec4 capturedValues = vec4(0);

void captureForProbe(int kind, vec4 values)
{
    if (kind == captureKind && int(capturedCounts[kind]) == captureIndex)
        capturedValues = values;
    capturedCounts[kind] += 1.0;
}
#else
void captureForProbe(int kind, vec4 values)
{
}
#endif
