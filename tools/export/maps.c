#include "tools/export/maps.h"

#include <string.h>

static bool has(const map_source *from, mw_map map) {
    return from->material->textures[map] != MW_NONE;
}

static image_pixels decode(const map_source *from, mw_map map, arena *memory) {
    return has(from, map) ? image_table_decode(from->images, from->material->textures[map], memory)
                          : (image_pixels){0};
}

static image_pixels create_white(int width, int height, arena *memory) {
    size_t count = (size_t)width * (size_t)height;
    image_pixels pixels = {arena_allocate(memory, count, 4), width, height};
    memset(pixels.texels, UINT8_MAX, count * 4);
    return pixels;
}

static const uint8_t *texel_at(image_pixels pixels, int x, int y) {
    return pixels.texels[(size_t)y * (size_t)pixels.width + (size_t)x];
}

/* Fills a channel from an image that may be smaller, mixing its four nearest texels. */
static void copy_channel(image_pixels to, int to_channel, image_pixels from, int from_channel) {
    for (int y = 0; from.texels && y < to.height; y++)
        for (int x = 0; x < to.width; x++) {
            double u = fmax((x + 0.5) * from.width / to.width - 0.5, 0);
            double v = fmax((y + 0.5) * from.height / to.height - 0.5, 0);
            int left = (int)u;
            int top = (int)v;
            double sum = 0.5;
            for (int corner = 0; corner < 4; corner++) {
                int across = corner % 2 && left + 1 < from.width;
                int down = corner / 2 && top + 1 < from.height;
                sum += (corner % 2 ? u - left : 1 - u + left) *
                       (corner / 2 ? v - top : 1 - v + top) *
                       texel_at(from, left + across, top + down)[from_channel];
            }
            to.texels[(size_t)y * (size_t)to.width + (size_t)x][to_channel] = (uint8_t)sum;
        }
}

static image_pixels create_to_hold(image_pixels a, image_pixels b, arena *memory) {
    return create_white(a.width > b.width ? a.width : b.width,
                        a.height > b.height ? a.height : b.height, memory);
}

static bool has_alpha(image_pixels pixels) {
    for (size_t i = 0; i < (size_t)pixels.width * (size_t)pixels.height; i++)
        if (pixels.texels[i][3] < UINT8_MAX)
            return true;
    return false;
}

static int channel_of(const map_source *from, mw_map map, int usual) {
    return from->material->uses[map].flags & MW_MAP_USE_ALPHA ? 3 : usual;
}

/* Two maps can share an image only if they lie alike. */
static bool can_join(const map_source *from, mw_map kept, mw_map other, const char *names) {
    const mw_map_use *a = &from->material->uses[kept];
    const mw_map_use *b = &from->material->uses[other];
    bool is_alike = a->uv_set == b->uv_set;
    for (int i = 0; i < 6; i++)
        is_alike &= fabsf(a->transform[i / 3][i % 3] - b->transform[i / 3][i % 3]) < 1e-5f;
    if (!is_alike && has(from, kept) && has(from, other))
        report_warn(
            from->work->log,
            "glTF has one image for %s, and the material \"%s\" places the two differently, "
            "so the second is left out; give them the same UVs",
            names, from->material->name);
    return is_alike || !has(from, kept);
}

static packed_map finish(const map_source *from, packed_map map, image_pixels pixels,
                         const char *purpose) {
    map.image = image_table_add_pixels(from->images, pixels,
                                       from->material->textures[map.placed_as], purpose);
    return map;
}

packed_map maps_plain(const map_source *from, mw_map map) {
    packed_map result = {.image = {MW_NONE, NULL}, .placed_as = map};
    if (has(from, map))
        result.image = image_table_add(from->images, from->material->textures[map]);
    return result;
}

packed_map maps_base_color(const map_source *from) {
    const mw_material_info *material = from->material;
    if (material->alpha_mode == MW_ALPHA_OPAQUE || !has(from, MW_MAP_OPACITY) ||
        !can_join(from, MW_MAP_BASE_COLOR, MW_MAP_OPACITY, "colour and opacity"))
        return maps_plain(from, MW_MAP_BASE_COLOR);
    arena scratch = arena_beside(from->work->memory);
    image_pixels opacity = decode(from, MW_MAP_OPACITY, &scratch);
    bool is_in_alpha = opacity.texels && has_alpha(opacity);
    bool is_shared = material->textures[MW_MAP_OPACITY] == material->textures[MW_MAP_BASE_COLOR];
    packed_map result;
    if (!opacity.texels || (is_shared && is_in_alpha)) {
        result = maps_plain(from, MW_MAP_BASE_COLOR);
    } else {
        image_pixels color = decode(from, MW_MAP_BASE_COLOR, &scratch);
        image_pixels both = create_to_hold(color, opacity, &scratch);
        for (int channel = 0; channel < 3; channel++)
            copy_channel(both, channel, color, channel);
        copy_channel(both, 3, opacity, is_in_alpha ? 3 : 1);
        packed_map map = {.placed_as = color.texels ? MW_MAP_BASE_COLOR : MW_MAP_OPACITY};
        result = finish(from, map, both, "rgba");
    }
    arena_free(&scratch);
    return result;
}

static packed_map pack_metal_roughness(const map_source *from, bool wants_metal, arena *scratch) {
    const mw_material_info *material = from->material;
    image_pixels rough = decode(from, MW_MAP_ROUGHNESS, scratch);
    image_pixels metal = wants_metal ? decode(from, MW_MAP_METALNESS, scratch) : (image_pixels){0};
    packed_map map = {.image = {MW_NONE, NULL},
                      .placed_as = rough.texels ? MW_MAP_ROUGHNESS : MW_MAP_METALNESS};
    if (!rough.texels && !metal.texels)
        return map;
    map.holds_metalness = metal.texels != NULL;
    map.holds_factor =
        rough.texels && material->uses[MW_MAP_ROUGHNESS].flags & MW_MAP_USE_GLOSSINESS;
    image_pixels both = create_to_hold(rough, metal, scratch);
    copy_channel(both, 1, rough, channel_of(from, MW_MAP_ROUGHNESS, 1));
    copy_channel(both, 2, metal, channel_of(from, MW_MAP_METALNESS, 2));
    double gloss = 1 - fmin(fmax(material->roughness, 0), 1);
    for (size_t i = 0; map.holds_factor && i < (size_t)both.width * (size_t)both.height; i++)
        both.texels[i][1] = (uint8_t)lround(UINT8_MAX - gloss * both.texels[i][1]);
    return finish(from, map, both, "metal_roughness");
}

packed_map maps_metal_roughness(const map_source *from) {
    const mw_material_info *material = from->material;
    uint32_t flags =
        material->uses[MW_MAP_ROUGHNESS].flags | material->uses[MW_MAP_METALNESS].flags;
    bool wants_metal =
        has(from, MW_MAP_METALNESS) &&
        can_join(from, MW_MAP_ROUGHNESS, MW_MAP_METALNESS, "roughness and metalness");
    bool is_shared =
        wants_metal && material->textures[MW_MAP_ROUGHNESS] == material->textures[MW_MAP_METALNESS];
    /* Where nothing is metal, blue may hold anything. */
    if (!(flags & (MW_MAP_USE_GLOSSINESS | MW_MAP_USE_ALPHA)) &&
        (is_shared || material->metalness == 0)) {
        packed_map map = maps_plain(from, MW_MAP_ROUGHNESS);
        map.holds_metalness = is_shared && map.image.index != MW_NONE;
        return map;
    }
    arena scratch = arena_beside(from->work->memory);
    packed_map map = pack_metal_roughness(from, wants_metal, &scratch);
    arena_free(&scratch);
    return map;
}

static int neighbour(int place, int step, int size, uint32_t wrap) {
    int next = place + step;
    return next >= 0 && next < size     ? next
           : wrap == MW_MAP_WRAP_REPEAT ? (next + size) % size
                                        : place;
}

static void write_normal(const map_source *from, image_pixels heights, int x, int y,
                         uint8_t *texel) {
    const uint32_t *wraps = from->material->uses[MW_MAP_NORMAL].wraps;
    int channel = channel_of(from, MW_MAP_NORMAL, 1);
    int left = texel_at(heights, neighbour(x, -1, heights.width, wraps[0]), y)[channel];
    int right = texel_at(heights, neighbour(x, 1, heights.width, wraps[0]), y)[channel];
    int above = texel_at(heights, x, neighbour(y, -1, heights.height, wraps[1]))[channel];
    int below = texel_at(heights, x, neighbour(y, 1, heights.height, wraps[1]))[channel];
    double scale = from->material->normal_scale / (2.0 * UINT8_MAX);
    vec3d normal = vec3d_normalize(vec3d_make(scale * (left - right), scale * (below - above), 1));
    for (int i = 0; i < 3; i++)
        texel[i] = (uint8_t)lround((normal.at[i] + 1) / 2 * UINT8_MAX);
}

packed_map maps_normal(const map_source *from) {
    if (!(from->material->uses[MW_MAP_NORMAL].flags & MW_MAP_USE_HEIGHT))
        return maps_plain(from, MW_MAP_NORMAL);
    arena scratch = arena_beside(from->work->memory);
    packed_map map = {.image = {MW_NONE, NULL}, .placed_as = MW_MAP_NORMAL, .holds_factor = true};
    image_pixels heights = decode(from, MW_MAP_NORMAL, &scratch);
    if (heights.texels) {
        image_pixels normals = create_white(heights.width, heights.height, &scratch);
        uint8_t(*texel)[4] = normals.texels;
        for (int y = 0; y < heights.height; y++)
            for (int x = 0; x < heights.width; x++)
                write_normal(from, heights, x, y, *texel++);
        map = finish(from, map, normals, "normal");
    }
    arena_free(&scratch);
    return map;
}
