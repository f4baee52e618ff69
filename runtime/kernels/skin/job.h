/* What a skinning kernel is told. */
#ifndef MW_KERNELS_SKIN_JOB_H
#define MW_KERNELS_SKIN_JOB_H

#include "runtime/kernels/skin/lod.h"

#include <marrow/skin.h>

/* Streams in an arrangement that has no tuned path. */
#define MW_LAYOUT_ANY ((mw_layout)(MW_LAYOUT_PACKED_TANGENT + 1))
#define MW_TUNED_LAYOUTS ((1u << MW_LAYOUT_ANY) - 1) /* a bit for each of the others */

typedef enum mw_output {
    MW_OUTPUT_POSITIONS,
    MW_OUTPUT_NORMALS,
    MW_OUTPUT_TANGENTS,
    MW_OUTPUT_UVS,
    MW_OUTPUT_COUNT
} mw_output;

typedef struct mw_skin_output {
    char *data; /* NULL: not wanted */
    size_t stride_bytes;
    bool packed;
} mw_skin_output;

typedef struct mw_skin_job {
    const mw_lod *lod;
    const mwf_info *info;
    const mw_matrix *palette;
    const mw_dual_quaternion *duals; /* or NULL */
    const mw_matrix *dual_root;      /* applied after blending `duals`; or NULL */
    const float *morph_weights;      /* NULL while all are zero */
    mw_skin_output outputs[MW_OUTPUT_COUNT];
    uint32_t origin_block; /* the block that goes at the start of each output */
    mw_layout layout;
    bool streaming;
    bool unit_normals;
    bool exact_normals;
    mw_packing packing;
} mw_skin_job;

static inline float mw_shape_weight(const mwf_shape *shape, float morph_weight) {
    float first = shape->lines[0].slope * (morph_weight - shape->lines[0].zero);
    float second = shape->lines[1].slope * (morph_weight - shape->lines[1].zero);
    float weight = second < first ? second : first;
    float lowest = shape->lines[second < first].floor;
    return weight > lowest ? weight : lowest;
}

void mw_skin_blocks_scalar(const mw_skin_job *job, uint32_t first, uint32_t end);
void mw_skin_blocks_sse2(const mw_skin_job *job, uint32_t first, uint32_t end);
void mw_skin_blocks_avx2(const mw_skin_job *job, uint32_t first, uint32_t end);
void mw_skin_blocks_avx512(const mw_skin_job *job, uint32_t first, uint32_t end);
void mw_skin_blocks_neon(const mw_skin_job *job, uint32_t first, uint32_t end);

#endif
