/* What the texels hold. runtime/shaders/marrow.glsl reads them, and must change with this file.
 *
 * An asset's list: a header, a texel for each LOD, a texel for each slot, the meshes, the frames.
 * A frame's list: poses, instances, and an entry for each instance of each draw. */
#ifndef MW_GPU_TEXELS_H
#define MW_GPU_TEXELS_H

#include "runtime/pose/pose.h"

#include <marrow/gpu.h>

#include <string.h>

#define MW_TEXELS_OF(type) ((uint32_t)(sizeof(type) / sizeof(mw_texel)))
/* So that every index, and a count of bytes on a 32-bit target, is far from overflowing. */
#define MW_MOST_TEXELS (1u << 26)
#define MW_FIRST_LOD_TEXEL 1u
#define MW_FIRST_SLOT_TEXEL (MW_FIRST_LOD_TEXEL + MWF_MAX_LODS)
_Static_assert(MW_FIRST_SLOT_TEXEL == 9 && MW_GPU_ROW_TEXELS == 2048, "the shaders count on both");

enum {
    MW_TEXELS_DUALS = 1,
    MW_TEXELS_EXACT_NORMALS = 2
};

typedef struct mw_texel_header {
    uint32_t flags; /* MW_TEXELS_ */
    uint32_t morph_texels;
    uint32_t frame_texels;
    uint32_t slot_count;
} mw_texel_header;

typedef struct mw_texel_lod {
    uint32_t first_vertex;
    uint32_t vertex_texels; /* 4, or 6 with more than four influences */
    uint32_t first_shape;
    uint32_t first_delta;
} mw_texel_lod;

/* A chosen clip, as `interval_count` + 1 evenly spaced poses. Slot 0 is the rest pose. */
typedef struct mw_texel_slot {
    uint32_t first_frame;
    uint32_t interval_count;
    uint32_t clip;
    uint32_t unused;
} mw_texel_slot;

typedef struct mw_texel_entry {
    uint32_t instance;
    uint32_t lod;
    uint32_t clock;
    uint32_t pose; /* or MW_NONE, for the instance's own playback */
} mw_texel_entry;

/* A pose is its morph weights, then each binding's matrix and perhaps its dual quaternion. So that
 * of LOD 0 serves every LOD. */
static inline uint32_t mw_count_morph_texels(const mw_asset *asset) {
    return (asset->info.morph_count + 3) / 4;
}

static inline uint32_t mw_count_pose_texels(const mw_asset *asset, uint32_t lod) {
    bool has_duals = asset->info.flags & MW_ASSET_HAS_DUAL_QUATERNIONS;
    uint32_t each = MW_TEXELS_OF(mw_matrix) + (has_duals ? MW_TEXELS_OF(mw_dual_quaternion) : 0);
    return mw_count_morph_texels(asset) + each * asset->lods[lod].info.palette_count;
}

static inline void mw_write_pose_texels(const mw_asset *asset, uint32_t lod, const float *weights,
                                        const mw_matrix *palette, const mw_dual_quaternion *duals,
                                        mw_texel *to) {
    uint32_t count = asset->lods[lod].info.palette_count;
    if (asset->info.morph_count) {
        to[mw_count_morph_texels(asset) - 1] = (mw_texel){{0}};
        memcpy(to, weights, asset->info.morph_count * sizeof *weights);
        to += mw_count_morph_texels(asset);
    }
    if (!duals)
        memcpy(to, palette, count * sizeof *palette);
    for (uint32_t i = 0; duals && i < count; i++) {
        memcpy(to, &palette[i], sizeof *palette);
        memcpy(to + MW_TEXELS_OF(mw_matrix), &duals[i], sizeof *duals);
        to += MW_TEXELS_OF(mw_matrix) + MW_TEXELS_OF(mw_dual_quaternion);
    }
}

static inline uint64_t mw_count_rows(uint64_t texel_count) {
    return (texel_count + MW_GPU_ROW_TEXELS - 1) / MW_GPU_ROW_TEXELS;
}

/* Memory of any alignment needs this much more, and starts here. */
#define MW_TEXEL_SLACK_BYTES 63u

static inline char *mw_align_for_texels(void *memory) {
    return (char *)memory + (-(uintptr_t)memory & MW_TEXEL_SLACK_BYTES);
}

#endif
