/* What an mw_animator holds.
 *
 * A play is a clip, or a blend of clips in step. Each layer has at most one that leads, at most one
 * that waits to lead, and any that are fading out. A fading play's share falls in a straight line
 * to zero, and the leader has whatever is left. A command changes slopes and never shares, so
 * nothing pops. Where a layer has no leader, or a play has no clips, what lies below shows through.
 *
 * Blend spaces, layers in model space and transitions are reached through pointers that their own
 * functions set, so a program that uses none of them links none. */
#ifndef MW_ANIMATOR_PLAYBACK_H
#define MW_ANIMATOR_PLAYBACK_H

#include "runtime/base/error.h"
#include "runtime/motion/events.h"
#include "runtime/motion/root_motion.h"
#include "runtime/pose/mix.h"

#include <marrow/blend_space.h>
#include <marrow/transition.h>

#include <string.h>

#define MW_MAX_PLAYS (MW_ANIMATOR_FADES + 2 * MW_ANIMATOR_LAYERS)

typedef enum mw_role {
    MW_ROLE_LEADING,
    MW_ROLE_FADING,
    MW_ROLE_WAITING
} mw_role;

/* What a play of a blend space holds, in the room of the clips that it never has. Its timeline is
 * one cycle of the gait, with a length of 1. */
typedef struct mw_space_play {
    mw_clip_weight clips[MW_BLEND_SPACE_CLIPS]; /* the play's own */
    double own_seconds;                         /* the time of the clips that stay out of step */
    float position[2];
    float cycle_seconds; /* above 0 */
    uint32_t index;
} mw_space_play;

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
    bool is_space : 1; /* `space` is filled in */
    union {
        mw_clip_weight clips[MW_ANIMATOR_BLEND_CLIPS]; /* the weights are above 0 and sum to 1 */
        mw_space_play space;
    };
} mw_play;

/* Where each clip of a play is, and how fast that changes as the play's position does. */
typedef struct mw_clip_clock {
    double seconds; /* in a blend space, it runs on through every loop */
    double pace;
} mw_clip_clock;

typedef struct mw_space_player {
    void (*read_clocks)(const mw_asset *asset, const mw_play *play, mw_clip_clock *clocks);
    mw_root_delta (*get_root_delta)(const mw_asset *asset, const mw_play *play, double seconds);
    void (*sample)(const mw_play *play, mw_pose *pose, mw_pose *scratch);
    mw_status (*change_asset)(mw_play *play, const mw_asset *old, const mw_asset *asset,
                              mw_error *error);
    /* For two plays of which either is of a space. False if they share no gait. */
    bool (*match_step)(const mw_asset *asset, mw_play *play, const mw_play *leader);
} mw_space_player;

extern const mw_space_player mw_the_space_player;

typedef struct mw_layer {
    uint32_t mask; /* a baked one, or MW_NONE */
    float weight;
    const float *joint_weights; /* of the caller's own mask, or NULL */
    const float *morph_weights;
    mw_layer_function *apply;
} mw_layer;

typedef struct mw_transition_play {
    const mw_transition *gap;
    void (*apply)(const mw_transition *transition, double seconds, mw_pose *pose);
    double seconds; /* since it began */
    float duration_seconds;
    mw_motion velocity; /* the gap in the root's */
} mw_transition_play;

/* A crowd advances thousands of these a frame, so all that a plain one uses fits one cache line. */
typedef struct mw_playback {
    const mw_asset *asset;
    uint8_t play_count;
    bool is_steady;  /* one clip or blend leads layer 0, and nothing else plays */
    bool is_plain;   /* it is steady, with one clip at its own length */
    bool keeps_pace; /* it is steady, and its weights have not changed its duration */
    bool has_events; /* in any clip that plays */
    bool has_motion;
    bool has_layers;             /* otherwise `layers` is not filled in */
    bool has_transition;         /* nor is `transition` */
    mw_play plays[MW_MAX_PLAYS]; /* oldest first */
    mw_layer layers[MW_ANIMATOR_LAYERS];
    const mw_space_player *space_player; /* filled in if any play is of a blend space */
    mw_transition_play transition;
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
    return state->has_layers ? state->layers[layer]
                             : (mw_layer){MW_NONE, 1, NULL, NULL, mw_pose_apply_layer};
}

static inline double mw_play_get_duration(const mw_asset *asset, const mw_play *play) {
    return play->is_space ? play->space.cycle_seconds
                          : mw_mean_duration(asset, play->clips, play->clip_count);
}

/* Takes it to the end of a span that starts where it is. */
static inline void mw_play_follow(mw_play *play, const mw_time_span *span) {
    if (play->is_space)
        play->space.own_seconds +=
            (span->wraps + (span->to - span->from)) * play->space.cycle_seconds;
    play->position = span->to;
    play->laps += span->wraps;
}

/* How far its position moves in a second. */
static inline double mw_play_get_rate(const mw_asset *asset, const mw_play *play) {
    double duration = mw_play_get_duration(asset, play);
    return duration > 0 ? play->speed * (play->length / duration) : 0;
}

/* The rate of the one play of a steady state. */
static inline double mw_playback_get_steady_rate(const mw_playback *state) {
    return state->keeps_pace ? state->plays[0].speed
                             : mw_play_get_rate(state->asset, &state->plays[0]);
}

/* Where a step takes a steady state. False if it is not steady, or the step loops or is unsound. */
static inline bool mw_playback_find_short_step(const mw_playback *state, double seconds,
                                               double *position) {
    if (!state->is_steady || !(seconds >= 0))
        return false;
    const mw_play *play = &state->plays[0];
    *position = play->position + seconds * mw_playback_get_steady_rate(state);
    if (*position >= 0 && *position < play->length)
        return true;
    if (play->loops || !isfinite(*position))
        return false;
    *position = *position < 0 ? 0 : play->length;
    return true;
}

static inline void mw_playback_take_short_step(mw_playback *state, double position) {
    state->plays[0].position = position;
    state->plays[0].is_fresh = false;
}

/* Copies the part in use to another place. */
static inline void mw_playback_copy(mw_playback *state, const mw_playback *source) {
    if (source->is_plain) {
        memcpy(state, source, MW_PLAIN_BYTES);
    } else {
        memcpy(state, source, offsetof(mw_playback, plays) + source->play_count * sizeof(mw_play));
        state->space_player = source->space_player;
        if (source->has_transition)
            state->transition = source->transition;
    }
    if (source->has_layers)
        memcpy(state->layers, source->layers, sizeof state->layers);
}

/* MW_OK for three different poses of the animator's asset. */
mw_status mw_playback_check_poses(const mw_playback *state, const mw_pose *pose,
                                  mw_pose *const scratch[2], mw_error *error);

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

/* ---- control.c: steering ---- */

mw_status mw_play_options_read(const mw_animator *animator, const mw_play_options *options,
                               mw_play_options *chosen, mw_error *error);

/* Starts a play that has only its clips, or its space, filled in. `options` have been read. */
void mw_playback_start(mw_playback *state, const mw_play_options *options, mw_play play);

/* The layer's latest play; MW_ERROR_STATE if it is stopped. */
mw_status mw_playback_require_latest(const mw_animator *animator, uint32_t layer, mw_play **play,
                                     mw_error *error);

/* ---- spaces.c ---- */

/* Makes it a play of that space, at that position. Its times stay as they are. */
mw_status mw_play_set_space(const mw_asset *asset, mw_play *play, uint32_t index,
                            const float position[2], mw_error *error);

/* ---- advance.c: time passing ---- */

/* The part of its timeline that a play covers between two times from now. */
mw_time_span mw_play_get_span(const mw_asset *asset, const mw_play *play, double from_seconds,
                              double to_seconds);

/* MW_OK if the step is sound, and short enough for whichever of events and motion are wanted. */
mw_status mw_playback_check_step(const mw_playback *state, double seconds, bool wants_events,
                                 bool wants_motion, mw_error *error);

/* Advances by a checked step. `delta` may be NULL. */
void mw_playback_advance(mw_playback *state, double seconds, mw_root_delta *delta);

/* All of mw_animator_advance, for any state or NULL. */
mw_status mw_playback_step(mw_playback *state, double seconds, mw_event_function *on_event,
                           void *context, mw_motion *root_delta, mw_error *error);

/* ---- events.c ---- */

/* What each of a play's clips covers in the next `seconds`, and how long a unit of that takes. */
void mw_playback_get_clip_spans(const mw_playback *state, const mw_play *play, double seconds,
                                mw_time_span *spans, double *seconds_per_distance);

/* Those of the next `seconds`, which end no later than the next fade. */
void mw_playback_deliver_events(const mw_playback *state, double seconds,
                                mw_event_function *on_event, void *context);

/* ---- curves.c ---- */

float mw_playback_get_curve(const mw_playback *state, const char *name);

/* ---- compose.c: the pose ---- */

/* Where each of a play's clips is, with its weight times `share`. */
void mw_playback_get_moments(const mw_playback *state, const mw_play *play, float share,
                             mw_clip_moment *moments);

/* The clips that show on one layer. */
typedef struct mw_layer_contents {
    mw_clip_moment moments[MW_MAX_PLAYS * MW_ANIMATOR_BLEND_CLIPS];
    uint32_t count;
    float empty_share; /* what no clip has */
} mw_layer_contents;

void mw_playback_list_layer(const mw_playback *state, uint32_t layer, bool with_spaces,
                            mw_layer_contents *contents);

void mw_playback_compose(const mw_playback *state, mw_pose *pose, mw_pose *const scratch[2]);

/* Whether the pose is just one clip's, and if so, which. */
bool mw_playback_get_single_clip(const mw_playback *state, mw_clip_moment *moment);

#endif
