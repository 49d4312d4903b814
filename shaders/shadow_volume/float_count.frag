// Counts a volume's faces by additive blending into a float, which does not wrap at 256.
out float count;

void main()
{
    count = gl_FrontFacing ? 1.0 : -1.0;
}
