/* What an mw_animator holds.
 *
 * A play is a clip, or a blend of clips in step. Each layer has at most one that leads, at most one
 * that waits to lead, and any that are fading out. A fading play's share falls in a straight line
 * to zero, and the leader has whatever is left. A command changes slopes and never shares, so
 * nothing pops. Where a layer has no leader, or a play has no clips, what lies below shows through.
 */
#ifndef MW_ANIMATOR_PLAYBACK_H
#define MW_ANIMATOR_PLAYBACK_H

#include "runtime/base/error.h"
#include "runtime/motion/events.h"
#include "runtime/motion/root_motion.h"
#include "runtime/pose/mix.h"

#include <marrow/animator.h>

#include <string.h>

#define MW_MAX_PLAYS (MW_ANIMATOR_FADES + 2 * MW_ANIMATOR_LAYERS)

typedef enum mw_role {
    MW_ROLE_LEADING,
    MW_ROLE_FADING,
    MW_ROLE_WAITING
} mw_role;

typedef struct mw_play {
    /* The length is the duration that it began with. A change of weights changes its rate instead,
     * so that no rounding moves it over an event. */
    double position;
    double length;
    double laps; /* the times that it has wrapped, less those backwards */
    float speed;
    float share;        /* while fading */
    float fade_seconds; /* what is left while fading; what it asks for while waiting */
    uint8_t layer;
    uint8_t role; /* mw_role */
    uint8_t clip_count;
    bool loops : 1;
    bool is_fresh : 1; /* has yet to deliver the events where it starts */
    bool matches_phase : 1;
    mw_clip_weight clips[MW_ANIMATOR_BLEND_CLIPS]; /* the weights are above 0 and sum to 1 */
} mw_play;

typedef struct mw_layer {
    uint32_t mask;
    float weight;
} mw_layer;

/* A crowd advances thousands of these a frame, so all that a plain one uses fits one cache line. */
typedef struct mw_playback {
    const mw_asset *asset;
    uint8_t play_count;
    bool is_plain;   /* one clip leads layer 0 at its own length, and nothing else plays */
    bool has_events; /* in any clip that plays */
    bool has_motion;
    bool has_layers;             /* otherwise `layers` is not filled in */
    mw_play plays[MW_MAX_PLAYS]; /* oldest first */
    mw_layer layers[MW_ANIMATOR_LAYERS];
} mw_playback;

#define MW_PLAIN_BYTES offsetof(mw_playback, plays[0].clips[1])

_Static_assert(sizeof(mw_playback) <= sizeof(mw_animator), "the state fits its opaque struct");
_Static_assert(MW_PLAIN_BYTES <= 64, "a plain animator fits a cache line");

static inline mw_playback *mw_playback_of(const mw_animator *animator) {
    return (mw_playback *)animator;
}

static inline mw_status mw_check_animator(const mw_animator *animator, mw_error *error) {
    if (!animator || !mw_playback_of(animator)->asset)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the animator is NULL or not set up; call mw_animator_init first");
    return MW_OK;
}

static inline mw_layer mw_playback_get_layer(const mw_playback *state, uint32_t layer) {
    return state->has_layers ? state->layers[layer] : (mw_layer){MW_NONE, 1};
}

/* How far its position moves in a second. */
static inline double mw_play_get_rate(const mw_asset *asset, const mw_play *play) {
    double duration = mw_mean_duration(asset, play->clips, play->clip_count);
    return duration > 0 ? play->speed * (play->length / duration) : 0;
}

/* Copies the part in use to another place. */
static inline void mw_playback_copy(mw_playback *state, const mw_playback *source) {
    if (source->is_plain)
        memcpy(state, source, MW_PLAIN_BYTES);
    else
        memcpy(state, source, offsetof(mw_playback, plays) + source->play_count * sizeof(mw_play));
    if (source->has_layers)
        memcpy(state->layers, source->layers, sizeof state->layers);
}

/* ---- fades.c: which plays there are, and their shares ---- */

/* NULL if the layer has none. Not for MW_ROLE_FADING. */
mw_play *mw_playback_find(const mw_playback *state, uint32_t layer, mw_role role);

/* Has `play` take over its layer, at once if there is room. */
void mw_playback_add(mw_playback *state, const mw_play *play);

/* Drops what has faded, starts what can start and updates the summary. Call after any change. */
void mw_playback_settle(mw_playback *state);

/* `seconds` from now, which is no later than the end of the next fade. */
float mw_playback_get_lead(const mw_playback *state, uint32_t layer, double seconds);
float mw_playback_get_share(const mw_playback *state, const mw_play *play, double seconds);

/* ---- advance.c: time passing ---- */

/* MW_OK if the step is sound, and short enough for whichever of events and motion are wanted. */
mw_status mw_playback_check_step(const mw_playback *state, double seconds, bool wants_events,
                                 bool wants_motion, mw_error *error);

/* Advances by a checked step. `delta` may be NULL. */
void mw_playback_advance(mw_playback *state, double seconds, mw_root_delta *delta);

/* All of mw_animator_advance, for any state or NULL. */
mw_status mw_playback_step(mw_playback *state, double seconds, mw_event_function *on_event,
                           void *context, mw_motion *root_delta, mw_error *error);

/* ---- compose.c: the pose ---- */

void mw_playback_compose(const mw_playback *state, mw_pose *pose, mw_pose *const scratch[2]);

/* Whether the pose is just one clip's, and if so, which. */
bool mw_playback_get_single_clip(const mw_playback *state, mw_clip_moment *moment);

#endif
