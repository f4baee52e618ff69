/* A pose's memory, and reading and writing its local stage. */
#include "runtime/pose/pose.h"

#include "runtime/base/error.h"
#include "runtime/base/memory.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

typedef struct pose_offsets {
    size_t slots, model, palette, duals, end;
} pose_offsets;

static pose_offsets lay_out(const mw_asset *asset) {
    size_t model_count = mwf_block_count(asset->info.joint_count) * MWF_LANES;
    size_t palette_count = asset->info.palette_count;
    bool has_duals = asset->info.flags & MW_ASSET_HAS_DUAL_QUATERNIONS;
    pose_offsets at = {.slots = mw_align_size(sizeof(mw_pose))};
    at.model = at.slots +
               mw_align_size(mw_sample_room(asset->pose_slots) * sizeof(float) + sizeof(mw_matrix));
    at.palette = at.model + mw_align_size(model_count * sizeof(mw_matrix));
    at.duals = at.palette + mw_align_size(palette_count * sizeof(mw_matrix));
    at.end = at.duals + (has_duals ? 2 * palette_count * sizeof(mw_dual_quaternion) : 0);
    return at;
}

size_t mw_pose_size_bytes(const mw_asset *asset) {
    return asset ? lay_out(asset).end + MW_ALIGNMENT - 1 : 0;
}

mw_status mw_pose_init(const mw_asset *asset, void *memory, size_t size_bytes, mw_pose **pose,
                       mw_error *error) {
    if (pose)
        *pose = NULL;
    if (!asset || !memory || !pose)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the asset, the memory or the result is NULL");
    if (size_bytes < mw_pose_size_bytes(asset))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "a pose of this asset needs %zu bytes, not %zu; ask mw_pose_size_bytes",
                       mw_pose_size_bytes(asset), size_bytes);
    char *start = (char *)memory + (0 - (uintptr_t)memory) % MW_ALIGNMENT;
    pose_offsets at = lay_out(asset);
    *pose = (mw_pose *)start;
    **pose = (mw_pose){
        .asset = asset,
        .slots = (float *)(start + at.slots),
        .model = (mw_matrix *)(start + at.model),
        .palette = (mw_matrix *)(start + at.palette),
        .duals = at.end > at.duals ? (mw_dual_quaternion *)(start + at.duals) : NULL,
    };
    return mw_pose_set_rest(*pose, error);
}

mw_status mw_pose_require(const mw_pose *pose, mw_pose_stage stage, mw_error *error) {
    if (!pose)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the pose is NULL");
    if (pose->stage < stage)
        return mw_fail(error, MW_ERROR_STATE, "the pose has changed; call %s first",
                       stage == MW_STAGE_MODEL ? "mw_pose_compute_model" : "mw_pose_compute");
    return MW_OK;
}

static void set_slots(mw_pose *pose, const float *slots) {
    memmove(pose->slots, slots, pose->asset->pose_slots * sizeof *slots);
    pose->stage = MW_STAGE_LOCAL;
}

mw_status mw_pose_set_rest(mw_pose *pose, mw_error *error) {
    if (!pose)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the pose is NULL");
    set_slots(pose, pose->asset->rest_pose);
    return MW_OK;
}

mw_status mw_pose_copy(mw_pose *pose, const mw_pose *source, mw_error *error) {
    if (!pose || !source)
        return mw_fail(error, MW_ERROR_ARGUMENT, "a pose is NULL");
    if (pose->asset != source->asset)
        return mw_fail(error, MW_ERROR_MISMATCH, "the two poses belong to different assets");
    set_slots(pose, source->slots);
    return MW_OK;
}

static mw_status check_joint(const mw_pose *pose, uint32_t joint, const mw_transform *transform,
                             mw_error *error) {
    if (!pose || !transform)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the pose or the transform is NULL");
    if (joint >= pose->asset->info.joint_count)
        return mw_fail(error, MW_ERROR_ARGUMENT, "no joint %" PRIu32 ": the asset has %" PRIu32,
                       joint, pose->asset->info.joint_count);
    return MW_OK;
}

_Static_assert(sizeof(mw_transform) == MWF_JOINT_ROWS * sizeof(float), "a float for each row");

mw_status mw_pose_get_local(const mw_pose *pose, uint32_t joint, mw_transform *transform,
                            mw_error *error) {
    mw_status status = check_joint(pose, joint, transform, error);
    if (status != MW_OK)
        return status;
    float rows[MWF_JOINT_ROWS];
    for (uint32_t row = 0; row < MWF_JOINT_ROWS; row++)
        rows[row] = pose->slots[mwf_joint_slot(joint, row)];
    memcpy(transform, rows, sizeof rows);
    return MW_OK;
}

mw_status mw_pose_set_local(mw_pose *pose, uint32_t joint, const mw_transform *transform,
                            mw_error *error) {
    mw_status status = check_joint(pose, joint, transform, error);
    if (status != MW_OK)
        return status;
    float rows[MWF_JOINT_ROWS];
    memcpy(rows, transform, sizeof rows);
    const float *q = transform->rotation;
    float length = sqrtf(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    for (uint32_t row = 0; row < MWF_JOINT_ROWS; row++) {
        if (row >= MWF_ROTATION && row < MWF_SCALE)
            rows[row] /= length;
        if (!isfinite(rows[row]) || !isfinite(length))
            return mw_fail(error, MW_ERROR_ARGUMENT,
                           "the transform for joint %" PRIu32 " is not finite or has no rotation",
                           joint);
    }
    for (uint32_t row = 0; row < MWF_JOINT_ROWS; row++)
        pose->slots[mwf_joint_slot(joint, row)] = rows[row];
    pose->stage = MW_STAGE_LOCAL;
    return MW_OK;
}

const float *mw_pose_get_morph_weights(const mw_pose *pose) {
    return pose ? pose->slots + mwf_morph_slot(pose->asset->info.joint_count, 0) : NULL;
}

mw_status mw_pose_set_morph_weight(mw_pose *pose, uint32_t morph, float weight, mw_error *error) {
    if (!pose || !isfinite(weight))
        return mw_fail(error, MW_ERROR_ARGUMENT, "the pose is NULL or the weight is not finite");
    const mw_asset_info *info = &pose->asset->info;
    if (morph >= info->morph_count)
        return mw_fail(error, MW_ERROR_ARGUMENT, "no morph %" PRIu32 ": the asset has %" PRIu32,
                       morph, info->morph_count);
    pose->slots[mwf_morph_slot(info->joint_count, morph)] = weight;
    return MW_OK;
}
