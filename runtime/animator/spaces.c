/* Blend spaces as plays. A space that is advanced alone is a playback of one, too. */
#include "runtime/animator/playback.h"
#include "runtime/blend_space/space.h"

#include <inttypes.h>

static mw_space_mix mix_of(const mw_asset *asset, const mw_play *play) {
    mw_space space = mw_space_find(asset, play->space.index);
    return mw_space_weigh(&space, play->space.position);
}

static mw_blend_space state_of(const mw_play *play) {
    return (mw_blend_space){.index = play->space.index,
                            .position = {play->space.position[0], play->space.position[1]},
                            .cycles = play->laps + play->position,
                            .seconds = play->space.own_seconds};
}

static void set_mix(mw_play *play, const mw_blend_space *state, const mw_space_mix *mix) {
    play->is_space = true;
    play->space.index = state->index;
    memcpy(play->space.position, state->position, sizeof state->position);
    play->space.cycle_seconds = (float)mix->cycle_seconds;
    play->clip_count = (uint8_t)mix->count;
    for (uint32_t i = 0; i < mix->count; i++)
        play->clips[i] = (mw_clip_weight){mix->terms[i].clip, mix->terms[i].weight};
}

mw_status mw_play_set_space(const mw_asset *asset, mw_play *play, uint32_t index,
                            const float position[2], mw_error *error) {
    if (!position)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the position is NULL");
    mw_blend_space state = {.index = index, .position = {position[0], position[1]}};
    mw_space_mix mix;
    mw_status status = mw_space_resolve(asset, &state, &mix, error);
    if (status == MW_OK)
        set_mix(play, &state, &mix);
    return status;
}

static void read_clocks(const mw_asset *asset, const mw_play *play, mw_clip_clock *clocks) {
    mw_space_mix mix = mix_of(asset, play);
    mw_blend_space state = state_of(play);
    for (uint32_t i = 0; i < mix.count; i++) {
        const mw_space_term *term = &mix.terms[i];
        clocks[i] =
            (mw_clip_clock){mw_space_term_get_seconds(term, state.cycles, state.seconds),
                            term->cycle_seconds > 0 ? term->cycle_seconds : mix.cycle_seconds};
    }
}

static mw_root_delta get_root_delta(const mw_asset *asset, const mw_play *play, double seconds) {
    mw_space_mix mix = mix_of(asset, play);
    return mw_velocity_follow(asset, &mix.velocity, seconds * play->speed);
}

static void sample(const mw_play *play, mw_pose *pose, mw_pose *scratch) {
    mw_space_mix mix = mix_of(pose->asset, play);
    mw_blend_space state = state_of(play);
    mw_space_sample(&mix, state.cycles, state.seconds, pose, scratch);
}

static mw_status change_asset(mw_play *play, const mw_asset *old, const mw_asset *asset,
                              mw_error *error) {
    mw_space space = mw_space_find(old, play->space.index);
    uint32_t index = mw_asset_find_blend_space(asset, mw_space_get_name(&space));
    if (index == MW_NONE)
        return mw_fail(error, MW_ERROR_MISMATCH,
                       "the new asset has no blend space \"%s\"; play something that both assets "
                       "have first",
                       mw_space_get_name(&space));
    return mw_play_set_space(asset, play, index, play->space.position, error);
}

/* The point of the heaviest clip of `blend` that the space keeps in step, or NULL. */
static const mwf_blend_point *find_gait(const mw_space *space, const mw_play *blend) {
    const mwf_blend_point *points = space->tables->points + space->record->first_point;
    const mwf_blend_point *gait = NULL;
    float weight = 0;
    for (uint32_t i = 0; i < space->record->point_count; i++)
        for (uint32_t k = 0; points[i].cycle_count && k < blend->clip_count; k++)
            if (blend->clips[k].clip == space->first_clip + points[i].clip &&
                blend->clips[k].weight > weight) {
                gait = &points[i];
                weight = blend->clips[k].weight;
            }
    return gait;
}

/* A space's cycle starts as a foot lands, which may be anywhere in a clip. */
static bool match_step(const mw_asset *asset, mw_play *play, const mw_play *leader) {
    if (play->is_space && leader->is_space) {
        play->laps = leader->laps;
        play->position = leader->position;
        return true;
    }
    mw_space space = mw_space_find(asset, (play->is_space ? play : leader)->space.index);
    const mwf_blend_point *gait = find_gait(&space, play->is_space ? leader : play);
    if (!gait || leader->length == 0)
        return false;
    double duration = asset->clips[space.first_clip + gait->clip].info.duration_seconds;
    double origin = gait->origin_seconds / duration;
    if (play->is_space) {
        double cycles = (leader->position / leader->length - origin) * gait->cycle_count;
        mw_time_span span = mw_time_span_between(0, cycles, 1, true);
        play->laps = span.wraps;
        play->position = span.to;
    } else {
        double phase = origin + (leader->laps + leader->position) / gait->cycle_count;
        play->position =
            mw_wrap_position((phase - floor(phase)) * play->length, play->length, play->loops);
    }
    return true;
}

const mw_space_player mw_the_space_player = {read_clocks, get_root_delta, sample, change_asset,
                                             match_step};

mw_status mw_animator_play_blend_space(mw_animator *animator, const mw_play_options *options,
                                       uint32_t index, const float position[2], mw_error *error) {
    mw_playback *state = mw_playback_of(animator);
    mw_play_options chosen;
    mw_play play = {0};
    mw_status status = mw_play_options_read(animator, options, &chosen, error);
    if (status == MW_OK)
        status = mw_play_set_space(state->asset, &play, index, position, error);
    if (status != MW_OK)
        return status;
    if (chosen.wrap != MW_WRAP_LOOP)
        return mw_fail(error, MW_ERROR_ARGUMENT, "a blend space has no end, so it must loop");
    state->space_player = &mw_the_space_player;
    mw_playback_start(state, &chosen, play);
    return MW_OK;
}

static mw_status require_space(const mw_animator *animator, uint32_t layer, mw_play **play,
                               mw_error *error) {
    mw_status status = mw_playback_require_latest(animator, layer, play, error);
    if (status == MW_OK && !(*play)->is_space)
        return mw_fail(error, MW_ERROR_STATE,
                       "layer %" PRIu32
                       " plays no blend space; call mw_animator_play_blend_space first",
                       layer);
    return status;
}

mw_status mw_animator_set_blend_position(mw_animator *animator, uint32_t layer,
                                         const float position[2], mw_error *error) {
    mw_playback *state = mw_playback_of(animator);
    mw_play *play;
    mw_status status = require_space(animator, layer, &play, error);
    if (status == MW_OK)
        status = mw_play_set_space(state->asset, play, play->space.index, position, error);
    if (status == MW_OK)
        mw_playback_settle(state);
    return status;
}

mw_status mw_animator_get_blend_space(const mw_animator *animator, uint32_t layer,
                                      mw_blend_space *space, mw_error *error) {
    if (!space)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the result is NULL");
    mw_play *play;
    mw_status status = require_space(animator, layer, &play, error);
    if (status == MW_OK)
        *space = state_of(play);
    return status;
}

mw_status mw_blend_space_advance(const mw_asset *asset, mw_blend_space *space, double seconds,
                                 mw_event_function *on_event, void *context, mw_motion *root_delta,
                                 mw_error *error) {
    mw_space_mix mix;
    mw_status status = mw_space_resolve(asset, space, &mix, error);
    if (status != MW_OK)
        return status;
    if (!isfinite(seconds))
        return mw_fail(error, MW_ERROR_ARGUMENT, "the step is not finite");
    mw_time_span start = mw_time_span_between(0, space->cycles, 1, true);
    mw_play play = {.position = start.to,
                    .length = 1,
                    .laps = start.wraps,
                    .speed = seconds < 0 ? -1 : 1,
                    .loops = true,
                    .is_fresh = space->cycles == 0 && space->seconds == 0 && seconds != 0};
    play.space.own_seconds = space->seconds;
    set_mix(&play, space, &mix);
    mw_animator alone;
    mw_playback *state = mw_playback_of(&alone);
    mw_animator_init(&alone, asset, NULL);
    state->space_player = &mw_the_space_player;
    mw_playback_add(state, &play);
    status = mw_playback_step(state, fabs(seconds), on_event, context, root_delta, error);
    if (status == MW_OK) {
        /* The callback may have moved the position. */
        mw_blend_space moved = state_of(&state->plays[0]);
        space->cycles = moved.cycles;
        space->seconds = moved.seconds;
    }
    return status;
}
