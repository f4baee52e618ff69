/* Time passing for any mix of plays. A step is cut wherever a fade ends, so within one piece the
 * plays stay the same and every share is a straight line. */
#include "runtime/animator/playback.h"
#include "runtime/transition/transition.h"

/* Turns do not mix linearly, so mixed root motion is summed over short slices. */
#define SLICES_PER_SECOND 60
#define MAX_SLICES 1024

mw_time_span mw_play_get_span(const mw_asset *asset, const mw_play *play, double from_seconds,
                              double to_seconds) {
    double rate = mw_play_get_rate(asset, play);
    mw_time_span span =
        mw_time_span_between(play->position + from_seconds * rate,
                             play->position + to_seconds * rate, play->length, play->loops);
    span.is_backward = play->speed < 0;
    return span;
}

static mw_status check_loops(const mw_playback *state, const mw_play *play, double seconds,
                             bool wants_events, bool wants_motion, mw_error *error) {
    mw_time_span spans[MW_ANIMATOR_BLEND_CLIPS];
    double seconds_per_distance[MW_ANIMATOR_BLEND_CLIPS];
    mw_playback_get_clip_spans(state, play, seconds, spans, seconds_per_distance);
    mw_status status = MW_OK;
    for (uint32_t i = 0; status == MW_OK && i < play->clip_count; i++) {
        const mw_clip *clip = &state->asset->clips[play->clips[i].clip];
        if ((wants_events && clip->info.event_count) ||
            (wants_motion && (clip->root_samples || play->is_space) && play->layer == 0))
            status = mw_time_span_check(&spans[i], error);
    }
    return status;
}

mw_status mw_playback_check_step(const mw_playback *state, double seconds, bool wants_events,
                                 bool wants_motion, mw_error *error) {
    bool is_sound = seconds >= 0 && isfinite(seconds);
    for (uint32_t i = 0; is_sound && i < state->play_count; i++)
        is_sound = isfinite(seconds * mw_play_get_rate(state->asset, &state->plays[i]));
    if (!is_sound)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the step is %g seconds; it must be finite and not negative", seconds);
    mw_status status = MW_OK;
    for (uint32_t i = 0; status == MW_OK && (wants_events || wants_motion) && i < state->play_count;
         i++)
        status = check_loops(state, &state->plays[i], seconds, wants_events, wants_motion, error);
    return status;
}

static double next_piece(const mw_playback *state, double seconds) {
    for (uint32_t i = 0; i < state->play_count; i++)
        if (state->plays[i].role == MW_ROLE_FADING)
            seconds = fmin(seconds, state->plays[i].fade_seconds);
    return seconds;
}

static void move(mw_playback *state, double seconds) {
    bool has_fades = state->has_transition;
    if (state->has_transition) {
        state->transition.seconds += seconds;
        state->has_transition = state->transition.seconds < state->transition.duration_seconds;
    }
    for (uint32_t i = 0; i < state->play_count; i++) {
        mw_play *play = &state->plays[i];
        if (play->role == MW_ROLE_WAITING)
            continue;
        mw_time_span span = mw_play_get_span(state->asset, play, 0, seconds);
        mw_play_follow(play, &span);
        play->is_fresh = false;
        if (play->role == MW_ROLE_FADING) {
            play->share = mw_playback_get_share(state, play, seconds);
            play->fade_seconds = (float)(play->fade_seconds - seconds);
            has_fades = true;
        }
    }
    if (has_fades)
        mw_playback_settle(state);
}

/* ---- Root motion ---- */

/* What is left of the old velocity. */
static mw_root_delta coast(const mw_transition_play *transition, double from_seconds,
                           double to_seconds) {
    double seconds = mw_decay_sum(transition->seconds + to_seconds, transition->duration_seconds) -
                     mw_decay_sum(transition->seconds + from_seconds, transition->duration_seconds);
    const float *way = transition->velocity.translation;
    return (mw_root_delta){{way[0] * seconds, way[1] * seconds, way[2] * seconds},
                           transition->velocity.yaw_radians * seconds};
}

static mw_root_delta mix_root_deltas(const mw_playback *state, double from_seconds,
                                     double to_seconds) {
    const mw_asset *asset = state->asset;
    mw_root_delta sum = {{0, 0, 0}, 0};
    if (state->has_transition)
        sum = coast(&state->transition, from_seconds, to_seconds);
    for (uint32_t i = 0; i < state->play_count; i++) {
        const mw_play *play = &state->plays[i];
        if (play->layer != 0 || play->role == MW_ROLE_WAITING)
            continue;
        double share = mw_playback_get_share(state, play, (from_seconds + to_seconds) / 2);
        if (play->is_space) {
            mw_root_delta delta =
                state->space_player->get_root_delta(asset, play, to_seconds - from_seconds);
            sum = mw_root_delta_add(sum, delta, share);
            continue;
        }
        mw_time_span span = mw_play_get_span(asset, play, from_seconds, to_seconds);
        for (uint32_t k = 0; k < play->clip_count; k++) {
            const mw_clip *clip = &asset->clips[play->clips[k].clip];
            mw_root_delta delta = mw_time_span_get_root_delta(asset, clip, &span);
            sum = mw_root_delta_add(sum, delta, share * play->clips[k].weight);
        }
    }
    return sum;
}

static bool mixes_motion(const mw_playback *state) {
    for (uint32_t i = 0; i < state->play_count; i++) {
        const mw_play *play = &state->plays[i];
        if (play->layer == 0 &&
            (play->role == MW_ROLE_FADING || (play->clip_count > 1 && !play->is_space)))
            return true;
    }
    return state->has_transition;
}

static void gather_motion(const mw_playback *state, double seconds, mw_root_delta *delta) {
    double wanted = mixes_motion(state) ? round(seconds * SLICES_PER_SECOND) : 1;
    uint32_t count = (uint32_t)fmin(fmax(wanted, 1), MAX_SLICES);
    for (uint32_t i = 0; i < count; i++) {
        double end = i + 1 < count ? seconds / count * (i + 1) : seconds;
        mw_root_delta slice = mix_root_deltas(state, seconds / count * i, end);
        *delta = mw_root_delta_then(state->asset, delta, &slice);
    }
}

void mw_playback_advance(mw_playback *state, double seconds, mw_root_delta *delta) {
    do {
        double piece = next_piece(state, seconds);
        if (delta && state->has_motion)
            gather_motion(state, piece, delta);
        move(state, piece);
        seconds -= piece;
    } while (seconds > 0);
}

/* Advances, delivering events on the way. */
static void replay(mw_playback *state, double seconds, mw_event_function *on_event, void *context) {
    do {
        double piece = next_piece(state, seconds);
        mw_playback_deliver_events(state, piece, on_event, context);
        move(state, piece);
        seconds -= piece;
    } while (seconds > 0);
}

mw_status mw_playback_step(mw_playback *state, double seconds, mw_event_function *on_event,
                           void *context, mw_motion *root_delta, mw_error *error) {
    mw_status status = mw_check_animator((const mw_animator *)state, error);
    if (status != MW_OK)
        return status;
    bool wants_events = on_event && state->has_events;
    status = mw_playback_check_step(state, seconds, wants_events, root_delta, error);
    if (status != MW_OK)
        return status;
    /* Events come from a copy, since their callback may control the animator. */
    mw_playback before;
    if (wants_events)
        mw_playback_copy(&before, state);
    mw_root_delta delta = {{0, 0, 0}, 0};
    mw_playback_advance(state, seconds, root_delta ? &delta : NULL);
    if (root_delta)
        *root_delta = mw_root_delta_to_motion(&delta);
    if (wants_events)
        replay(&before, seconds, on_event, context);
    return MW_OK;
}
