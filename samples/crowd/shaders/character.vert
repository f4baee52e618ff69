// skin() gives a vertex on the stage, and comes from skin_cpu.glsl or skin_gpu.glsl.
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 vertex_color;

uniform bool casts_shadow;
uniform mat2x3 uv_transform;

out vec3 place;
out vec3 facing;
out vec2 surface_uv;
out vec4 surface_color;
flat out vec2 dye; // the cosine and sine of a turn of hue

// A shadow is the character, pressed onto the ground along the sun's rays.
vec3 cast_on_ground(vec3 point) {
    if (hill_meters == 0.0)
        return point - sun * point.y / sun.y;
    vec3 normal = ground_normal(point.xz);
    point -= sun * (point.y - ground_height(point.xz)) * normal.y / dot(sun, normal);
    point.y = ground_height(point.xz);
    return mix(point, eye, 0.1); // the same pixel, in front of the hills' depth
}

void main() {
    float character_index;
    skin(place, facing, character_index);
    surface_uv = vec3(uv, 1.0) * uv_transform;
    surface_color = vertex_color;
    float hue = 6.2831853 * fract(0.618034 * character_index);
    dye = vec2(cos(hue), sin(hue));
    gl_Position = view_projection * vec4(casts_shadow ? cast_on_ground(place) : place, 1.0);
}
