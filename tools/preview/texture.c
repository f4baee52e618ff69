#include "tools/preview/texture.h"

#include "tools/base/ascii.h"
#include "tools/base/path.h"
#include "tools/preview/mix.h"
#include "tools/scene/image.h"
#include "tools/system/system.h"

#include <limits.h>
#include <stb/stb_image.h>
#include <string.h>

enum {
    LARGEST_SIDE = 16384,
    SEARCH_DEPTH = 8 /* of folders */
};

static bool is_file(const char *path) {
    return system_file_status(path).kind == SYSTEM_FILE;
}

/* Ignores case, as the artist's Windows did. Of several, the first in order of path wins. */
static const char *find_named(const char *folder, const char *name, int depth, arena *memory) {
    const char **names;
    uint32_t count;
    if (!system_list_folder(folder, memory, &names, &count))
        return NULL;
    const char *best = NULL;
    for (uint32_t i = 0; i < count; i++) {
        bool is_named = ascii_same(names[i], name);
        if (!is_named && (depth == 0 || names[i][0] == '.'))
            continue;
        const char *path = arena_format(memory, "%s/%s", folder, names[i]);
        if (!is_named || !is_file(path))
            path = depth > 0 ? find_named(path, name, depth - 1, memory) : NULL;
        if (path && (!best || strcmp(path, best) < 0))
            best = path;
    }
    return best;
}

static const char *find_in(const char *folder, const char *path, int depth, arena *memory) {
    const char *as_given = arena_format(memory, "%s/%s", folder, path);
    if (is_file(as_given))
        return as_given;
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *found = find_named(folder, name, 0, memory);
    return found || depth == 0 ? found : find_named(folder, name, depth, memory);
}

const char *texture_find_file(const char *path, const texture_search *search, arena *memory) {
    const char *found = search->folder ? find_in(search->folder, path, SEARCH_DEPTH, memory) : NULL;
    if (found || !search->baked_path)
        return found;
    const char *baked = search->baked_path;
    int folder_length = (int)(path_file_name(baked) - baked);
    return find_in(arena_format(memory, "%.*s.", folder_length, baked), path, 0, memory);
}

static texture_level halve(const texture_level *large, arena *memory) {
    texture_level small = {NULL, (large->width + 1) / 2, (large->height + 1) / 2};
    small.texels = arena_allocate(memory, (size_t)small.width * (size_t)small.height, 4);
    for (int y = 0; y < small.height; y++)
        for (int x = 0; x < small.width; x++) {
            int first = 2 * y * large->width + 2 * x;
            int across = 2 * x + 1 < large->width;
            int down = 2 * y + 1 < large->height ? large->width : 0;
            for (int i = 0; i < 4; i++) {
                int sum = large->texels[first][i] + large->texels[first + across][i] +
                          large->texels[first + down][i] + large->texels[first + down + across][i];
                small.texels[y * small.width + x][i] = (uint8_t)((sum + 2) / 4);
            }
        }
    return small;
}

static const texture *build(const uint8_t *texels, int width, int height, arena *memory) {
    texture *image = ARENA_NEW(memory, texture, 1);
    size_t count = (size_t)width * (size_t)height;
    for (size_t i = 0; i < count && !image->has_alpha; i++)
        image->has_alpha = texels[i * 4 + 3] < 255;
    texture_level *level = image->levels;
    *level = (texture_level){arena_copy(memory, texels, count, 4), width, height};
    for (; level->width > 1 || level->height > 1; level++)
        level[1] = halve(level, memory);
    image->level_count = (int)(level - image->levels) + 1;
    return image;
}

static void warn_of_unread(const mw_texture_info *info, const char *path, report *log) {
    const char *kind = image_extension(info->image, info->image ? info->image_bytes : 0);
    const char *dot = strrchr(path, '.');
    kind = kind ? kind : dot ? dot + 1 : "";
    static const char *const undecoded[] = {"webp", "ktx2", "ktx", "avif", "dds", "tif", "exr"};
    for (size_t i = 0; i < COUNT_OF(undecoded); i++)
        if (ascii_same(kind, undecoded[i])) {
            report_warn(log,
                        "the texture \"%s\" cannot be read, since the preview does not decode %s "
                        "images, so a plain colour stands in; an engine still gets it as it is",
                        path, undecoded[i]);
            return;
        }
    report_warn(log,
                "the texture \"%s\" cannot be read, so a plain colour stands in; save it as PNG, "
                "JPEG, TGA or BMP, at most %d pixels a side",
                path, LARGEST_SIDE);
}

const texture *texture_load(const mw_texture_info *info, const texture_search *search,
                            arena *memory, report *log) {
    const char *path = info->image ? info->path : texture_find_file(info->path, search, memory);
    if (!path) {
        report_warn(log,
                    "the texture \"%s\" is missing, so a plain colour stands in; put it beside "
                    "the baked file, or name its folder with --textures",
                    info->path);
        return NULL;
    }
    int width = 0;
    int height = 0;
    int size_bytes = info->image_bytes < INT_MAX ? (int)info->image_bytes : INT_MAX;
    uint8_t *texels = info->image
                          ? stbi_load_from_memory(info->image, size_bytes, &width, &height, NULL, 4)
                          : stbi_load(path, &width, &height, NULL, 4);
    const texture *image = NULL;
    if (texels && width > 0 && height > 0 && width <= LARGEST_SIDE && height <= LARGEST_SIDE)
        image = build(texels, width, height, memory);
    else
        warn_of_unread(info, path, log);
    stbi_image_free(texels);
    return image;
}

/* The two texels either side of a coordinate. Gives the share of the second. */
static float straddle(double coordinate, uint32_t wrap, int size, int texels[2]) {
    if (wrap == MW_MAP_WRAP_REPEAT)
        coordinate -= floor(coordinate);
    else if (wrap == MW_MAP_WRAP_MIRROR)
        coordinate = fabs(coordinate - 2 * round(coordinate / 2));
    double place = clamp_share(coordinate) * size + 0.5;
    int second = (int)place;
    bool repeats = wrap == MW_MAP_WRAP_REPEAT;
    texels[0] = second > 0 ? second - 1 : repeats ? size - 1 : 0;
    texels[1] = second < size ? second : repeats ? 0 : size - 1;
    return (float)(place - second);
}

void texture_sample(const texture *image, const mw_map_use *use, texture_place place,
                    float rgba[4]) {
    const texture_level *level = image->levels;
    while (level + 1 < image->levels + image->level_count &&
           place.area * level->width * level->height > 3)
        level++;
    int columns[2];
    int rows[2];
    float across = straddle(place.uv[0], use->wraps[0], level->width, columns);
    float down = straddle(1 - place.uv[1], use->wraps[1], level->height, rows);
    if (use->flags & MW_MAP_USE_NEAREST && level == image->levels) {
        across = roundf(across);
        down = roundf(down);
    }
    memset(rgba, 0, 4 * sizeof *rgba);
    for (int corner = 0; corner < 4; corner++) {
        const uint8_t *texel = level->texels[rows[corner / 2] * level->width + columns[corner % 2]];
        float share = (corner % 2 ? across : 1 - across) * (corner / 2 ? down : 1 - down);
        for (int i = 0; i < 4; i++)
            rgba[i] += share * (float)texel[i];
    }
}
