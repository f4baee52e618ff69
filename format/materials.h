/* The optional sections about materials, and what a reader takes when they are absent. */
#ifndef MW_FORMAT_MATERIALS_H
#define MW_FORMAT_MATERIALS_H

#include "format/format.h"

enum {
    MWF_MAP_BASE_COLOR = 0,
    MWF_MAP_METALNESS = 4,
    MWF_MAP_EMISSIVE = 6
};

enum {
    MWF_SHADING_UNLIT = 1,
    MWF_SHADING_VERTEX_COLOR = 2,
    MWF_SHADING_VERTEX_ALPHA = 4
};

/* One for each material, or none at all. */
typedef struct mwf_shading {
    float metalness;
    float roughness;
    float emissive[3];
    float normal_scale;
    float occlusion_strength;
    uint32_t flags;
} mwf_shading;

/* Each map shows as it is, and vertex colours paint only what has no map. */
static inline mwf_shading mwf_default_shading(const mwf_info *info, const mwf_material *material) {
    float glow = material->textures[MWF_MAP_EMISSIVE] != MWF_NONE ? 1.0f : 0.0f;
    mwf_shading shading = {0, 1, {glow, glow, glow}, 1, 1, 0};
    if (material->textures[MWF_MAP_METALNESS] != MWF_NONE)
        shading.metalness = 1;
    if (info->color_set_count && material->textures[MWF_MAP_BASE_COLOR] == MWF_NONE)
        shading.flags = MWF_SHADING_VERTEX_COLOR;
    return shading;
}

enum {
    MWF_WRAP_REPEAT,
    MWF_WRAP_CLAMP,
    MWF_WRAP_MIRROR
};

enum {
    MWF_USE_GLOSSINESS = 1,
    MWF_USE_HEIGHT = 2,
    MWF_USE_ALPHA = 4,
    MWF_USE_NEAREST = 8,
    MWF_USE_ALL_FLAGS = 15
};

/* How one map is read. They ascend by material, then by map. A map without one repeats over UV set
 * 0, with no flag or transform. */
typedef struct mwf_map_use {
    uint32_t material;
    uint8_t map;
    uint8_t uv_set;
    uint8_t wraps[2];
    uint32_t flags;
    float transform[2][3];
} mwf_map_use;

/* A colour's byte, and its signed byte of refinement, give 16 bits: 257 * byte + refinement. */
#define MWF_FINE_COLOR_STEPS 257

#endif
