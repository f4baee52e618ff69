/* Setting many morph weights at once. */
#include "runtime/skin/preset.h"

#include "runtime/base/error.h"
#include "runtime/pose/pose.h"

#include <inttypes.h>
#include <math.h>

mw_status mw_check_preset(const mw_asset *asset, const mw_morph_weight *weights, uint32_t count,
                          mw_error *error) {
    if (count && !weights)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the preset's weights are NULL");
    for (uint32_t i = 0; i < count; i++) {
        if (weights[i].morph >= asset->info.morph_count)
            return mw_fail(error, MW_ERROR_ARGUMENT, "no morph %" PRIu32 ": the asset has %" PRIu32,
                           weights[i].morph, asset->info.morph_count);
        if (!isfinite(weights[i].weight))
            return mw_fail(error, MW_ERROR_ARGUMENT, "the weight of morph \"%.60s\" is not finite",
                           asset->morphs[weights[i].morph].name);
    }
    return MW_OK;
}

mw_status mw_pose_apply_preset(mw_pose *pose, const mw_morph_weight *weights, uint32_t count,
                               mw_error *error) {
    if (!pose)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the pose is NULL");
    mw_status status = mw_check_preset(pose->asset, weights, count, error);
    float *morphs = pose->slots + mwf_morph_slot(pose->asset->info.joint_count, 0);
    for (uint32_t i = 0; status == MW_OK && i < count; i++)
        morphs[weights[i].morph] = weights[i].weight;
    return status;
}
