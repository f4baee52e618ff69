// Darkest at the feet, which seats a character on the floor.
in vec3 place;
out vec4 pixel;

void main() {
    pixel = vec4(1.0 - 0.1 * (place.y - ground_height(place.xz)));
}
