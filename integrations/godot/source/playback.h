/* Steering one character. A player and each instance of a crowd have the same methods for it. */
#ifndef MARROW_GODOT_PLAYBACK_H
#define MARROW_GODOT_PLAYBACK_H

#include "bind.h"

#include <marrow/blend_space.h>

#define PLAYBACK_MOST_CLIPS 64

typedef struct playback {
    mw_animator *animator;
    uint32_t once_layers;    /* bit i: layer i plays once */
    uint32_t awaited_layers; /* those of them whose end is still to be told */
    mw_placement untaken;    /* the root motion that moved nothing, since it was last taken */
} playback;

/* Their subject is a playback. */
extern const gd_method playback_methods[];

/* Unlike in marrow's options, a speed of 0 pauses. */
mw_play_options playback_make_options(double fade_seconds, double time_seconds, double speed,
                                      uint32_t layer);

/* These log a failure, and then return false. */
bool playback_play(const gd_call *call, playback *playing, const mw_play_options *options);
bool playback_play_space(const gd_call *call, playback *playing, double fade_seconds,
                         double time_seconds, uint32_t space, const float position[2]);

/* Looks up a PackedStringArray of clips, and gives how many it has; 0 after logging an error. */
uint32_t playback_find_clips(const gd_call *call, const mw_asset *asset, const void *names,
                             mw_clip_weight clips[PLAYBACK_MOST_CLIPS]);

/* Moves to another asset, by name. If that lacks something in play, it is left at rest and the
 * result is false. */
bool playback_carry_over(mw_animator *animator, const mw_asset *asset, mw_error *error);

/* Notices are for scripts to emit as signals, once a handler can do no harm. An event's is
 * [id, name, payload, value], and that of a clip's end is [id, clip, layer]. */
void playback_note_event(gd_variant *notices, int64_t id, const mw_event *event);
void playback_note_ends(gd_variant *notices, int64_t id, playback *playing);

#endif
