uniform sampler2D base_color_map;
uniform vec4 base_color;
uniform bool has_map;
uniform vec2 paint_shares; // 0 or 1: whether the vertex colour counts, and whether its alpha does
uniform float alpha_cutoff;

in vec3 place;
in vec3 facing;
in vec2 surface_uv;
in vec4 surface_color;
flat in vec2 dye;
out vec4 pixel;

const vec3 FLOORLIGHT = vec3(0.36, 0.30, 0.23);

// So that one model makes a crowd. Skin, hair and leather are reddish, and keep their colours.
vec3 dye_cloth(vec3 color) {
    const vec3 GRAY = vec3(0.57735);
    vec3 dyed = mix(GRAY * dot(GRAY, color), color, dye.x) + dye.y * cross(GRAY, color);
    float is_cloth = smoothstep(0.95, 1.3, max(color.g, color.b) / (color.r + 0.001));
    return mix(color, max(dyed, 0.0), is_cloth);
}

void main() {
    vec4 texel = has_map ? texture(base_color_map, surface_uv) : vec4(1.0);
    texel *= mix(vec4(1.0), surface_color, paint_shares.xxxy);
    if (texel.a * base_color.a < alpha_cutoff)
        discard;
    vec3 color = dye_cloth(texel.rgb * base_color.rgb);
    vec3 normal = normalize(facing);
    vec3 to_eye = normalize(eye - place);
    float sunlit = max(dot(normal, sun), 0.0);
    float rim = pow(1.0 - min(abs(dot(normal, to_eye)), 0.999), 3.0);
    vec3 ambient = mix(FLOORLIGHT, SKYLIGHT, 0.5 + 0.5 * normal.y);
    color = color * (ambient + SUNLIGHT * sunlit) + 0.12 * rim * ambient;
    pixel = to_screen(add_haze(color, place));
}
