/* A scene's materials, in glTF's metal-roughness model. Colours are linear, with sRGB's primaries.
 * Each factor multiplies its map. */
#ifndef TOOLS_SCENE_MATERIAL_H
#define TOOLS_SCENE_MATERIAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SCENE_NONE UINT32_MAX

typedef enum scene_map {
    SCENE_MAP_BASE_COLOR,
    SCENE_MAP_NORMAL,
    SCENE_MAP_SPECULAR,
    SCENE_MAP_ROUGHNESS,
    SCENE_MAP_METALNESS,
    SCENE_MAP_OCCLUSION,
    SCENE_MAP_EMISSIVE,
    SCENE_MAP_OPACITY,
    SCENE_MAP_COUNT
} scene_map;

typedef struct scene_texture {
    const char *path;     /* as the source gives it, the relative one if it has both */
    const uint8_t *bytes; /* the embedded image file, or NULL */
    size_t size_bytes;
} scene_texture;

/* As mw_alpha_mode. */
typedef enum scene_alpha_mode {
    SCENE_ALPHA_OPAQUE,
    SCENE_ALPHA_MASK,
    SCENE_ALPHA_BLEND
} scene_alpha_mode;

/* glTF's default, which also serves the formats that have no such number. */
#define SCENE_DEFAULT_ALPHA_CUTOFF 0.5

typedef enum scene_wrap {
    SCENE_WRAP_REPEAT,
    SCENE_WRAP_CLAMP,
    SCENE_WRAP_MIRROR
} scene_wrap;

/* How a material reads one of its maps. */
typedef struct scene_map_use {
    uint32_t uv_set;
    scene_wrap wraps[2];    /* along u and v */
    double transform[2][3]; /* the image is read at transform * (u, v, 1), in the UVs' own way */
    bool is_glossiness;     /* roughness is 1 - (1 - `roughness`) * the map */
    bool is_height;         /* a normal map that holds heights: a bump map */
    bool is_in_alpha;       /* its one number is the image's alpha, not its colour */
    bool is_nearest;        /* enlarged without filtering, as for pixel art */
} scene_map_use;

/* What of colour set 0 multiplies the base colour. Only glTF says that alpha does. */
typedef enum scene_vertex_colors {
    SCENE_VERTEX_COLORS_RGB,
    SCENE_VERTEX_COLORS_RGBA,
    SCENE_VERTEX_COLORS_UNUSED
} scene_vertex_colors;

typedef struct scene_material {
    const char *name;
    double base_color[4];               /* RGBA */
    uint32_t textures[SCENE_MAP_COUNT]; /* each an index or SCENE_NONE */
    scene_map_use uses[SCENE_MAP_COUNT];
    scene_alpha_mode alpha_mode;
    bool is_double_sided;
    bool is_unlit;
    double alpha_cutoff; /* for SCENE_ALPHA_MASK */
    double metalness;
    double roughness;
    double emissive[3];  /* may pass 1 */
    double normal_scale; /* of a normal map's x and y, or of a height map's slopes */
    double occlusion_strength;
    scene_vertex_colors vertex_colors;
} scene_material;

/* Opaque, white, rough, not metal, and without maps. */
static inline scene_material scene_material_create(const char *name) {
    scene_material plain = {.name = name,
                            .base_color = {1, 1, 1, 1},
                            .alpha_cutoff = SCENE_DEFAULT_ALPHA_CUTOFF,
                            .roughness = 1,
                            .normal_scale = 1,
                            .occlusion_strength = 1};
    for (int map = 0; map < SCENE_MAP_COUNT; map++) {
        plain.textures[map] = SCENE_NONE;
        plain.uses[map] = (scene_map_use){.transform = {{1, 0, 0}, {0, 1, 0}}};
    }
    return plain;
}

#endif
