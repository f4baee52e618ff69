/* What lies behind an mw_gpu_asset. */
#ifndef MW_GPU_ASSET_H
#define MW_GPU_ASSET_H

#include "runtime/gpu/texels.h"

#define MW_GPU_POSES 3 /* two stored frames, and the truth between them */

typedef struct mw_packed_asset {
    mw_gpu_asset info;
    mw_gpu_asset_options options; /* without its list of clips */
    mw_pose *poses[MW_GPU_POSES];
    uint32_t slot_count;
} mw_packed_asset;

static inline mw_texel_slot mw_packed_get_slot(const mw_gpu_asset *gpu, uint32_t index) {
    mw_texel_slot slot;
    memcpy(&slot, gpu->texels + MW_FIRST_SLOT_TEXEL + index, sizeof slot);
    return slot;
}

/* ---- mesh.c ---- */

/* Lays a LOD out from texel `*end` on, and moves that past it. */
mw_texel_lod mw_place_mesh_texels(const mw_asset *asset, uint32_t lod, uint64_t *end);

/* The texels are zero beforehand. */
mw_status mw_write_mesh_texels(mw_packed_asset *packed, uint32_t lod, const mw_texel_lod *place,
                               mw_texel *texels, mw_error *error);

/* ---- clips.c ---- */

/* No more than MW_MOST_TEXELS. */
uint32_t mw_count_clip_intervals(const mw_asset *asset, uint32_t clip, float frames_per_second);

mw_status mw_write_clip_texels(const mw_packed_asset *packed, const mw_texel_slot *slot,
                               mw_texel *texels, mw_error *error);

/* MW_ERROR_MISMATCH if the clip was not chosen. */
mw_status mw_packed_find_slot(const mw_gpu_asset *gpu, uint32_t clip, uint32_t *index,
                              mw_error *error);

#endif
