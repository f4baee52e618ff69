/* One pose over another: masked and additive layers. */
#include "runtime/base/error.h"
#include "runtime/pose/mix.h"

#include <inttypes.h>
#include <math.h>

mw_status mw_mask_from_asset(const mw_asset *asset, uint32_t index, mw_mask *mask,
                             mw_error *error) {
    if (!asset || !mask)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the asset or the result is NULL");
    if (index >= asset->info.mask_count)
        return mw_fail(error, MW_ERROR_ARGUMENT, "no mask %" PRIu32 ": the asset has %" PRIu32,
                       index, asset->info.mask_count);
    *mask = (mw_mask){asset->masks[index].joint_weights, asset->masks[index].morph_weights,
                      asset->info.joint_count, asset->info.morph_count};
    return MW_OK;
}

mw_status mw_mask_set_branch(const mw_asset *asset, float *joint_weights, uint32_t count,
                             uint32_t joint, float weight, mw_error *error) {
    if (!asset || !joint_weights)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the asset or the list of weights is NULL");
    if (count != asset->info.joint_count)
        return mw_fail(error, MW_ERROR_MISMATCH,
                       "the mask has %" PRIu32 " joint weights, but the asset needs %" PRIu32,
                       count, asset->info.joint_count);
    if (joint >= count)
        return mw_fail(error, MW_ERROR_ARGUMENT, "no joint %" PRIu32 ": the asset has %" PRIu32,
                       joint, count);
    mw_status status = mw_check_share(weight, error);
    bool is_below[MWF_MAX_JOINTS];
    for (uint32_t i = joint; status == MW_OK && i < count; i++) {
        uint32_t parent = asset->joints[i].parent;
        is_below[i] = i == joint || (parent >= joint && parent < i && is_below[parent]);
        if (is_below[i])
            joint_weights[i] = weight;
    }
    return status;
}

static mw_status check_mask_weights(const float *weights, uint32_t count, uint32_t expected_count,
                                    const char *kind, mw_error *error) {
    if (count != expected_count)
        return mw_fail(error, MW_ERROR_MISMATCH,
                       "the mask has %" PRIu32 " %s weights, but the asset needs %" PRIu32, count,
                       kind, expected_count);
    for (uint32_t i = 0; i < count; i++)
        if (!(weights[i] >= 0 && weights[i] <= 1))
            return mw_fail(error, MW_ERROR_ARGUMENT,
                           "the mask gives %s %" PRIu32 " a weight of %g; it must be from 0 to 1",
                           kind, i, weights[i]);
    return MW_OK;
}

mw_status mw_check_mask(const mw_asset *asset, const mw_mask *mask, mw_error *error) {
    if (!mask)
        return MW_OK;
    if (!mask->joint_weights)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the mask's joint weights are NULL");
    mw_status status = check_mask_weights(mask->joint_weights, mask->joint_count,
                                          asset->info.joint_count, "joint", error);
    if (status != MW_OK || !mask->morph_weights)
        return status;
    return check_mask_weights(mask->morph_weights, mask->morph_count, asset->info.morph_count,
                              "morph", error);
}

static mw_status check_addition(const mw_pose *pose, float weight, const mw_mask *mask,
                                mw_error *error) {
    if (!(fabsf(weight) <= MW_MAX_ADDITIVE_WEIGHT))
        return mw_fail(error, MW_ERROR_ARGUMENT, "the weight is %g; it must be within %g of 0",
                       weight, MW_MAX_ADDITIVE_WEIGHT);
    return mw_check_mask(pose->asset, mask, error);
}

void mw_pose_apply_layer(mw_pose *pose, const float *source, const float *reference, float weight,
                         const mw_mask *mask) {
    const mw_asset *asset = pose->asset;
    mw_layer_job job = {.source = source,
                        .reference = reference,
                        .joint_mask = mask ? mask->joint_weights : NULL,
                        .morph_mask = mask ? mask->morph_weights : NULL,
                        .weight = weight,
                        .joint_count = asset->info.joint_count,
                        .morph_count = mask && !mask->morph_weights ? 0 : asset->info.morph_count};
    if (reference)
        asset->kernels->pose->add(&job, pose->slots);
    else
        asset->kernels->pose->layer(&job, pose->slots);
    pose->stage = MW_STAGE_LOCAL;
}

static mw_status lay_over(mw_layer_function *apply, mw_pose *pose, const mw_pose *source,
                          float weight, const mw_mask *mask, mw_error *error) {
    mw_status status = mw_check_partner(pose, source, error);
    if (status == MW_OK)
        status = mw_check_share(weight, error);
    if (status == MW_OK)
        status = mw_check_mask(pose->asset, mask, error);
    if (status == MW_OK)
        apply(pose, source->slots, NULL, weight, mask);
    return status;
}

static mw_status add(mw_layer_function *apply, mw_pose *pose, const mw_pose *source,
                     const mw_pose *reference, float weight, const mw_mask *mask, mw_error *error) {
    mw_status status = mw_check_partner(pose, source, error);
    if (status == MW_OK)
        status = mw_check_partner(pose, reference, error);
    if (status == MW_OK)
        status = check_addition(pose, weight, mask, error);
    if (status == MW_OK)
        apply(pose, source->slots, reference->slots, weight, mask);
    return status;
}

mw_status mw_pose_layer(mw_pose *pose, const mw_pose *source, float weight, const mw_mask *mask,
                        mw_error *error) {
    return lay_over(mw_pose_apply_layer, pose, source, weight, mask, error);
}

mw_status mw_pose_layer_in_model_space(mw_pose *pose, const mw_pose *source, float weight,
                                       const mw_mask *mask, mw_error *error) {
    return lay_over(mw_pose_apply_model_layer, pose, source, weight, mask, error);
}

mw_status mw_pose_add(mw_pose *pose, const mw_pose *source, const mw_pose *reference, float weight,
                      const mw_mask *mask, mw_error *error) {
    return add(mw_pose_apply_layer, pose, source, reference, weight, mask, error);
}

mw_status mw_pose_add_in_model_space(mw_pose *pose, const mw_pose *source, const mw_pose *reference,
                                     float weight, const mw_mask *mask, mw_error *error) {
    return add(mw_pose_apply_model_layer, pose, source, reference, weight, mask, error);
}

mw_status mw_pose_add_clip(mw_pose *pose, const mw_clip_moment *moment, const mw_mask *mask,
                           mw_pose *scratch, mw_error *error) {
    if (!moment)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the clip's moment is NULL");
    mw_status status = mw_check_scratch(pose, scratch, error);
    if (status == MW_OK)
        status = mw_check_moment(pose->asset, moment, error);
    if (status == MW_OK)
        status = check_addition(pose, moment->weight, mask, error);
    if (status != MW_OK)
        return status;
    const mw_clip *clip = &pose->asset->clips[moment->clip];
    if (!clip->reference_pose)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "clip \"%s\" is not additive; bake it as one, or use mw_pose_add",
                       clip->info.name);
    mw_clip_sample(pose->asset, clip, moment->time_seconds, scratch->slots);
    scratch->stage = MW_STAGE_LOCAL;
    mw_pose_apply_layer(pose, scratch->slots, clip->reference_pose, moment->weight, mask);
    return MW_OK;
}
