// For a pass that only needs depth.
out vec4 pixel;

void main() {
    pixel = vec4(0.0);
}
