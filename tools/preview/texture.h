/* Decoded images with mipmaps. Their v runs up from the bottom. */
#ifndef TOOLS_PREVIEW_TEXTURE_H
#define TOOLS_PREVIEW_TEXTURE_H

#include "tools/base/report.h"

#include <marrow/asset.h>

typedef struct texture_level {
    uint8_t (*texels)[4];
    int width;
    int height;
} texture_level;

typedef struct texture {
    texture_level levels[16];
    int level_count;
    bool has_alpha; /* some texel is not opaque */
} texture;

/* Where images that are not embedded are looked for. */
typedef struct texture_search {
    const char *baked_path; /* beside this file; may be NULL */
    const char *folder;     /* but first anywhere under this; may be NULL */
} texture_search;

/* Where the image that an asset names by `path` is, or NULL. */
const char *texture_find_file(const char *path, const texture_search *search, arena *memory);

/* NULL, with a warning, if the image cannot be found or read. */
const texture *texture_load(const mw_texture_info *info, const texture_search *search,
                            arena *memory, report *log);

typedef struct texture_place {
    double uv[2];
    double area; /* in UVs, under one pixel */
} texture_place;

/* Wraps and filters as `use` says; the transform is the caller's. Channels are from 0 to 255. */
void texture_sample(const texture *image, const mw_map_use *use, texture_place place,
                    float rgba[4]);

#endif
