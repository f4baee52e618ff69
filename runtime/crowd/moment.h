/* The moment that a result shows: a time on the crowd's clock, and a place in each clip that plays.
 *
 * A result is made for a moment to come, which is a guess: the steps or the speeds may change
 * before it is due. Moments tell when a guess went too far, and keep the next result from showing
 * an earlier one than the last. */
#ifndef MW_CROWD_MOMENT_H
#define MW_CROWD_MOMENT_H

#include <marrow/animator.h>

/* Places on one play's timeline, counted on through its loops. The mark is about a play of its
 * layer and length that is at `from` or past it, so it lapses when one is set or played back. */
typedef struct mw_mark {
    double from;   /* where the play was at the launch, and then at the publishing */
    double shown;  /* where the result has it */
    float guessed; /* how far past `from` it was expected to get */
    float length;
    uint8_t layer;
    int8_t direction; /* 1, or -1 for backwards */
} mw_mark;

typedef struct mw_moment {
    double time_seconds;
    uint32_t mark_count;
    mw_mark marks[MW_ANIMATOR_FADES + MW_ANIMATOR_LAYERS];
} mw_moment;

/* For an instance that has shown nothing. */
static inline void mw_moment_clear(mw_moment *moment) {
    moment->time_seconds = 0;
    moment->mark_count = 0;
}

/* What to evaluate to get a moment. */
typedef struct mw_forecast {
    const mw_animator *animator; /* the instance's own, or `held` */
    double ahead_seconds;
    mw_animator held; /* a copy in which the plays that would go back stand still */
} mw_forecast;

/* Sets `next` to the moment `ahead_seconds` after `now_seconds`, or as much later as it takes for
 * nothing to be before `shown`. */
void mw_moment_foresee(const mw_animator *animator, double now_seconds, double ahead_seconds,
                       const mw_moment *shown, mw_moment *next, mw_forecast *forecast);

/* Moves the place of `clip` in `next`, to round it for sharing. False, with nothing changed, if
 * that would be before `shown`. */
bool mw_moment_shift(const mw_animator *animator, uint32_t clip, double by_seconds,
                     const mw_moment *shown, mw_moment *next);

/* Whether playback is now within `slack_seconds` of what was guessed, or past it. If so, `next` is
 * ready to be the one shown. */
bool mw_moment_arrive(const mw_animator *animator, double now_seconds, double slack_seconds,
                      const mw_moment *shown, mw_moment *next);

#endif
