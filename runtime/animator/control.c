/* Telling an animator what to play, and asking what it plays. */
#include "runtime/animator/playback.h"
#include "runtime/base/options.h"

#include <inttypes.h>

static mw_status check_layer(const mw_animator *animator, uint32_t layer, mw_error *error) {
    mw_status status = mw_check_animator(animator, error);
    if (status == MW_OK && layer >= MW_ANIMATOR_LAYERS)
        return mw_fail(error, MW_ERROR_ARGUMENT, "no layer %" PRIu32 ": an animator has %u", layer,
                       MW_ANIMATOR_LAYERS);
    return status;
}

static mw_status check_fade(float seconds, mw_error *error) {
    if (!(seconds >= 0 && isfinite(seconds)))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the fade is %g seconds; it must be finite and not negative", seconds);
    return MW_OK;
}

mw_status mw_play_options_read(const mw_animator *animator, const mw_play_options *options,
                               mw_play_options *chosen, mw_error *error) {
    mw_status status = mw_options_read(chosen, sizeof *chosen, options, "mw_play_options", error);
    if (status == MW_OK)
        status = check_layer(animator, chosen->layer, error);
    if (status != MW_OK)
        return status;
    if (!isfinite(chosen->time_seconds) || !isfinite(chosen->speed))
        return mw_fail(error, MW_ERROR_ARGUMENT, "the time or the speed is not finite");
    if (chosen->wrap > MW_WRAP_CLAMP)
        return mw_fail(error, MW_ERROR_ARGUMENT, "wrap is %" PRIu32 ", which is no mw_wrap",
                       chosen->wrap);
    if (chosen->flags & ~(uint32_t)(MW_PLAY_PAUSED | MW_PLAY_MATCH_PHASE) || chosen->reserved)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "mw_play_options sets `reserved`, or a flag that is no MW_PLAY_");
    return check_fade(chosen->fade_seconds, error);
}

/* Keeps the clips that have a weight. A failure leaves `play` half written. */
static mw_status set_clips(const mw_asset *asset, mw_play *play, const mw_clip_weight *clips,
                           uint32_t count, mw_error *error) {
    mw_status status = mw_check_clip_weights(asset, clips, count, error);
    if (status != MW_OK)
        return status;
    double total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += clips[i].weight;
    play->clip_count = 0;
    play->is_space = false;
    for (uint32_t i = 0; i < count; i++) {
        float weight = (float)(clips[i].weight / total);
        if (weight == 0)
            continue;
        if (play->clip_count == MW_ANIMATOR_BLEND_CLIPS)
            return mw_fail(error, MW_ERROR_LIMIT,
                           "more than %u clips have a weight; zero the lightest, or use "
                           "mw_pose_blend_in_phase",
                           MW_ANIMATOR_BLEND_CLIPS);
        play->clips[play->clip_count++] = (mw_clip_weight){clips[i].clip, weight};
    }
    return MW_OK;
}

static void seek(const mw_asset *asset, mw_play *play, double time_seconds) {
    play->is_fresh = true;
    if (!play->is_space) {
        play->length = mw_play_get_duration(asset, play);
        play->position = mw_wrap_position(time_seconds, play->length, play->loops);
        return;
    }
    double cycle_seconds = play->space.cycle_seconds;
    play->length = 1;
    play->position = mw_wrap_position(fmod(time_seconds, cycle_seconds) / cycle_seconds, 1, true);
    /* They tell the strides of a long clip apart. */
    double laps = round(time_seconds / cycle_seconds - play->position);
    play->laps = fabs(laps) < UINT32_MAX ? laps : 0;
    play->space.own_seconds = time_seconds;
}

void mw_playback_start(mw_playback *state, const mw_play_options *options, mw_play play) {
    float speed = options->speed != 0 ? options->speed : 1;
    play.speed = options->flags & MW_PLAY_PAUSED ? 0 : speed;
    play.fade_seconds = options->fade_seconds;
    play.layer = (uint8_t)options->layer;
    play.loops = options->wrap == MW_WRAP_LOOP;
    play.matches_phase = options->flags & MW_PLAY_MATCH_PHASE;
    seek(state->asset, &play, options->time_seconds);
    mw_playback_add(state, &play);
}

static mw_status start(mw_playback *state, const mw_play_options *options,
                       const mw_clip_weight *clips, uint32_t count, mw_error *error) {
    mw_play play = {0};
    mw_status status = set_clips(state->asset, &play, clips, count, error);
    if (status == MW_OK)
        mw_playback_start(state, options, play);
    return status;
}

mw_status mw_animator_play(mw_animator *animator, const mw_play_options *options, mw_error *error) {
    mw_play_options chosen;
    mw_status status = mw_play_options_read(animator, options, &chosen, error);
    if (status != MW_OK)
        return status;
    return start(mw_playback_of(animator), &chosen, &(mw_clip_weight){chosen.clip, 1}, 1, error);
}

mw_status mw_animator_play_blend(mw_animator *animator, const mw_play_options *options,
                                 const mw_clip_weight *clips, uint32_t count, mw_error *error) {
    mw_play_options chosen;
    mw_status status = mw_play_options_read(animator, options, &chosen, error);
    return status == MW_OK ? start(mw_playback_of(animator), &chosen, clips, count, error) : status;
}

mw_status mw_animator_stop(mw_animator *animator, uint32_t layer, float fade_seconds,
                           mw_error *error) {
    mw_status status = check_layer(animator, layer, error);
    if (status == MW_OK)
        status = check_fade(fade_seconds, error);
    if (status == MW_OK)
        mw_playback_add(mw_playback_of(animator),
                        &(mw_play){.fade_seconds = fade_seconds, .layer = (uint8_t)layer});
    return status;
}

static mw_status check_upper_layer(const mw_animator *animator, uint32_t layer, mw_error *error) {
    mw_status status = check_layer(animator, layer, error);
    if (status == MW_OK && layer == 0)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "layer 0 has nothing below it, so no mask or weight; use a later layer");
    return status;
}

static mw_layer *edit_layer(mw_playback *state, uint32_t layer) {
    for (uint32_t i = 0; i < MW_ANIMATOR_LAYERS; i++)
        state->layers[i] = mw_playback_get_layer(state, i);
    state->has_layers = true;
    return &state->layers[layer];
}

mw_status mw_animator_set_layer(mw_animator *animator, uint32_t layer, uint32_t mask, float weight,
                                mw_error *error) {
    mw_playback *state = mw_playback_of(animator);
    mw_status status = check_upper_layer(animator, layer, error);
    if (status == MW_OK)
        status = mw_check_share(weight, error);
    if (status == MW_OK && mask != MW_NONE)
        status = mw_mask_from_asset(state->asset, mask, &(mw_mask){0}, error);
    if (status != MW_OK)
        return status;
    mw_layer *settings = edit_layer(state, layer);
    *settings = (mw_layer){.mask = mask, .weight = weight, .apply = settings->apply};
    return MW_OK;
}

/* A baked mask is kept by its index, which lasts through a save or a change of asset. */
mw_status mw_animator_set_layer_mask(mw_animator *animator, uint32_t layer, const mw_mask *mask,
                                     float weight, mw_error *error) {
    mw_playback *state = mw_playback_of(animator);
    mw_status status = check_upper_layer(animator, layer, error);
    if (status == MW_OK)
        status = mw_check_mask(state->asset, mask, error);
    if (status != MW_OK)
        return status;
    uint32_t baked = MW_NONE;
    for (uint32_t i = 0; mask && i < state->asset->info.mask_count; i++)
        if (mask->joint_weights == state->asset->masks[i].joint_weights &&
            mask->morph_weights == state->asset->masks[i].morph_weights)
            baked = i;
    status = mw_animator_set_layer(animator, layer, baked, weight, error);
    if (status == MW_OK && mask && baked == MW_NONE) {
        state->layers[layer].joint_weights = mask->joint_weights;
        state->layers[layer].morph_weights = mask->morph_weights;
    }
    return status;
}

mw_status mw_animator_set_layer_space(mw_animator *animator, uint32_t layer, mw_layer_space space,
                                      mw_error *error) {
    mw_status status = check_upper_layer(animator, layer, error);
    if (status != MW_OK)
        return status;
    if (space != MW_LAYER_LOCAL && space != MW_LAYER_MODEL)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the space is %d, which is no mw_layer_space",
                       (int)space);
    edit_layer(mw_playback_of(animator), layer)->apply =
        space == MW_LAYER_MODEL ? mw_pose_apply_model_layer : mw_pose_apply_layer;
    return MW_OK;
}

/* NULL if the layer is stopped. */
static mw_play *find_latest(const mw_playback *state, uint32_t layer) {
    mw_play *waiting = mw_playback_find(state, layer, MW_ROLE_WAITING);
    mw_play *play = waiting ? waiting : mw_playback_find(state, layer, MW_ROLE_LEADING);
    return play && play->clip_count ? play : NULL;
}

mw_status mw_playback_require_latest(const mw_animator *animator, uint32_t layer, mw_play **play,
                                     mw_error *error) {
    mw_status status = check_layer(animator, layer, error);
    if (status != MW_OK)
        return status;
    *play = find_latest(mw_playback_of(animator), layer);
    if (!*play)
        return mw_fail(error, MW_ERROR_STATE,
                       "layer %" PRIu32 " is stopped; call mw_animator_play first", layer);
    return MW_OK;
}

mw_status mw_animator_set_blend(mw_animator *animator, uint32_t layer, const mw_clip_weight *clips,
                                uint32_t count, mw_error *error) {
    mw_play *play;
    mw_status status = mw_playback_require_latest(animator, layer, &play, error);
    if (status != MW_OK)
        return status;
    mw_playback *state = mw_playback_of(animator);
    mw_play changed = *play;
    status = set_clips(state->asset, &changed, clips, count, error);
    if (status != MW_OK)
        return status;
    if (changed.length == 0)
        seek(state->asset, &changed, 0);
    if (play->is_space)
        state->space_player->match_step(state->asset, &changed, play);
    changed.is_fresh = play->is_fresh;
    *play = changed;
    mw_playback_settle(state);
    return MW_OK;
}

mw_status mw_animator_set_speed(mw_animator *animator, uint32_t layer, float speed,
                                mw_error *error) {
    if (!isfinite(speed))
        return mw_fail(error, MW_ERROR_ARGUMENT, "the speed is not finite");
    mw_play *play;
    mw_status status = mw_playback_require_latest(animator, layer, &play, error);
    if (status == MW_OK)
        play->speed = speed;
    return status;
}

mw_status mw_animator_set_time(mw_animator *animator, uint32_t layer, double time_seconds,
                               mw_error *error) {
    if (!isfinite(time_seconds))
        return mw_fail(error, MW_ERROR_ARGUMENT, "the time is not finite");
    mw_play *play;
    mw_status status = mw_playback_require_latest(animator, layer, &play, error);
    if (status != MW_OK)
        return status;
    seek(mw_playback_of(animator)->asset, play, time_seconds);
    play->matches_phase = false;
    mw_playback_settle(mw_playback_of(animator));
    return MW_OK;
}

static mw_layer_state describe(const mw_playback *state, const mw_play *play) {
    const mw_clip_weight *heaviest = play->clips;
    for (uint32_t i = 1; i < play->clip_count; i++)
        if (play->clips[i].weight > heaviest->weight)
            heaviest = &play->clips[i];
    double duration = mw_play_get_duration(state->asset, play);
    bool has_stopped = play->position == (play->speed < 0 ? 0 : play->length) || duration == 0;
    return (mw_layer_state){.clip = heaviest->clip,
                            .time_seconds = mw_stretch(play->position, play->length, duration),
                            .duration_seconds = duration,
                            .speed = play->speed,
                            .share = mw_playback_get_share(state, play, 0),
                            .is_finished = !play->loops && has_stopped};
}

mw_status mw_animator_read_layer(const mw_animator *animator, uint32_t layer, mw_layer_state *state,
                                 mw_error *error) {
    mw_status status = check_layer(animator, layer, error);
    if (status != MW_OK)
        return status;
    const mw_play *play = find_latest(mw_playback_of(animator), layer);
    mw_layer_state found =
        play ? describe(mw_playback_of(animator), play) : (mw_layer_state){.clip = MW_NONE};
    return mw_result_write(state, &found, sizeof found, "mw_layer_state", error);
}
