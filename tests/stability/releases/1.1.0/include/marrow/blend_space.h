/* Blend spaces: clips that the baker has laid out along a line or over a plane, such as an idle, a
 * walk and a jog by their velocities. A position chooses up to three of them, and their weights.
 *
 * Gaits keep in step by their footfalls, and the legs bend so that a planted foot stays where it
 * is. A clip that goes nowhere, such as an idle, plays at its own pace and slows no other.
 *
 * Nothing here allocates or locks, and a call that fails changes nothing. */
#ifndef MARROW_BLEND_SPACE_H
#define MARROW_BLEND_SPACE_H

#include <marrow/animator.h>

/* The most clips that have a weight at one position. */
#define MW_BLEND_SPACE_CLIPS 3u

#ifdef __cplusplus
extern "C" {
#endif

/* ---- What was baked. A linked asset has its library's spaces after its own. ---- */

enum {
    /* A position is a velocity in model space, in units a second. In two dimensions it is x and the
     * other level axis. In one it is a speed, negative against the first clip that moves. */
    MW_BLEND_SPACE_BY_VELOCITY = 1
};

typedef struct mw_blend_space_info {
    uint32_t struct_size;
    uint32_t flags; /* MW_BLEND_SPACE_ */
    const char *name;
    uint32_t dimension_count; /* 1 or 2 */
    uint32_t point_count;
    uint32_t foot_count; /* 0 if none were found; gaits then keep in step by their lengths */
    uint32_t reserved;
} mw_blend_space_info;

/* One clip's place in a space. */
typedef struct mw_blend_point {
    uint32_t struct_size;
    uint32_t clip;
    float position[2];
    mw_motion velocity;   /* each second, by its root motion or else by its feet */
    uint32_t cycle_count; /* of its gait, in one loop; 0 if it stays out of step */
    uint32_t reserved;
} mw_blend_point;

MW_API uint32_t mw_asset_count_blend_spaces(const mw_asset *asset);

/* The first with exactly that name, or MW_NONE. */
MW_API uint32_t mw_asset_find_blend_space(const mw_asset *asset, const char *name);

/* Set each result's `struct_size` first. */
MW_API mw_status mw_asset_read_blend_space(const mw_asset *asset, uint32_t index,
                                           mw_blend_space_info *info, mw_error *error);
MW_API mw_status mw_asset_read_blend_point(const mw_asset *asset, uint32_t index, uint32_t point,
                                           mw_blend_point *result, mw_error *error);

/* ---- Playing one ---- */

/* All that there is to a space's playback. Set `index`, zero the rest, and change `position` as
 * often as you like. The pose follows it at once, so move it smoothly. */
typedef struct mw_blend_space {
    uint32_t index; /* among the asset's blend spaces */
    uint32_t reserved;
    float position[2]; /* outside the space, its nearest point; in one dimension, the second is 0 */
    double cycles;     /* of the gait. Foot 0 lands on each whole number. */
    double seconds;    /* the time of the clips that stay out of step */
} mw_blend_space;

/* Moves on by `seconds`, which may be negative, and otherwise acts as mw_animator_advance does.
 * The motion is the mean of the clips' velocities, even of those that are animated in place. */
MW_API mw_status mw_blend_space_advance(const mw_asset *asset, mw_blend_space *space,
                                        double seconds, mw_event_function *on_event, void *context,
                                        mw_motion *root_delta, mw_error *error);

/* Sets the local stage. `scratch` is another pose of the same asset, which is overwritten. */
MW_API mw_status mw_pose_sample_blend_space(mw_pose *pose, const mw_blend_space *space,
                                            mw_pose *scratch, mw_error *error);

/* The clips that have a weight, each at its time. The weights sum to 1. */
MW_API mw_status mw_blend_space_get_moments(const mw_asset *asset, const mw_blend_space *space,
                                            mw_clip_moment moments[MW_BLEND_SPACE_CLIPS],
                                            uint32_t *count, mw_error *error);

typedef struct mw_foot_state {
    uint32_t struct_size;
    uint32_t ankle_joint; /* MW_NONE if a library's character lacks it */
    uint32_t knee_joint;  /* these two are MW_NONE if no leg was found */
    uint32_t hip_joint;
    uint32_t is_planted; /* always, where no gait has a weight */
    float progress;      /* through its stance or its swing, from 0 to 1 */
} mw_foot_state;

/* Set `state->struct_size` first. */
MW_API mw_status mw_blend_space_read_foot(const mw_asset *asset, const mw_blend_space *space,
                                          uint32_t foot, mw_foot_state *state, mw_error *error);

/* ---- On an animator ---- */

/* Plays a space in place of `options->clip`. It acts as a looping clip of one cycle, so it fades,
 * pauses and matches the phase of another space. Only layer 0 places its feet. */
MW_API mw_status mw_animator_play_blend_space(mw_animator *animator, const mw_play_options *options,
                                              uint32_t index, const float position[2],
                                              mw_error *error);

/* These two are MW_ERROR_STATE unless the layer's latest play is a blend space. */
MW_API mw_status mw_animator_set_blend_position(mw_animator *animator, uint32_t layer,
                                                const float position[2], mw_error *error);
MW_API mw_status mw_animator_get_blend_space(const mw_animator *animator, uint32_t layer,
                                             mw_blend_space *space, mw_error *error);

#ifdef __cplusplus
}
#endif

#endif
