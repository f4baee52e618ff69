/* A pose: its three stages, and sampling a clip into the first. */
#ifndef MW_POSE_POSE_H
#define MW_POSE_POSE_H

#include "runtime/asset/asset.h"

#include <marrow/pose.h>

typedef enum mw_pose_stage {
    MW_STAGE_LOCAL,
    MW_STAGE_MODEL,
    MW_STAGE_PALETTE
} mw_pose_stage;

struct mw_pose {
    const mw_asset *asset;
    mw_pose_stage stage; /* the last that is up to date */
    uint32_t lod;        /* of the model stage */
    /* As the file lays a pose out. Room for sampling follows: see mw_sample_room. */
    float *slots;
    mw_matrix *model; /* model[-1] is the root matrix */
    mw_matrix *palette;
    mw_dual_quaternion *duals; /* NULL unless the asset uses them */
    /* The same with the root matrix taken out, which is how the kernels blend them: an uneven root
     * would skew the blend. NULL if there is no root to take out, or it flattens space. */
    const mw_dual_quaternion *rootless_duals;
};

/* MW_OK if `pose` is not NULL and that stage is up to date. */
mw_status mw_pose_require(const mw_pose *pose, mw_pose_stage stage, mw_error *error);

/* Where a time falls: `*fraction` of the way through the frame interval that it returns. The
 * fraction is 1 only at the clip's end. */
uint32_t mw_clip_locate(const mwf_clip *clip, double time_seconds, float *fraction);

/* Fills `slots`, which has mw_sample_room floats, with a clip's pose. The time is not NaN. */
void mw_clip_sample(const mw_asset *asset, const mw_clip *clip, double time_seconds, float *slots);

/* Takes the first `count` palette matrices apart. `duals` has room for twice the palette. */
void mw_pose_compute_duals(mw_pose *pose, uint32_t count);

#endif
