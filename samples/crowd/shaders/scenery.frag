// The sky, and a paved circle in a meadow, found by following each pixel's ray.
uniform sampler2D shadows;
uniform bool is_hills; // then the ray ends on the ground
in vec3 ray;
out vec4 pixel;

const float STONE_METERS = 0.8;

float hash(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell)) * uvec2(1597334677u, 3812015801u);
    return float((bits.x ^ bits.y) * 1597334677u >> 8) / 16777216.0;
}

// How much of a pixel a line covers. Too fine to see, it fades rather than shimmers.
float line(float distance_from, float half_width, float pixel_width) {
    float width = max(half_width, pixel_width);
    return (1.0 - smoothstep(0.0, 2.0 * width, abs(distance_from))) * half_width / width;
}

// Rings of flagstones, the last of them a darker kerb.
vec3 ground_color(vec2 place) {
    float blur = length(fwidth(place)) / STONE_METERS;
    float outwards = length(place) / STONE_METERS;
    float ring = floor(outwards);
    float stone_count = ring == 0.0 ? 1.0 : floor(4.5 * (ring + 0.5));
    float around = fract(atan(place.y, place.x) / 6.2831853 + hash(vec2(ring, 7))) * stone_count;
    float shade = (hash(vec2(ring, floor(around))) - 0.5) / (1.0 + 2.0 * blur);
    float joint = max(line(outwards - round(outwards), 0.012, 0.4 * blur),
                      line(around - round(around), 0.009, 0.3 * blur) * min(ring, 1.0));
    float last_ring = ceil(floor_radius / STONE_METERS) + 1.0;
    vec3 stone = vec3(0.36, 0.30, 0.225) + shade * vec3(0.10, 0.085, 0.06);
    if (mod(last_ring - ring, 6.0) == 0.0)
        stone *= vec3(0.80, 0.70, 0.66);
    stone *= 1.0 - 0.55 * joint;

    vec2 waves = sin(0.31 * place + 1.7 * sin(0.23 * place.yx));
    vec3 grass = vec3(0.085, 0.165, 0.04) * (1.0 + 0.16 * waves.x * waves.y);
    return mix(stone, grass, smoothstep(-0.5 * blur, 0.5 * blur, outwards - last_ring - 1.0));
}

float shadow() {
    vec2 at = gl_FragCoord.xy;
    return 0.25 * (texture(shadows, (at + vec2(1.3, 0.4)) / screen_pixels).r +
                   texture(shadows, (at + vec2(-0.7, 0.7)) / screen_pixels).r +
                   texture(shadows, (at + vec2(-1.3, -0.4)) / screen_pixels).r +
                   texture(shadows, (at + vec2(0.7, -0.7)) / screen_pixels).r);
}

void main() {
    vec3 direction = normalize(ray);
    vec3 sky = mix(HAZE, vec3(0.16, 0.42, 1.15), 1.0 - exp(-16.0 * max(direction.y, 0.0)));
    if (hill_meters != 0.0 && !is_hills) {
        pixel = to_screen(sky);
        return;
    }
    vec3 place = eye + (is_hills ? ray : direction * eye.y / max(-direction.y, 0.001));
    float sunlit = dot(ground_normal(place.xz), sun) * (1.0 - shadow());
    vec3 ground = ground_color(place.xz) * (SKYLIGHT + SUNLIGHT * sunlit);

    float from_ring = abs(distance(place.xz, ring_center) - ring_radius);
    float ring = 1.0 - smoothstep(0.025, 0.025 + length(fwidth(place.xz)), from_ring);
    ground = mix(ground, vec3(2.5, 0.55, 0.04), ring * sign(ring_radius));

    pixel = to_screen(is_hills || direction.y < 0.0 ? add_haze(ground, place) : sky);
}
