#include "tools/preview/material.h"

#include <string.h>

/* Plain white would hide the shape, so this stands in for a colour that is not known. */
static const vec3d CLAY = {{0.46, 0.41, 0.36}};

/* Loads each image once, and only if it is drawn. */
typedef struct library {
    const mw_asset *asset;
    const texture_search *search;
    arena *memory;
    report *log;
    const texture **images;
    bool *was_tried;
} library;

static const texture *fetch(library *shelf, uint32_t index) {
    const mw_texture_info *info = mw_asset_get_texture(shelf->asset, index);
    if (!info)
        return NULL;
    if (!shelf->was_tried[index])
        shelf->images[index] = texture_load(info, shelf->search, shelf->memory, shelf->log);
    shelf->was_tried[index] = true;
    return shelf->images[index];
}

/* Loads a map, and says whether the material names one that cannot be drawn. */
static bool is_lost(library *shelf, material *surface, mw_map map) {
    surface->images[map] = fetch(shelf, surface->info.textures[map]);
    return !surface->images[map] && surface->info.textures[map] != MW_NONE;
}

static void load_opacity(library *shelf, material *surface) {
    const texture *color_map = surface->images[MW_MAP_BASE_COLOR];
    surface->images[MW_MAP_OPACITY] = fetch(shelf, surface->info.textures[MW_MAP_OPACITY]);
    if (!surface->images[MW_MAP_OPACITY] && color_map && color_map->has_alpha) {
        surface->images[MW_MAP_OPACITY] = color_map;
        surface->info.uses[MW_MAP_OPACITY] = surface->info.uses[MW_MAP_BASE_COLOR];
    }
    if (surface->info.base_color[3] <= 0)
        report_warn(shelf->log, "the material \"%s\" is invisible, since its opacity is 0",
                    surface->info.name);
}

/* Textures are sampled with v running up. */
static void turn_v_up(mw_material_info *info) {
    for (uint32_t map = 0; map < MW_MAP_COUNT; map++)
        for (int i = 0; i < 3; i++)
            info->uses[map].transform[1][i] = (i == 2 ? 1.0f : 0) - info->uses[map].transform[1][i];
}

static material convert(library *shelf, const mw_material_info *info) {
    material result = {.info = *info};
    if (mw_asset_get_info(shelf->asset)->flags & MW_ASSET_UV_FROM_TOP)
        turn_v_up(&result.info);
    if (is_lost(shelf, &result, MW_MAP_BASE_COLOR))
        for (int i = 0; i < 3; i++)
            result.info.base_color[i] *= (float)CLAY.at[i];
    if (info->alpha_mode != MW_ALPHA_OPAQUE)
        load_opacity(shelf, &result);
    if (info->shading & MW_SHADING_UNLIT)
        return result;
    /* Without its map, the whole surface would glow. */
    if (vec3d_length(vec3d_from_floats(info->emissive)) > 0 &&
        is_lost(shelf, &result, MW_MAP_EMISSIVE))
        memset(result.info.emissive, 0, sizeof result.info.emissive);
    result.images[MW_MAP_OCCLUSION] = fetch(shelf, info->textures[MW_MAP_OCCLUSION]);
    if (mw_asset_get_info(shelf->asset)->flags & MW_ASSET_HAS_TANGENTS)
        result.images[MW_MAP_NORMAL] = fetch(shelf, info->textures[MW_MAP_NORMAL]);
    return result;
}

const material *materials_load(const mw_asset *asset, const texture_search *search, arena *memory,
                               report *log) {
    const mw_asset_info *info = mw_asset_get_info(asset);
    library shelf = {.asset = asset, .search = search, .memory = memory, .log = log};
    shelf.images = ARENA_NEW(memory, const texture *, info->texture_count);
    shelf.was_tried = ARENA_NEW(memory, bool, info->texture_count);
    material *materials = ARENA_NEW(memory, material, (size_t)info->material_count + 1);
    for (uint32_t i = 0; i < info->material_count; i++)
        materials[i] = convert(&shelf, mw_asset_get_material(asset, i));
    materials[info->material_count] =
        (material){.info = {.base_color = {(float)CLAY.x, (float)CLAY.y, (float)CLAY.z, 1},
                            .shading = info->color_set_count ? MW_SHADING_VERTEX_COLOR : 0}};
    return materials;
}

/* A cubic that stays close to the sRGB curve, at a fraction of the cost of pow. */
static double to_linear(double encoded) {
    double x = encoded / 255;
    return x * (0.0125 + x * (0.6822 + x * 0.3053));
}

static texture_place locate(const mw_map_use *use, const material_spot *spot) {
    double corners[3][2];
    texture_place place = {0};
    for (int k = 0; k < 3; k++) {
        const float *uv = spot->uvs[use->uv_set][spot->corners[k]];
        for (int axis = 0; axis < 2; axis++) {
            const float *row = use->transform[axis];
            corners[k][axis] = (double)row[0] * uv[0] + (double)row[1] * uv[1] + row[2];
            place.uv[axis] += spot->shares[k] * corners[k][axis];
        }
    }
    place.area =
        spot->footprint * fabs((corners[1][0] - corners[0][0]) * (corners[2][1] - corners[0][1]) -
                               (corners[1][1] - corners[0][1]) * (corners[2][0] - corners[0][0]));
    return place;
}

static void read_map(const material *surface, mw_map map, const material_spot *spot,
                     float texel[4]) {
    const mw_map_use *use = &surface->info.uses[map];
    texture_sample(surface->images[map], use, locate(use, spot), texel);
}

static vec3d read_color(const material *surface, mw_map map, const float factor[3],
                        const material_spot *spot) {
    if (!surface->images[map])
        return vec3d_from_floats(factor);
    float texel[4];
    read_map(surface, map, spot, texel);
    return vec3d_multiply(
        vec3d_from_floats(factor),
        vec3d_make(to_linear(texel[0]), to_linear(texel[1]), to_linear(texel[2])));
}

static double read_paint(const material_spot *spot, int channel) {
    double sum = 0;
    for (int k = 0; k < 3; k++)
        sum += spot->shares[k] * spot->colors[spot->corners[k]][channel];
    return sum;
}

bool material_is_solid(const material *surface) {
    const mw_material_info *info = &surface->info;
    return info->alpha_mode == MW_ALPHA_OPAQUE ||
           (info->base_color[3] >= (info->alpha_mode == MW_ALPHA_MASK ? info->alpha_cutoff : 1) &&
            !surface->images[MW_MAP_OPACITY] && !(info->shading & MW_SHADING_VERTEX_ALPHA));
}

vec3d material_color(const material *surface, const material_spot *spot) {
    vec3d color = read_color(surface, MW_MAP_BASE_COLOR, surface->info.base_color, spot);
    for (int i = 0; surface->info.shading & MW_SHADING_VERTEX_COLOR && i < 3; i++)
        color.at[i] *= read_paint(spot, i);
    return color;
}

vec3d material_emission(const material *surface, const material_spot *spot) {
    return read_color(surface, MW_MAP_EMISSIVE, surface->info.emissive, spot);
}

double material_opacity(const material *surface, const material_spot *spot) {
    const mw_material_info *info = &surface->info;
    double alpha = info->base_color[3];
    if (surface->images[MW_MAP_OPACITY]) {
        float texel[4];
        read_map(surface, MW_MAP_OPACITY, spot, texel);
        /* A map without alpha is a grey mask. */
        alpha = alpha * texel[surface->images[MW_MAP_OPACITY]->has_alpha ? 3 : 1] / 255;
    }
    if (info->shading & MW_SHADING_VERTEX_ALPHA)
        alpha *= read_paint(spot, 3);
    return info->alpha_mode == MW_ALPHA_MASK ? alpha >= info->alpha_cutoff : alpha;
}

double material_occlusion(const material *surface, const material_spot *spot) {
    if (!surface->images[MW_MAP_OCCLUSION])
        return 1;
    float texel[4];
    read_map(surface, MW_MAP_OCCLUSION, spot, texel);
    return mix(1, texel[0] / 255.0, surface->info.occlusion_strength);
}

/* The rise from one texel to the next. */
static double read_slope(const texture *heights, const mw_map_use *use, texture_place place,
                         int axis) {
    double step = 1.0 / (axis ? heights->levels->height : heights->levels->width);
    float before[4];
    float after[4];
    place.uv[axis] -= step / 2;
    texture_sample(heights, use, place, before);
    place.uv[axis] += step;
    texture_sample(heights, use, place, after);
    return (after[1] - before[1]) / 255.0;
}

vec3d material_normal(const material *surface, const material_spot *spot) {
    const texture *image = surface->images[MW_MAP_NORMAL];
    const mw_map_use *use = &surface->info.uses[MW_MAP_NORMAL];
    double scale = surface->info.normal_scale;
    texture_place place = locate(use, spot);
    if (use->flags & MW_MAP_USE_HEIGHT)
        return vec3d_make(-scale * read_slope(image, use, place, 0),
                          -scale * read_slope(image, use, place, 1), 1);
    float texel[4];
    texture_sample(image, use, place, texel);
    /* No normal map points into its surface, so an image that does is something else. */
    if (texel[2] < 127)
        return vec3d_make(0, 0, 1);
    return vec3d_make(scale * (texel[0] / 127.5 - 1), scale * (texel[1] / 127.5 - 1),
                      texel[2] / 127.5 - 1);
}
