#include "runtime/crowd/moment.h"

#include "runtime/animator/playback.h"

/* More than the rounding in a sum of steps, and far less than can be seen. */
#define NO_SECONDS 1e-9

static bool is_running(const mw_play *play) {
    return play->role != MW_ROLE_WAITING && play->length > 0;
}

static double place_of(const mw_play *play) {
    return play->laps * play->length + play->position;
}

static double rate_of(const mw_playback *state, const mw_play *play) {
    return state->keeps_pace ? play->speed : mw_play_get_rate(state->asset, play);
}

static double place_after(const mw_playback *state, const mw_play *play, double seconds) {
    double position = play->position + seconds * rate_of(state, play);
    if (!play->loops)
        position = mw_wrap_position(position, play->length, false);
    return play->laps * play->length + position;
}

static bool is_about(const mw_mark *mark, const mw_play *play) {
    return mark->layer == play->layer && mark->length == (float)play->length &&
           (place_of(play) - mark->from) * mark->direction >= -NO_SECONDS;
}

/* A mark that the play would be going back from if it were shown at `place`, or NULL. */
static const mw_mark *find_passed(const mw_moment *shown, const mw_play *play, double place) {
    for (const mw_mark *mark = shown->marks; mark < shown->marks + shown->mark_count; mark++)
        if ((mark->shown - place) * mark->direction > NO_SECONDS &&
            play->speed * (float)mark->direction >= 0 && is_about(mark, play))
            return mark;
    return NULL;
}

/* A paused play keeps the direction that it had. */
static int8_t direction_of(const mw_moment *shown, const mw_play *play) {
    for (uint32_t i = 0; play->speed == 0 && i < shown->mark_count; i++)
        if (is_about(&shown->marks[i], play))
            return shown->marks[i].direction;
    return play->speed < 0 ? -1 : 1;
}

static void hold(mw_forecast *forecast, uint32_t play_index, double place) {
    mw_animator_copy(&forecast->held, forecast->animator);
    forecast->animator = &forecast->held;
    mw_play *play = &mw_playback_of(&forecast->held)->plays[play_index];
    mw_time_span span = mw_time_span_between(play->position, place - play->laps * play->length,
                                             play->length, play->loops);
    mw_play_follow(play, &span);
    play->speed = 0;
}

void mw_moment_foresee(const mw_animator *animator, double now_seconds, double ahead_seconds,
                       const mw_moment *shown, mw_moment *next, mw_forecast *forecast) {
    forecast->animator = animator;
    forecast->ahead_seconds = ahead_seconds;
    next->time_seconds = now_seconds + ahead_seconds;
    if (next->time_seconds < shown->time_seconds) {
        next->time_seconds = shown->time_seconds;
        forecast->ahead_seconds = shown->time_seconds - now_seconds;
    }
    next->mark_count = 0;
    const mw_playback *state = mw_playback_of(animator);
    for (uint32_t i = 0; i < state->play_count; i++) {
        const mw_play *play = &state->plays[i];
        if (!is_running(play))
            continue;
        double from = place_of(play);
        double place = place_after(state, play, forecast->ahead_seconds);
        const mw_mark *passed = find_passed(shown, play, place);
        if (passed)
            hold(forecast, i, passed->shown);
        next->marks[next->mark_count++] =
            (mw_mark){.from = from,
                      .shown = passed ? passed->shown : place,
                      .guessed = (float)(place_after(state, play, ahead_seconds) - from),
                      .length = (float)play->length,
                      .layer = play->layer,
                      .direction = direction_of(shown, play)};
    }
}

bool mw_moment_shift(const mw_animator *animator, uint32_t clip, double by_seconds,
                     const mw_moment *shown, mw_moment *next) {
    const mw_playback *state = mw_playback_of(animator);
    double duration = state->asset->clips[clip].info.duration_seconds;
    uint32_t mark_index = next->mark_count;
    /* Of several plays of the clip, the one that is left showing is the newest. */
    for (uint32_t i = state->play_count; i-- > 0;) {
        const mw_play *play = &state->plays[i];
        if (!is_running(play))
            continue;
        mw_mark *mark = &next->marks[--mark_index];
        if (play->clip_count != 1 || play->clips[0].clip != clip)
            continue;
        double place = mark->shown + mw_stretch(by_seconds, duration, play->length);
        if (find_passed(shown, play, place))
            return false;
        mark->shown = place;
        break;
    }
    return true;
}

/* Of the plays that a pending mark may be about, the nearest to its guess. NULL if none is left. */
static const mw_play *find_play(const mw_playback *state, const mw_mark *mark) {
    double guess = mark->from + mark->guessed;
    const mw_play *nearest = NULL;
    for (const mw_play *play = state->plays; play < state->plays + state->play_count; play++)
        if (is_running(play) && is_about(mark, play) &&
            (!nearest || fabs(place_of(play) - guess) < fabs(place_of(nearest) - guess)))
            nearest = play;
    return nearest;
}

bool mw_moment_arrive(const mw_animator *animator, double now_seconds, double slack_seconds,
                      const mw_moment *shown, mw_moment *next) {
    if (next->time_seconds > shown->time_seconds &&
        next->time_seconds > now_seconds + slack_seconds + NO_SECONDS)
        return false;
    const mw_playback *state = mw_playback_of(animator);
    for (uint32_t i = next->mark_count; i-- > 0;) {
        mw_mark *mark = &next->marks[i];
        const mw_play *play = find_play(state, mark);
        if (!play) {
            *mark = next->marks[--next->mark_count];
            continue;
        }
        double still_to_go = (mark->from + mark->guessed - place_of(play)) * mark->direction;
        if (still_to_go > slack_seconds * fabs(rate_of(state, play)) + NO_SECONDS)
            return false;
        mark->from = place_of(play);
    }
    return true;
}
