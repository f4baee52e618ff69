/* Turns the speed that steering wants into clips, and the clips' root motion into a step. */
#ifndef CROWD_GAIT_H
#define CROWD_GAIT_H

#include "character.h"
#include "walkers.h"

/* Starts the idle, `phase` of the way through. */
void gait_start(const character *model, mw_animator *animator, float phase);

/* Call before each update. `is_moving` is the gait's memory, and starts false. */
void gait_steer(const character *model, mw_animator *animator, float speed, bool *is_moving);

/* Call after it, with the instance's motion, or NULL on the GPU. Sets the walker's step, and turns
 * it. */
void gait_take_step(const character *model, const mw_motion *motion, float seconds, walker *one);

/* ---- With one clip at a time, as on the GPU ---- */

typedef enum pace {
    PACE_BLENDED, /* gait_steer has it */
    PACE_IDLE,
    PACE_WALK,
    PACE_JOG
} pace;

/* Never PACE_BLENDED. */
pace gait_choose_pace(const character *model, float speed, pace now);

/* What to play. The idle's clip may be MW_NONE. */
mw_play_options gait_describe_idle(const character *model, float phase, float fade_seconds);
mw_play_options gait_describe_pace(const character *model, pace now, pace wanted);

/* The speed to play a walk or a jog at, so that its feet keep their grip. */
float gait_get_tempo(const character *model, pace now, float speed);

/* Fades from a walk or a jog back to their blend, for gait_steer. */
void gait_resume(const character *model, mw_animator *animator);

#endif
