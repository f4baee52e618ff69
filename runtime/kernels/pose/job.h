/* What the pose kernels are told, and the table of them for each instruction set. */
#ifndef MW_KERNELS_POSE_JOB_H
#define MW_KERNELS_POSE_JOB_H

#include "format/format.h"

#include <float.h>
#include <marrow/base.h>

/* A moment in a segment: `fraction` of the way from `frame` to the next. */
typedef struct mw_sample_job {
    const mwf_segment *segment;
    const uint8_t *tracks;
    const uint8_t *keys;
    const float *base_pose;
    const uint16_t *slot_map; /* or NULL */
    uint32_t frame;           /* below the segment's interval count */
    float fraction;           /* 1 only on the segment's last frame */
    uint32_t joint_count;
    uint32_t slot_count;
    bool may_use_lines; /* as MWF_CLIP_LINES */
} mw_sample_job;

/* Sampling needs this many floats. After the pose's slots comes one where unwanted channels land,
 * and then, laid out alike, how much each slot changes from one frame to the next. */
static inline size_t mw_sample_room(uint32_t slot_count) {
    return 2 * ((size_t)slot_count + MWF_LANES);
}

/* One term of a blend: slots = keep * slots + weight * source. */
typedef struct mw_sum_job {
    const float *source;
    float keep;
    float weight;
    bool is_last; /* so rotations are normalised */
    uint32_t joint_count;
    uint32_t morph_count;
} mw_sum_job;

/* One pose over another. A NULL mask is all ones. */
typedef struct mw_layer_job {
    const float *source;
    const float *reference; /* only for `add` */
    const float *joint_mask;
    const float *morph_mask;
    float weight;
    uint32_t joint_count;
    uint32_t morph_count; /* 0 leaves the morphs alone */
} mw_layer_job;

/* Covers the rounding in skinning, which is relative to the coordinates' size. */
#define MW_SKIN_ROUNDING (16 * FLT_EPSILON)

/* A palette, and how far the morphs can move a vertex before it applies. */
typedef struct mw_bounds_job {
    const mw_matrix *palette;
    const mwf_binding *bindings;
    uint32_t count;
    float heaviest_morph; /* as in mw_morph_sizes */
    float total_radius;
} mw_bounds_job;

typedef struct mw_pose_kernels {
    /* Fills every slot of a pose. `slots` has mw_sample_room floats. */
    void (*sample)(const mw_sample_job *job, float *slots);
    /* `model[-1]` holds the root matrix. */
    void (*compute_model)(const float *slots, const mwf_joint *joints, uint32_t joint_count,
                          mw_matrix *model);
    void (*compute_palette)(const mw_matrix *model, const mwf_binding *bindings,
                            uint32_t binding_count, mw_matrix *palette);
    /* Widens `bounds` to hold each binding's box, where the palette puts it. */
    void (*bound)(const mw_bounds_job *job, mw_bounds *bounds);
    /* In these three, any input may be `slots` itself. */
    void (*accumulate)(const mw_sum_job *job, float *slots);
    void (*layer)(const mw_layer_job *job, float *slots);
    void (*add)(const mw_layer_job *job, float *slots);
} mw_pose_kernels;

extern const mw_pose_kernels mw_pose_scalar, mw_pose_sse2, mw_pose_avx2, mw_pose_neon;

#endif
