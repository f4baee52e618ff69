/* An animator's life: set up, copied, advanced and evaluated. Most of a crowd plays one clip, so
 * each of these has a short path for that. */
#include "runtime/animator/playback.h"

mw_status mw_animator_init(mw_animator *animator, const mw_asset *asset, mw_error *error) {
    if (!animator || !asset)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the animator or the asset is NULL");
    mw_playback *state = mw_playback_of(animator);
    state->asset = asset;
    state->play_count = 0;
    state->has_layers = false;
    state->has_transition = false;
    mw_playback_settle(state);
    return MW_OK;
}

void mw_animator_copy(mw_animator *animator, const mw_animator *source) {
    if (animator && source && animator != source)
        mw_playback_copy(mw_playback_of(animator), mw_playback_of(source));
}

const mw_asset *mw_animator_get_asset(const mw_animator *animator) {
    return animator ? mw_playback_of(animator)->asset : NULL;
}

/* False too for a bad step, which the long path then reports. */
static bool is_plain_step(const mw_playback *state, double seconds) {
    return state->is_plain && seconds >= 0 && isfinite(seconds * state->plays[0].speed);
}

static double time_after(const mw_play *play, double seconds) {
    return mw_wrap_position(play->position + seconds * play->speed, play->length, play->loops);
}

static bool touches_event(const mw_clip *clip, double from_seconds, double to_seconds) {
    bool touches = false;
    for (uint32_t i = 0; i < clip->info.event_count; i++) {
        double seconds = clip->events[i].time_seconds;
        touches |= (seconds - from_seconds) * (seconds - to_seconds) <= 0;
    }
    return touches;
}

/* The short path takes a step that neither loops nor touches an event. It leaves the events and
 * motion of a blend to the long one. */
mw_status mw_animator_advance(mw_animator *animator, double seconds, mw_event_function *on_event,
                              void *context, mw_motion *root_delta, mw_error *error) {
    mw_playback *state = mw_playback_of(animator);
    double to;
    if (!state || !mw_playback_find_short_step(state, seconds, &to))
        return mw_playback_step(state, seconds, on_event, context, root_delta, error);
    double from = state->plays[0].position;
    uint32_t clip = state->plays[0].clips[0].clip;
    bool wants_events = on_event && state->has_events;
    bool wants_motion = root_delta && state->has_motion;
    if (state->is_plain ? wants_events && touches_event(&state->asset->clips[clip], from, to)
                        : wants_events || wants_motion)
        return mw_playback_step(state, seconds, on_event, context, root_delta, error);
    mw_playback_take_short_step(state, to);
    if (wants_motion)
        mw_clip_get_motion(state->asset, clip, from, to, root_delta);
    else if (root_delta)
        *root_delta = (mw_motion){{0, 0, 0}, 0};
    return MW_OK;
}

static mw_status look_ahead(const mw_playback *state, double seconds, mw_playback *later,
                            mw_error *error) {
    mw_playback_copy(later, state);
    double position;
    if (mw_playback_find_short_step(state, seconds, &position)) {
        mw_playback_take_short_step(later, position);
        return MW_OK;
    }
    mw_status status = mw_playback_check_step(state, seconds, false, false, error);
    if (status == MW_OK)
        mw_playback_advance(later, seconds, NULL);
    return status;
}

static mw_status evaluate_mixed(const mw_playback *state, double ahead_seconds, mw_pose *pose,
                                mw_pose *const scratch[2], mw_error *error) {
    mw_playback later;
    mw_status status = look_ahead(state, ahead_seconds, &later, error);
    if (status == MW_OK)
        mw_playback_compose(&later, pose, scratch);
    return status;
}

mw_status mw_playback_check_poses(const mw_playback *state, const mw_pose *pose,
                                  mw_pose *const scratch[2], mw_error *error) {
    if (!pose || !scratch || !scratch[0] || !scratch[1])
        return mw_fail(error, MW_ERROR_ARGUMENT, "the pose or a scratch pose is NULL");
    const mw_asset *asset = state->asset;
    if (pose->asset != asset || scratch[0]->asset != asset || scratch[1]->asset != asset)
        return mw_fail(error, MW_ERROR_MISMATCH,
                       "a pose and the animator belong to different assets");
    if (pose == scratch[0] || pose == scratch[1] || scratch[0] == scratch[1])
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the pose and its scratch poses must be three different poses");
    return MW_OK;
}

mw_status mw_animator_evaluate(const mw_animator *animator, double ahead_seconds, mw_pose *pose,
                               mw_pose *const scratch[2], mw_error *error) {
    const mw_playback *state = mw_playback_of(animator);
    mw_status status = mw_check_animator(animator, error);
    if (status == MW_OK)
        status = mw_playback_check_poses(state, pose, scratch, error);
    if (status != MW_OK)
        return status;
    if (!is_plain_step(state, ahead_seconds))
        return evaluate_mixed(state, ahead_seconds, pose, scratch, error);
    const mw_play *play = &state->plays[0];
    return mw_pose_sample(pose, play->clips[0].clip, time_after(play, ahead_seconds), error);
}

static bool find_single_clip(const mw_playback *state, double seconds, mw_clip_moment *moment) {
    mw_playback later;
    return look_ahead(state, seconds, &later, NULL) == MW_OK &&
           mw_playback_get_single_clip(&later, moment);
}

bool mw_animator_get_single_clip(const mw_animator *animator, double ahead_seconds, uint32_t *clip,
                                 double *time_seconds) {
    if (mw_check_animator(animator, NULL) != MW_OK)
        return false;
    const mw_playback *state = mw_playback_of(animator);
    const mw_play *play = &state->plays[0];
    mw_clip_moment moment;
    if (is_plain_step(state, ahead_seconds))
        moment = (mw_clip_moment){play->clips[0].clip, 1, time_after(play, ahead_seconds)};
    else if (!find_single_clip(state, ahead_seconds, &moment))
        return false;
    if (clip)
        *clip = moment.clip;
    if (time_seconds)
        *time_seconds = moment.time_seconds;
    return true;
}
