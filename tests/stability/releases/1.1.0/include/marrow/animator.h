/* Playback state for one character: what it plays, and where it has got to.
 *
 * An animator lives in the caller's memory and needs no clean-up. Nothing here allocates or locks.
 * Advancing is cheap and evaluating is separate, so time can move on every frame while a pose is
 * made only when someone will see it. A call that fails changes nothing.
 *
 * Layer 0 poses the whole character and gives the root motion. Each further layer goes over those
 * below it, through its mask. There a clip with MW_CLIP_ADDITIVE adds, and any other replaces. */
#ifndef MARROW_ANIMATOR_H
#define MARROW_ANIMATOR_H

#include <marrow/blend.h>
#include <marrow/motion.h>

#define MW_ANIMATOR_LAYERS 4u
/* A blend may list any number of clips, of which this many may have a weight at one time. */
#define MW_ANIMATOR_BLEND_CLIPS 6u
/* The clips or blends that can be fading out at once, on all layers together. */
#define MW_ANIMATOR_FADES 8u

#ifdef __cplusplus
extern "C" {
#endif

/* A tenth of it is room for later releases. It is an odd number of cache lines, so that an array of
 * them spreads over the whole cache. */
typedef struct mw_animator {
    union {
        unsigned char bytes[1984];
        double alignment;
        void *pointer_alignment;
    } opaque;
} mw_animator;

enum {
    /* Starts with a speed of zero. */
    MW_PLAY_PAUSED = 1,
    /* Starts at the phase of what the layer is playing, if anything, not at `time_seconds`. */
    MW_PLAY_MATCH_PHASE = 2
};

typedef struct mw_play_options {
    uint32_t struct_size;
    uint32_t clip;
    double time_seconds; /* where in the clip to start */
    float speed;         /* 0: 1; negative plays backwards */
    uint32_t wrap;       /* mw_wrap */
    float fade_seconds;  /* how long it takes to replace what the layer shows; 0: at once */
    uint32_t layer;      /* below MW_ANIMATOR_LAYERS */
    uint32_t flags;      /* MW_PLAY_ */
    uint32_t reserved;   /* 0 */
} mw_play_options;

/* Starts in the rest pose, playing nothing. `asset` must outlive the animator's use. */
MW_API mw_status mw_animator_init(mw_animator *animator, const mw_asset *asset, mw_error *error);

/* Does what assignment does, but copies only the part in use. NULL is ignored. */
MW_API void mw_animator_copy(mw_animator *animator, const mw_animator *source);

/* NULL if `animator` is NULL or zeroed. */
MW_API const mw_asset *mw_animator_get_asset(const mw_animator *animator);

/* ---- Steering ---- */

/* Plays a clip in place of whatever its layer was playing. NULL options loop clip 0 from its start.
 *
 * What fades out keeps playing, and fades may be interrupted any number of times without a pop.
 * While MW_ANIMATOR_FADES are under way, a new one hurries the faintest out and waits for it. */
MW_API mw_status mw_animator_play(mw_animator *animator, const mw_play_options *options,
                                  mw_error *error);

/* Plays clips in step, as mw_pose_blend_in_phase does, in place of `options->clip`. The blend acts
 * as one clip, whose duration is mw_blend_get_duration. */
MW_API mw_status mw_animator_play_blend(mw_animator *animator, const mw_play_options *options,
                                        const mw_clip_weight *clips, uint32_t count,
                                        mw_error *error);

/* Fades a layer out: to the layers below, or for layer 0 to the rest pose. */
MW_API mw_status mw_animator_stop(mw_animator *animator, uint32_t layer, float fade_seconds,
                                  mw_error *error);

/* Sets the baked mask, or MW_NONE, and the weight, from 0 to 1, of a layer above 0. They apply at
 * once and outlast its plays. At first there is no mask and the weight is 1. */
MW_API mw_status mw_animator_set_layer(mw_animator *animator, uint32_t layer, uint32_t mask,
                                       float weight, mw_error *error);

/* The same with any mask, or NULL. The animator and its copies point to the mask's weights, so keep
 * those alive, and change them only while no other thread is evaluating one. */
MW_API mw_status mw_animator_set_layer_mask(mw_animator *animator, uint32_t layer,
                                            const mw_mask *mask, float weight, mw_error *error);

typedef enum mw_layer_space {
    MW_LAYER_LOCAL = 0, /* as at first */
    MW_LAYER_MODEL = 1  /* as mw_pose_layer_in_model_space and mw_pose_add_in_model_space */
} mw_layer_space;

/* Chooses where a layer above 0 mixes its rotations. This too outlasts its plays. */
MW_API mw_status mw_animator_set_layer_space(mw_animator *animator, uint32_t layer,
                                             mw_layer_space space, mw_error *error);

/* These three change the layer's latest play at once. MW_ERROR_STATE if it is stopped. */

/* Changes the weights, or the clips too, and keeps the phase. Call it on every frame to take a walk
 * into a jog. A single clip is a blend of one. */
MW_API mw_status mw_animator_set_blend(mw_animator *animator, uint32_t layer,
                                       const mw_clip_weight *clips, uint32_t count,
                                       mw_error *error);

/* Zero pauses, and a negative speed plays backwards. Fades run on regardless. */
MW_API mw_status mw_animator_set_speed(mw_animator *animator, uint32_t layer, float speed,
                                       mw_error *error);

/* Jumps, as if the play began there: the stretch in between gives no events and no motion. */
MW_API mw_status mw_animator_set_time(mw_animator *animator, uint32_t layer, double time_seconds,
                                      mw_error *error);

/* A layer's latest play. */
typedef struct mw_layer_state {
    uint32_t struct_size;
    uint32_t clip; /* the heaviest of a blend; MW_NONE if the layer is stopped */
    double time_seconds;
    double duration_seconds;
    float speed;
    float share;          /* how far it has faded in, from 0 to 1 */
    uint32_t is_finished; /* it clamps, and has reached the end that it plays towards */
    uint32_t reserved;
} mw_layer_state;

/* Set `state->struct_size` first. */
MW_API mw_status mw_animator_read_layer(const mw_animator *animator, uint32_t layer,
                                        mw_layer_state *state, mw_error *error);

/* ---- Running ---- */

/* Moves playback on by `seconds`, which is finite and not negative. `on_event` and `root_delta`
 * may be NULL.
 *
 * Every clip that shows delivers its events, as mw_step_deliver_events does, those of a blend or a
 * fade included: tell them apart by their flags. They come in order of time, and at one time the
 * older play's come first. `on_event` runs once the whole step is made, so it may steer the
 * animator. */
MW_API mw_status mw_animator_advance(mw_animator *animator, double seconds,
                                     mw_event_function *on_event, void *context,
                                     mw_motion *root_delta, mw_error *error);

/* Sets the local stage of `pose` as it will be after advancing by `ahead_seconds`. `scratch` is two
 * more poses of the same asset, which may be overwritten. */
MW_API mw_status mw_animator_evaluate(const mw_animator *animator, double ahead_seconds,
                                      mw_pose *pose, mw_pose *const scratch[2], mw_error *error);

/* Whether mw_animator_evaluate would give exactly what mw_pose_sample gives for some clip and time,
 * and if so, which. Either result may be NULL. False for a bad argument. */
MW_API bool mw_animator_get_single_clip(const mw_animator *animator, double ahead_seconds,
                                        uint32_t *clip, double *time_seconds);

/* As mw_clip_list_active_events, for every clip that shows. */
MW_API mw_status mw_animator_list_active_events(const mw_animator *animator,
                                                mw_event_function *on_event, void *context,
                                                mw_error *error);

/* The value of a curve, through every blend, fade, layer and transition, as a morph's weight would
 * be. A clip that lacks it has it at zero, but on a layer with a mask leaves it as it is below. */
MW_API mw_status mw_animator_get_curve(const mw_animator *animator, const char *name, float *value,
                                       mw_error *error);

/* ---- Carrying on elsewhere ---- */

/* Carries playback over to another asset, such as the same character baked again, matching clips,
 * blend spaces and masks by name. The old asset must still be open. MW_ERROR_MISMATCH if one in use
 * is missing. Another skeleton ends a transition, and is MW_ERROR_MISMATCH for a mask of your own.
 */
MW_API mw_status mw_animator_set_asset(mw_animator *animator, const mw_asset *asset,
                                       mw_error *error);

/* The first name of mw_animator_set_asset. It adapts no motion to another skeleton. */
MW_API mw_status mw_animator_retarget(mw_animator *animator, const mw_asset *asset,
                                      mw_error *error);

/* Writes the whole of playback as bytes that hold no pointer, and mean the same on every machine
 * and to later releases. One clip takes under 32. With NULL `bytes`, this only gives the size.
 * `*size_bytes` is also set if `capacity_bytes` is too few, which is MW_ERROR_LIMIT. */
MW_API mw_status mw_animator_save(const mw_animator *animator, void *bytes, size_t capacity_bytes,
                                  size_t *size_bytes, mw_error *error);

/* What the saved animator pointed to, if anything. */
typedef struct mw_load_options {
    uint32_t struct_size;
    uint32_t mask_count;
    const mw_mask *masks; /* those of your own, in any order; each is known by its weights */
    struct mw_transition *transition; /* overwritten, if one was under way */
} mw_load_options;

/* Sets `animator` up to carry on to the bit as the saved one would. Names are matched as by
 * mw_animator_set_asset. Any bytes are safe: damage is MW_ERROR_NOT_MARROW, MW_ERROR_TRUNCATED or
 * MW_ERROR_CORRUPT, and what `asset` or `options` lack is MW_ERROR_MISMATCH. `options` may be NULL.
 */
MW_API mw_status mw_animator_load(mw_animator *animator, const mw_asset *asset, const void *bytes,
                                  size_t size_bytes, const mw_load_options *options,
                                  mw_error *error);

#ifdef __cplusplus
}
#endif

#endif
