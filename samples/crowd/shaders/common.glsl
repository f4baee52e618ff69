#version 300 es
// Goes before every shader.
precision highp float;
precision highp int;
precision highp sampler2D;

// Mirrors `frame_uniforms` in renderer.c.
layout(std140) uniform Frame {
    mat4 view_projection;
    mat4 inverse_view_projection;
    vec3 eye;
    float floor_radius;
    vec3 sun;
    float ring_radius; // 0 while nobody is selected
    vec2 ring_center;
    vec2 screen_pixels;
    float hill_meters; // 0 for a level floor
};

const vec3 SUNLIGHT = vec3(1.0, 0.84, 0.60) * 1.9;
const vec3 SKYLIGHT = vec3(0.33, 0.42, 0.60);
const vec3 HAZE = vec3(0.95, 1.12, 1.35);

// As in ground.h.
const vec2 HILL_WAVES = vec2(0.13, 0.17);

float ground_height(vec2 place) {
    return hill_meters * dot(sin(HILL_WAVES * place), vec2(1.0));
}

vec3 ground_normal(vec2 place) {
    vec2 slope = hill_meters * HILL_WAVES * cos(HILL_WAVES * place);
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}

vec3 add_haze(vec3 color, vec3 place) {
    float far = distance(place, eye) / (90.0 + 6.0 * eye.y);
    return mix(HAZE, color, exp(-far * far));
}

// From linear light, easing the highlights.
vec4 to_screen(vec3 color) {
    return vec4(pow(1.0 - exp(-1.35 * color), vec3(1.0 / 2.0)), 1.0);
}
