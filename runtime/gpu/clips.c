/* Clips as evenly spaced palettes, and how far straight lines between those stray at the skin. */
#include "runtime/base/error.h"
#include "runtime/gpu/asset.h"
#include "runtime/skin/skin.h"

#include <inttypes.h>

#define SPARE_FRAMES 1e-3 /* so that rounding adds no frame to a clip that ends on one */
#define CHECKS_PER_FRAME 4
#define LAST_CHECK_FRAMES 2e-3 /* before a frame; any nearer, sampling would take it for that */
#define CHUNK_BLOCKS 32u

uint32_t mw_count_clip_intervals(const mw_asset *asset, uint32_t clip, float frames_per_second) {
    const mw_clip_info *info = &asset->clips[clip].info;
    double rate = frames_per_second > 0 ? frames_per_second : info->frames_per_second;
    double least = info->duration_seconds > 0 ? 1 : 0;
    return (uint32_t)fmin(fmax(ceil(info->duration_seconds * rate - SPARE_FRAMES), least),
                          MW_MOST_TEXELS);
}

mw_status mw_packed_find_slot(const mw_gpu_asset *gpu, uint32_t clip, uint32_t *index,
                              mw_error *error) {
    const mw_clip_info *info = mw_asset_get_clip(gpu->asset, clip);
    if (!info)
        return mw_fail(error, MW_ERROR_ARGUMENT, "no clip %" PRIu32 ": the asset has %" PRIu32,
                       clip, gpu->asset->info.clip_count);
    for (*index = 1; *index < ((const mw_packed_asset *)gpu)->slot_count; ++*index)
        if (mw_packed_get_slot(gpu, *index).clip == clip)
            return MW_OK;
    return mw_fail(error, MW_ERROR_MISMATCH,
                   "clip \"%s\" is not on the GPU; list it in mw_gpu_asset_options", info->name);
}

static mw_status run_edit(const mw_packed_asset *packed, mw_edit_stage stage, mw_pose *pose,
                          mw_error *error) {
    if (!packed->options.edit || packed->options.edit_stage != (uint32_t)stage)
        return MW_OK;
    mw_error found = {MW_OK, ""};
    packed->options.edit(&(mw_edit){
        .pose = pose, .asset = pose->asset, .input = packed->options.edit_input, .error = &found});
    if (found.status == MW_OK)
        return MW_OK;
    return mw_fail(error, found.status, "the edit failed: %.200s", found.message);
}

static mw_status strike_pose(const mw_packed_asset *packed, const mw_texel_slot *slot, double frame,
                             mw_pose *pose, mw_error *error) {
    const mw_clip_info *clip = mw_asset_get_clip(pose->asset, slot->clip);
    double part = slot->interval_count ? frame / slot->interval_count : 0;
    mw_status status = clip ? mw_pose_sample(pose, slot->clip, part * clip->duration_seconds, error)
                            : mw_pose_set_rest(pose, error);
    if (status == MW_OK)
        status = run_edit(packed, MW_EDIT_LOCAL, pose, error);
    if (status == MW_OK)
        status = mw_pose_compute_model(pose, 0, NULL, error);
    if (status == MW_OK)
        status = run_edit(packed, MW_EDIT_MODEL, pose, error);
    return status == MW_OK ? mw_pose_compute_palette(pose, error) : status;
}

mw_status mw_write_clip_texels(const mw_packed_asset *packed, const mw_texel_slot *slot,
                               mw_texel *texels, mw_error *error) {
    mw_pose *pose = packed->poses[0];
    size_t frame_texels = mw_count_pose_texels(pose->asset, 0);
    for (uint32_t frame = 0; frame <= slot->interval_count; frame++) {
        mw_status status = strike_pose(packed, slot, frame, pose, error);
        if (status != MW_OK)
            return status;
        mw_write_pose_texels(pose->asset, 0, mw_pose_get_morph_weights(pose),
                             mw_pose_get_palette(pose), mw_pose_get_dual_quaternions(pose),
                             texels + slot->first_frame + frame * frame_texels);
    }
    return MW_OK;
}

/* How far the last pose's vertices are from `share` of the way between the others', squared. */
static float measure_gap(mw_pose *const poses[MW_GPU_POSES], float share) {
    float positions[MW_GPU_POSES][CHUNK_BLOCKS * MWF_LANES][3];
    uint32_t block_count = poses[0]->asset->lods[0].block_count;
    float worst = 0;
    for (uint32_t first = 0; first < block_count; first += CHUNK_BLOCKS) {
        uint32_t count = block_count - first < CHUNK_BLOCKS ? block_count - first : CHUNK_BLOCKS;
        for (int i = 0; i < MW_GPU_POSES; i++)
            mw_skin_positions(poses[i], first, first + count, positions[i]);
        for (uint32_t vertex = 0; vertex < count * MWF_LANES; vertex++) {
            float squared = 0;
            for (int axis = 0; axis < 3; axis++) {
                float from = positions[0][vertex][axis];
                float gap =
                    from + share * (positions[1][vertex][axis] - from) - positions[2][vertex][axis];
                squared += gap * gap;
            }
            worst = fmaxf(worst, squared);
        }
    }
    return worst;
}

mw_status mw_gpu_asset_measure_clip(mw_gpu_asset *gpu, uint32_t clip, float *error_meters,
                                    mw_error *error) {
    if (!gpu || !error_meters)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the asset or the place for the result is NULL");
    uint32_t index = 0;
    mw_status status = mw_packed_find_slot(gpu, clip, &index, error);
    if (status != MW_OK)
        return status;
    const mw_packed_asset *packed = (const mw_packed_asset *)gpu;
    mw_texel_slot slot = mw_packed_get_slot(gpu, index);
    uint32_t own_count = mw_count_clip_intervals(gpu->asset, clip, 0);
    float worst = 0;
    for (uint32_t frame = 0; status == MW_OK && frame < slot.interval_count; frame++) {
        uint32_t checks = CHECKS_PER_FRAME * ((own_count - 1) / slot.interval_count + 1);
        /* A held key is furthest from the line just before it jumps. */
        double last_share = 1 - fmin(LAST_CHECK_FRAMES * slot.interval_count / own_count, 0.5);
        for (uint32_t i = 0; status == MW_OK && i < 2; i++)
            status = strike_pose(packed, &slot, frame + i, packed->poses[i], error);
        for (uint32_t i = 1; status == MW_OK && i <= checks; i++) {
            double share = i < checks ? (double)i / checks : last_share;
            status = strike_pose(packed, &slot, frame + share, packed->poses[2], error);
            if (status == MW_OK)
                worst = fmaxf(worst, measure_gap(packed->poses, (float)share));
        }
    }
    if (status == MW_OK)
        *error_meters = sqrtf(worst) * gpu->asset->info.meters_per_unit;
    return status;
}
