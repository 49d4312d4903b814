// For a pass that writes only the stencil buffer.
void main() {}
