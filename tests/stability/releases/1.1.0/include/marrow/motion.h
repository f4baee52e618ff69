/* What happens as time passes in a clip: its events and its root motion. Nothing here allocates,
 * locks or keeps state, and a call that fails changes and delivers nothing. */
#ifndef MARROW_MOTION_H
#define MARROW_MOTION_H

#include <marrow/asset.h>

/* A step over more loops than this is MW_ERROR_LIMIT, if it has events or motion to give. */
#define MW_MAX_LOOPS_PER_STEP 1000000u

#ifdef __cplusplus
extern "C" {
#endif

/* What happens at the ends of a clip. A clip of one frame always clamps. */
typedef enum mw_wrap {
    MW_WRAP_LOOP = 0,
    MW_WRAP_CLAMP = 1
} mw_wrap;

/* Where in the clip a finite time falls. The end of a loop is its start. */
MW_API mw_status mw_clip_wrap_time(const mw_asset *asset, uint32_t clip, mw_wrap wrap,
                                   double time_seconds, double *clip_seconds, mw_error *error);

/* A stretch of playback. The times are finite and not wrapped: they run on through every loop, and
 * backwards for reverse play. Begin each step at the `to_seconds` of the one before. */
typedef struct mw_step {
    uint32_t clip;
    uint32_t wrap; /* mw_wrap */
    double from_seconds;
    double to_seconds;
} mw_step;

/* ---- Events ---- */

enum {
    /* No clip of its layer weighs more. Of those that weigh the same, just one has this. */
    MW_EVENT_HEAVIEST = 1,
    /* The same, among the layer's clips that have an event of this name. Use it for footsteps: one
     * clip of a blend is heard, even under a heavier idle. */
    MW_EVENT_HEAVIEST_OF_NAME = 2,
    /* Its play has been replaced or stopped. */
    MW_EVENT_FADING_OUT = 4
};

/* A clip's event that playback has just passed. It grows at the end in later releases. */
typedef struct mw_event {
    const char *name;
    uint32_t clip;
    uint32_t index; /* for mw_asset_get_event */
    float weight;   /* the clip's share of its layer at that moment, times the layer's weight */
    uint32_t layer; /* of an animator; otherwise 0, with a weight of 1 */
    double duration_seconds; /* these three are mw_event_info's */
    double value;
    const char *payload;
    uint32_t flags; /* MW_EVENT_. A clip that plays alone is the heaviest. */
} mw_event;

typedef void mw_event_function(void *context, const mw_event *event);

/* Delivers an event each time that the step arrives at it, in the order of arrival. So one at
 * `to_seconds` is delivered, and one at `from_seconds` only if this `is_first` step of the play. */
MW_API mw_status mw_step_deliver_events(const mw_asset *asset, const mw_step *step, bool is_first,
                                        mw_event_function *on_event, void *context,
                                        mw_error *error);

/* Calls `on_event` for each event that is under way at a time: it has started, and its duration has
 * not run out. Unlike a notice of its end, this cannot be lost when playback is interrupted. */
MW_API mw_status mw_clip_list_active_events(const mw_asset *asset, uint32_t clip, mw_wrap wrap,
                                            double time_seconds, mw_event_function *on_event,
                                            void *context, mw_error *error);

/* ---- Root motion ---- */

/* The root motion over a step; zero for a clip without MW_CLIP_HAS_ROOT_MOTION. */
MW_API mw_status mw_step_get_motion(const mw_asset *asset, const mw_step *step, mw_motion *motion,
                                    mw_error *error);

/* The weighted mean, for the clips of a blend over one short step. Weights are finite, not negative
 * and not all zero. */
MW_API mw_status mw_motion_blend(const mw_motion *motions, const float *weights, uint32_t count,
                                 mw_motion *motion, mw_error *error);

/* Where a character stands, near the origin. All zeroes is model space. Each move is rounded to
 * these floats, which are 2 mm apart at 17 km: in a large world use mw_world_placement. */
typedef struct mw_placement {
    float position[3];
    float heading_radians; /* a yaw */
} mw_placement;

/* Moves, then turns, and keeps the heading within half a turn of 0. `asset` gives the up axis. */
MW_API mw_status mw_placement_move(mw_placement *placement, const mw_asset *asset,
                                   const mw_motion *motion, mw_error *error);

/* The root matrix that puts the character there. */
MW_API mw_status mw_placement_get_matrix(const mw_placement *placement, const mw_asset *asset,
                                         mw_matrix *matrix, mw_error *error);

/* Where a character stands, anywhere in a world. All zeroes is model space. */
typedef struct mw_world_placement {
    double position[3];
    double heading_radians; /* a yaw */
} mw_world_placement;

/* As mw_placement_move. */
MW_API mw_status mw_world_placement_move(mw_world_placement *placement, const mw_asset *asset,
                                         const mw_motion *motion, mw_error *error);

/* The root matrix that puts the character there, in a space with the world's axes whose origin is
 * at `origin`, such as the camera's position. NULL is the world's own origin. */
MW_API mw_status mw_world_placement_get_matrix(const mw_world_placement *placement,
                                               const mw_asset *asset, const double origin[3],
                                               mw_matrix *matrix, mw_error *error);

#ifdef __cplusplus
}
#endif

#endif
