/* Playback that a shader can follow from the clock alone.
 *
 * A play is a phase and a rate, in integers. A float's time would grow coarse within hours, but
 * phase + rate * ticks is exact at any age, and wraps just as a loop does. */
#include "runtime/animator/playback.h"
#include "runtime/base/options.h"
#include "runtime/gpu/asset.h"

#include <math.h>

/* A tick is 0.12 ms. More would shorten the three days that a difference of clocks can span. */
#define TICKS_PER_SECOND 8192.0
#define WHOLE_CLIP (1u << 30)
#define CLAMPS (1u << 31)

typedef struct gpu_play {
    uint32_t phase; /* at the start, up to WHOLE_CLIP; with CLAMPS */
    int32_t rate;   /* of the phase, in each tick */
} gpu_play;

typedef struct gpu_playback {
    uint32_t start;
    uint16_t fade_left; /* in ticks, at the start */
    uint16_t fade_length;
    uint16_t slots[2]; /* the latest play, and that which is fading out */
    gpu_play plays[2];
} gpu_playback;

_Static_assert(sizeof(gpu_playback) == sizeof(uint32_t[7]), "it fills mw_gpu_instance's words");

uint32_t mw_gpu_clock(double now_seconds) {
    double ticks = fmod(round(now_seconds * TICKS_PER_SECOND), 0x1p32);
    return isfinite(ticks) ? (uint32_t)(int64_t)ticks : 0;
}

static uint32_t phase_after(gpu_play play, int32_t ticks) {
    int64_t phase = (play.phase & ~CLAMPS) + (int64_t)play.rate * ticks;
    if (!(play.phase & CLAMPS))
        return (uint32_t)phase % WHOLE_CLIP;
    return CLAMPS | (phase < 0 ? 0 : phase > WHOLE_CLIP ? WHOLE_CLIP : (uint32_t)phase);
}

static mw_status check_call(const mw_gpu_instance *instance, const mw_gpu_asset *gpu,
                            double now_seconds, mw_error *error) {
    if (!instance || !gpu || !isfinite(now_seconds))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the instance or the asset is NULL, or the time is not finite");
    return MW_OK;
}

/* The same playback, with now as its start. */
static mw_status read_now(const mw_gpu_instance *instance, const mw_gpu_asset *gpu,
                          double now_seconds, gpu_playback *state, mw_error *error) {
    mw_status status = check_call(instance, gpu, now_seconds, error);
    if (status != MW_OK)
        return status;
    memcpy(state, instance->playback, sizeof *state);
    uint32_t slot_count = ((const mw_packed_asset *)gpu)->slot_count;
    if (state->slots[0] >= slot_count || state->slots[1] >= slot_count)
        return mw_fail(error, MW_ERROR_MISMATCH,
                       "the instance's playback is not of this asset; zero it first");
    uint32_t now = mw_gpu_clock(now_seconds);
    int32_t ticks = (int32_t)(now - state->start);
    int64_t left = (int64_t)state->fade_left - ticks;
    state->start = now;
    state->fade_left = (uint16_t)(left < 0                    ? 0
                                  : left > state->fade_length ? state->fade_length
                                                              : left);
    if (!state->fade_left)
        state->fade_length = 0;
    for (int i = 0; i < 2; i++)
        state->plays[i].phase = phase_after(state->plays[i], ticks);
    return MW_OK;
}

static double duration_of(const mw_gpu_asset *gpu, uint32_t slot) {
    const mw_clip_info *clip = mw_asset_get_clip(gpu->asset, mw_packed_get_slot(gpu, slot).clip);
    return clip ? clip->duration_seconds : 0;
}

static mw_status set_rate(gpu_play *play, double duration_seconds, double speed, mw_error *error) {
    double rate = 0;
    if (duration_seconds > 0)
        rate = round(speed / duration_seconds * (WHOLE_CLIP / TICKS_PER_SECOND));
    if (!isfinite(speed) || !(fabs(rate) <= INT32_MAX))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "a speed of %g is not finite, or too great for the clip", speed);
    play->rate = (int32_t)rate;
    return MW_OK;
}

/* Replaces the latest play. */
static mw_status start_clip(gpu_playback *state, const mw_gpu_asset *gpu, uint32_t clip,
                            mw_wrap wrap, double time_seconds, double speed, mw_error *error) {
    uint32_t slot = 0;
    mw_status status = mw_packed_find_slot(gpu, clip, &slot, error);
    if (status == MW_OK)
        status = mw_clip_wrap_time(gpu->asset, clip, wrap, time_seconds, &time_seconds, error);
    if (status != MW_OK)
        return status;
    double duration = duration_of(gpu, slot);
    uint32_t phase = duration > 0 ? (uint32_t)(time_seconds / duration * WHOLE_CLIP) : 0;
    state->slots[0] = (uint16_t)slot;
    state->plays[0].phase = phase | (wrap == MW_WRAP_CLAMP ? CLAMPS : 0);
    return set_rate(&state->plays[0], duration, speed, error);
}

static double part_of(gpu_play play) {
    return (double)(play.phase & ~CLAMPS) / WHOLE_CLIP;
}

static mw_status check_play(const mw_play_options *play, mw_error *error) {
    if (play->layer || play->reserved ||
        play->flags & ~(uint32_t)(MW_PLAY_PAUSED | MW_PLAY_MATCH_PHASE))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "a clip on the GPU has only layer 0, and MW_PLAY_PAUSED and "
                       "MW_PLAY_MATCH_PHASE for flags");
    if (!(play->fade_seconds >= 0 && play->fade_seconds <= MW_GPU_MAX_FADE_SECONDS))
        return mw_fail(error, MW_ERROR_ARGUMENT, "a fade on the GPU takes from 0 to %g seconds",
                       (double)MW_GPU_MAX_FADE_SECONDS);
    return MW_OK;
}

mw_status mw_gpu_instance_play(mw_gpu_instance *instance, const mw_gpu_asset *gpu,
                               const mw_play_options *options, double now_seconds,
                               mw_error *error) {
    mw_play_options play;
    gpu_playback state = {0};
    mw_status status = mw_options_read(&play, sizeof play, options, "mw_play_options", error);
    if (status == MW_OK)
        status = check_play(&play, error);
    if (status == MW_OK)
        status = read_now(instance, gpu, now_seconds, &state, error);
    if (status != MW_OK)
        return status;
    uint16_t fade = (uint16_t)round(play.fade_seconds * TICKS_PER_SECOND);
    if (fade && state.fade_left)
        return mw_fail(error, MW_ERROR_STATE,
                       "the instance is still fading; wait for a share of 1, or ask for no fade");
    const mw_clip_info *clip = mw_asset_get_clip(gpu->asset, play.clip);
    if (play.flags & MW_PLAY_MATCH_PHASE && state.slots[0] && clip)
        play.time_seconds = part_of(state.plays[0]) * clip->duration_seconds;
    state.fade_left = state.fade_length = fade;
    state.slots[1] = state.slots[0];
    state.plays[1] = state.plays[0];
    double speed = play.flags & MW_PLAY_PAUSED ? 0 : play.speed == 0 ? 1 : play.speed;
    status =
        start_clip(&state, gpu, play.clip, (mw_wrap)play.wrap, play.time_seconds, speed, error);
    if (status == MW_OK)
        memcpy(instance->playback, &state, sizeof state);
    return status;
}

mw_status mw_gpu_instance_set_speed(mw_gpu_instance *instance, const mw_gpu_asset *gpu, float speed,
                                    double now_seconds, mw_error *error) {
    gpu_playback state = {0};
    mw_status status = read_now(instance, gpu, now_seconds, &state, error);
    if (status == MW_OK)
        status = set_rate(&state.plays[0], duration_of(gpu, state.slots[0]), speed, error);
    if (status == MW_OK)
        memcpy(instance->playback, &state, sizeof state);
    return status;
}

static mw_layer_state describe(const gpu_playback *state, const mw_gpu_asset *gpu) {
    gpu_play play = state->plays[0];
    double duration = duration_of(gpu, state->slots[0]);
    bool is_at_end = duration == 0 || part_of(play) == (play.rate < 0 ? 0 : 1);
    return (mw_layer_state){
        .clip = mw_packed_get_slot(gpu, state->slots[0]).clip,
        .time_seconds = part_of(play) * duration,
        .duration_seconds = duration,
        .speed = (float)(play.rate * duration / (WHOLE_CLIP / TICKS_PER_SECOND)),
        .share = state->fade_left ? 1 - (float)state->fade_left / (float)state->fade_length : 1,
        .is_finished = play.phase & CLAMPS && is_at_end};
}

mw_status mw_gpu_instance_read(const mw_gpu_instance *instance, const mw_gpu_asset *gpu,
                               double now_seconds, mw_layer_state *state, mw_error *error) {
    gpu_playback now = {0};
    mw_status status = read_now(instance, gpu, now_seconds, &now, error);
    if (status != MW_OK)
        return status;
    mw_layer_state found = describe(&now, gpu);
    return mw_result_write(state, &found, sizeof found, "mw_layer_state", error);
}

static mw_status check_animator(const mw_animator *animator, const mw_gpu_asset *gpu,
                                mw_error *error) {
    mw_status status = mw_check_animator(animator, error);
    if (status == MW_OK && mw_playback_of(animator)->asset != gpu->asset)
        return mw_fail(error, MW_ERROR_MISMATCH, "the animator is of another asset");
    return status;
}

mw_status mw_gpu_instance_from_animator(mw_gpu_instance *instance, const mw_gpu_asset *gpu,
                                        const mw_animator *animator, double now_seconds,
                                        mw_error *error) {
    mw_status status = check_call(instance, gpu, now_seconds, error);
    if (status == MW_OK)
        status = check_animator(animator, gpu, error);
    if (status != MW_OK)
        return status;
    const mw_playback *source = mw_playback_of(animator);
    const mw_play *play = &source->plays[0];
    gpu_playback state = {.start = mw_gpu_clock(now_seconds)};
    uint32_t clip = MW_NONE;
    double time_seconds = 0;
    if (source->play_count || source->has_transition) {
        /* A fade that has only just begun shows one clip too, but not for long. */
        if (source->play_count != 1 || play->layer || play->role != MW_ROLE_LEADING ||
            !mw_animator_get_single_clip(animator, 0, &clip, &time_seconds))
            return mw_fail(error, MW_ERROR_STATE,
                           "the animator is mixing clips; bring it to one clip on layer 0 first");
        status = start_clip(&state, gpu, clip, play->loops ? MW_WRAP_LOOP : MW_WRAP_CLAMP,
                            time_seconds, play->speed, error);
    }
    if (status == MW_OK)
        memcpy(instance->playback, &state, sizeof state);
    return status;
}

mw_status mw_gpu_instance_to_animator(const mw_gpu_instance *instance, const mw_gpu_asset *gpu,
                                      mw_animator *animator, double now_seconds, mw_error *error) {
    gpu_playback state = {0};
    mw_status status = read_now(instance, gpu, now_seconds, &state, error);
    if (status == MW_OK)
        status = check_animator(animator, gpu, error);
    if (status != MW_OK)
        return status;
    if (state.fade_left)
        return mw_fail(error, MW_ERROR_STATE,
                       "the instance is still fading; wait for a share of 1");
    mw_layer_state now = describe(&state, gpu);
    if (now.clip == MW_NONE)
        return mw_animator_stop(animator, 0, 0, error);
    mw_wrap wrap = state.plays[0].phase & CLAMPS ? MW_WRAP_CLAMP : MW_WRAP_LOOP;
    mw_play_options play = {.struct_size = sizeof play,
                            .clip = now.clip,
                            .time_seconds = now.time_seconds,
                            .speed = now.speed,
                            .wrap = (uint32_t)wrap,
                            .flags = now.speed == 0 ? MW_PLAY_PAUSED : 0};
    return mw_animator_play(animator, &play, error);
}
