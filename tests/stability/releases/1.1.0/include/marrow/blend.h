/* Mixing poses. Each function sets a pose's local stage, morph weights included. Nothing here
 * allocates, locks or keeps state, and a call that fails changes nothing.
 *
 * Translations, scales and morph weights mix in straight lines. Rotations are summed the short way
 * round and normalised. All the poses of one call belong to one asset, or it is MW_ERROR_MISMATCH.
 * A `scratch` pose is overwritten, and must not be `pose`. */
#ifndef MARROW_BLEND_H
#define MARROW_BLEND_H

#include <marrow/pose.h>

#define MW_MAX_ADDITIVE_WEIGHT 1000.0f

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Blends. Weights are finite, not negative and not all zero; only their ratios matter. ---- */

/* `pose` may be among the sources. */
MW_API mw_status mw_pose_blend(mw_pose *pose, const mw_pose *const *sources, const float *weights,
                               uint32_t count, mw_error *error);

typedef struct mw_clip_moment {
    uint32_t clip;
    float weight;
    double time_seconds; /* clamped to the clip */
} mw_clip_moment;

/* Blends any number of clips, each at its own time. One of weight zero costs nothing. */
MW_API mw_status mw_pose_blend_clips(mw_pose *pose, const mw_clip_moment *moments, uint32_t count,
                                     mw_pose *scratch, mw_error *error);

typedef struct mw_clip_weight {
    uint32_t clip;
    float weight;
} mw_clip_weight;

/* Blends clips in step: each is `phase` of the way through, which is clamped to [0, 1]. */
MW_API mw_status mw_pose_blend_in_phase(mw_pose *pose, const mw_clip_weight *clips, uint32_t count,
                                        double phase, mw_pose *scratch, mw_error *error);

/* How long such a blend takes from phase 0 to 1: the weighted mean of the clips' durations. */
MW_API mw_status mw_blend_get_duration(const mw_asset *asset, const mw_clip_weight *clips,
                                       uint32_t count, double *duration_seconds, mw_error *error);

/* ---- Layers. A NULL mask covers every joint and morph. ---- */

/* How much of a layer reaches each joint and morph, from 0 to 1. The counts are the asset's. */
typedef struct mw_mask {
    const float *joint_weights;
    const float *morph_weights; /* NULL: no morph is touched */
    uint32_t joint_count;
    uint32_t morph_count;
} mw_mask;

/* One of the asset's baked masks. */
MW_API mw_status mw_mask_from_asset(const mw_asset *asset, uint32_t index, mw_mask *mask,
                                    mw_error *error);

/* For a mask of your own: gives `weight` to a joint and all below it. `joint_weights` has one for
 * each of the asset's joints. Start from zeroes, and go from the trunk outwards. */
MW_API mw_status mw_mask_set_branch(const mw_asset *asset, float *joint_weights, uint32_t count,
                                    uint32_t joint, float weight, mw_error *error);

/* Moves `pose` towards `source` by `weight`, from 0 to 1. Without a mask, this is a cross-fade. */
MW_API mw_status mw_pose_layer(mw_pose *pose, const mw_pose *source, float weight,
                               const mw_mask *mask, mw_error *error);

/* Adds what takes `reference` to `source`: translations and morph weights add, scales multiply, and
 * each joint turns further about its own axes. A scale of zero in `reference` adds nothing.
 * `weight` may exaggerate or be negative, up to MW_MAX_ADDITIVE_WEIGHT either way. */
MW_API mw_status mw_pose_add(mw_pose *pose, const mw_pose *source, const mw_pose *reference,
                             float weight, const mw_mask *mask, mw_error *error);

/* The same for a clip with MW_CLIP_ADDITIVE, against the reference that it was baked with. */
MW_API mw_status mw_pose_add_clip(mw_pose *pose, const mw_clip_moment *moment, const mw_mask *mask,
                                  mw_pose *scratch, mw_error *error);

/* As mw_pose_layer and mw_pose_add, but it is each joint's rotation in model space that moves by
 * its weight. So a chest at weight 1 faces where the source's does, whatever the hips below it do,
 * and a joint at weight 0 keeps its facing. Translations, scales and morphs mix as they do there.
 */
MW_API mw_status mw_pose_layer_in_model_space(mw_pose *pose, const mw_pose *source, float weight,
                                              const mw_mask *mask, mw_error *error);
MW_API mw_status mw_pose_add_in_model_space(mw_pose *pose, const mw_pose *source,
                                            const mw_pose *reference, float weight,
                                            const mw_mask *mask, mw_error *error);

#ifdef __cplusplus
}
#endif

#endif
