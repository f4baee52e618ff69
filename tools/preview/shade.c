#include "tools/preview/shade.h"

static const vec3d KEY_LIGHT = {{1.12, 1.04, 0.93}};
static const vec3d FILL_LIGHT = {{0.2, 0.23, 0.29}};
static const vec3d RIM_LIGHT = {{0.5, 0.56, 0.66}};
static const vec3d SKY_LIGHT = {{0.36, 0.38, 0.43}};
static const vec3d GROUND_LIGHT = {{0.17, 0.16, 0.15}};
static const vec3d BACKDROP = {{0.052, 0.062, 0.085}};
static const vec3d FLOOR = {{0.2, 0.215, 0.25}};
static const vec3d BACK_FACE = {{1, 0, 1}};

static vec3d light_direction(const camera *view, double right, double up, double back) {
    vec3d level_back = vec3d_cross(view->right, vec3d_make(0, 1, 0));
    vec3d direction = vec3d_add_scaled(vec3d_make(0, up, 0), view->right, right);
    return vec3d_normalize(vec3d_add_scaled(direction, level_back, back));
}

void studio_set_up(studio *room, const shot *take, int shadow_size, arena *memory) {
    room->take = take;
    room->to_key = light_direction(&take->view, -0.5, 0.85, 0.62);
    room->to_fill = light_direction(&take->view, 0.8, 0.1, 0.6);
    room->to_rim = light_direction(&take->view, 0.65, 0.4, -0.7);
    room->highlight = vec3d_normalize(vec3d_subtract(room->to_key, take->view.forward));
    room->floor_radius = 0.55 * stage_distance(take->place);
    shadows_cast(&room->shade, take->body, room->to_key, take->place->floor_y, shadow_size, memory);
}

/* Grey for none, then blue, green, yellow and red. */
static vec3d weight_color(double weight) {
    static const vec3d ramp[] = {{{0.01, 0.05, 0.7}},
                                 {{0, 0.45, 0.5}},
                                 {{0.03, 0.55, 0.02}},
                                 {{0.75, 0.6, 0}},
                                 {{0.75, 0.01, 0.01}}};
    double place = clamp_share(weight) * 3.9999;
    vec3d color = mix_colors(ramp[(int)place], ramp[(int)place + 1], place - (int)place);
    return mix_colors(vec3d_make(0.3, 0.3, 0.3), color, smooth_step(0.001, 0.02, weight));
}

/* What is drawn in place of the material, if anything is. */
static bool find_marking(const shot *take, const figure_triangle *triangle, const raster_hit *hit,
                         vec3d *color) {
    const figure *body = take->body;
    if (take->marks_back_faces && hit->is_back &&
        !(body->materials[triangle->material].info.flags & MW_MATERIAL_DOUBLE_SIDED)) {
        *color = BACK_FACE;
        return true;
    }
    if (body->weighted_joint == MW_NONE)
        return false;
    double weight = 0;
    for (int k = 0; k < 3; k++)
        weight += hit->shares[k] * body->weights[triangle->corners[k]];
    *color = weight_color(weight);
    return true;
}

typedef struct surface_point {
    vec3d position;
    vec3d normal; /* of the mesh, on the side that is seen */
    vec3d bumped; /* the same, turned by the normal map */
    double occlusion;
} surface_point;

static surface_point find_point(const figure *body, const material *surface,
                                const material_spot *spot, bool is_back) {
    surface_point point = {.occlusion = material_occlusion(surface, spot)};
    vec3d tangent = vec3d_make(0, 0, 0);
    double handedness = 0;
    for (int k = 0; k < 3; k++) {
        const figure_vertex *vertex = &body->vertices[spot->corners[k]];
        double share = spot->shares[k];
        point.position =
            vec3d_add_scaled(point.position, vec3d_from_floats(vertex->position), share);
        point.normal = vec3d_add_scaled(point.normal, vec3d_from_floats(vertex->normal), share);
        tangent = vec3d_add_scaled(tangent, vec3d_from_floats(vertex->tangent), share);
        handedness += share * vertex->tangent[3];
    }
    point.bumped = point.normal = vec3d_normalize(point.normal);
    if (surface->images[MW_MAP_NORMAL]) {
        vec3d local = material_normal(surface, spot);
        tangent = vec3d_normalize(tangent);
        vec3d bumped = vec3d_add_scaled(vec3d_scale(point.normal, local.z), tangent, local.x);
        point.bumped = vec3d_normalize(vec3d_add_scaled(bumped, vec3d_cross(point.normal, tangent),
                                                        handedness < 0 ? -local.y : local.y));
    }
    point.normal = vec3d_scale(point.normal, is_back ? -1 : 1);
    point.bumped = vec3d_scale(point.bumped, is_back ? -1 : 1);
    return point;
}

static vec3d light_point(const studio *room, const surface_point *point, vec3d albedo) {
    vec3d normal = point->bumped;
    double key = clamp_share(vec3d_dot(normal, room->to_key));
    if (key > 0)
        key *= mix(0.15, 1, shadow_map_light(&room->shade.key, point->position, point->normal));
    double grazing = 1 - clamp_share(-vec3d_dot(normal, room->take->view.forward));
    double rim = clamp_share(vec3d_dot(normal, room->to_rim)) * grazing;
    double gloss = clamp_share(vec3d_dot(normal, room->highlight));
    for (int doubling = 0; doubling < 5; doubling++)
        gloss *= gloss;
    vec3d light = mix_colors(GROUND_LIGHT, SKY_LIGHT, 0.5 + 0.5 * normal.y);
    light = vec3d_add_scaled(vec3d_scale(light, point->occlusion), KEY_LIGHT, key);
    light = vec3d_add_scaled(light, FILL_LIGHT, clamp_share(vec3d_dot(normal, room->to_fill)));
    light = vec3d_add_scaled(light, RIM_LIGHT, rim);
    vec3d color = vec3d_add_scaled(vec3d_multiply(albedo, light), KEY_LIGHT, 0.035 * gloss * key);
    return vec3d_add_scaled(color, RIM_LIGHT, 0.2 * rim * grazing);
}

vec3d studio_shade_figure(const studio *room, uint32_t triangle, const raster_hit *hit) {
    const figure *body = room->take->body;
    const material *surface = &body->materials[body->triangles[triangle].material];
    material_spot spot = figure_spot(body, triangle, hit->shares, hit->footprint);
    surface_point point = find_point(body, surface, &spot, hit->is_back);
    vec3d color;
    if (find_marking(room->take, &body->triangles[triangle], hit, &color))
        color = light_point(room, &point, color);
    else if (surface->info.shading & MW_SHADING_UNLIT)
        color = material_color(surface, &spot);
    else
        color = vec3d_add(light_point(room, &point, material_color(surface, &spot)),
                          material_emission(surface, &spot));
    return room->take->shows_skeleton ? mix_colors(color, BACKDROP, 0.45) : color;
}

/* 1 and -1 on alternate tiles, blurred over `blur` of a tile. */
static double stripes(double place, double blur) {
    double phase = place / 2 + 0.25;
    double wave = 2 * fabs(phase - floor(phase) - 0.5) - 0.5;
    return 2 * clamp_share(0.5 + wave / (blur + 1e-9)) - 1;
}

vec3d studio_shade_backdrop(const studio *room, double x, double y) {
    const camera *view = &room->take->view;
    const stage *place = room->take->place;
    vec3d ray = camera_ray(view, x, y);
    double depth = (place->floor_y - view->eye.y) / ray.y;
    if (!(ray.y < 0 && depth > 0))
        return BACKDROP;
    vec3d point = vec3d_add_scaled(view->eye, ray, depth);
    vec3d offset = vec3d_subtract(point, stage_target(place, room->take->body));
    double remoteness = sqrt(offset.x * offset.x + offset.z * offset.z) / room->floor_radius;
    if (!(remoteness < 1))
        return BACKDROP;
    /* How far the point slides for a pixel across and a pixel down, in tiles. */
    double tiles = 1 / place->tile_meters;
    double pixel = depth / view->focal_pixels * tiles;
    vec3d slide = vec3d_add_scaled(view->up, ray, -view->up.y / ray.y);
    double checker = stripes(point.x * tiles, pixel * (fabs(view->right.x) + fabs(slide.x))) *
                     stripes(point.z * tiles, pixel * (fabs(view->right.z) + fabs(slide.z)));
    double light = (1 + 0.11 * checker) *
                   (1 - 0.55 * shadow_patch_darkness(&room->shade.cast, point)) *
                   (1 - 0.7 * shadow_patch_darkness(&room->shade.contact, point));
    double presence = smooth_step(1, 0.05, remoteness);
    return mix_colors(BACKDROP, vec3d_scale(FLOOR, light), presence);
}
