// Hemispheric ambient light: more comes from the sky than from the ground, so a surface in shadow keeps its form.

// The fraction of the scene's ambient colour that a surface receives. It is 1 for a floor.
float computeAmbientFactor(vec3 normal)
{
    // The small horizontal part tells a box's sides apart.
    return 0.78 + dot(normal, vec3(-0.07, 0.22, 0.04));
}
