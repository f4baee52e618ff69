// A grid about the eye, laid on the hills. Its cells grow with distance.
out vec3 ray;

const int SIDE = 128; // as HILL_CELLS in renderer.c
const ivec2 CORNERS[6] = ivec2[](ivec2(0, 0), ivec2(1, 0), ivec2(0, 1),
                                 ivec2(0, 1), ivec2(1, 0), ivec2(1, 1));

void main() {
    int cell = gl_VertexID / 6;
    vec2 steps = vec2(ivec2(cell % SIDE, cell / SIDE) + CORNERS[gl_VertexID % 6] - SIDE / 2);
    vec2 spot = 0.5 * (round(2.0 * eye.xz) + steps + steps * pow(abs(steps) / 38.0, vec2(4.0)));
    vec3 place = vec3(spot.x, ground_height(spot), spot.y);
    ray = place - eye;
    gl_Position = view_projection * vec4(place, 1.0);
}
