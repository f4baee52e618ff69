/* What blends, layers and the animator share. Nothing here checks what it is not named for. */
#ifndef MW_POSE_MIX_H
#define MW_POSE_MIX_H

#include "runtime/pose/pose.h"

#include <marrow/blend.h>

/* Sums a known number of poses into `pose`. The first is put straight there, so a blend of one is
 * that pose to the bit. */
typedef struct mw_mixer {
    mw_pose *pose;
    mw_pose *scratch;
    double total_weight;
    uint32_t term_count;
    uint32_t done_count;
    float first_share;
} mw_mixer;

/* Call for each term, before adding any. A weight of zero is passed over, here and below. */
void mw_mixer_expect(mw_mixer *mixer, float weight);
void mw_mixer_add_slots(mw_mixer *mixer, const float *slots, float weight);
void mw_mixer_add_clip(mw_mixer *mixer, uint32_t clip, double time_seconds, float weight);

/* Lays `source` over the pose, or with a `reference` adds the difference. `mask` may be NULL. */
typedef void mw_layer_function(mw_pose *pose, const float *source, const float *reference,
                               float weight, const mw_mask *mask);
mw_layer_function mw_pose_apply_layer;
mw_layer_function mw_pose_apply_model_layer;

/* Each is MW_OK or says what is wrong. */
mw_status mw_check_clip(const mw_asset *asset, uint32_t clip, mw_error *error);
mw_status mw_check_moment(const mw_asset *asset, const mw_clip_moment *moment, mw_error *error);
mw_status mw_check_clip_weights(const mw_asset *asset, const mw_clip_weight *clips, uint32_t count,
                                mw_error *error);
/* `count` floats, `stride_bytes` apart, that can weigh a blend. */
mw_status mw_check_weights(const float *first, size_t stride_bytes, uint32_t count,
                           mw_error *error);
mw_status mw_check_mask(const mw_asset *asset, const mw_mask *mask, mw_error *error);
mw_status mw_check_share(float weight, mw_error *error);
mw_status mw_check_partner(const mw_pose *pose, const mw_pose *other, mw_error *error);
mw_status mw_check_scratch(const mw_pose *pose, const mw_pose *scratch, mw_error *error);

/* The weighted mean of checked clips' durations. */
double mw_mean_duration(const mw_asset *asset, const mw_clip_weight *clips, uint32_t count);

#endif
