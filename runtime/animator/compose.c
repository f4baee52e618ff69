/* From an animator's plays to a pose. */
#include "runtime/animator/playback.h"

void mw_playback_get_moments(const mw_playback *state, const mw_play *play, float share,
                             mw_clip_moment *moments) {
    mw_clip_clock clocks[MW_ANIMATOR_BLEND_CLIPS];
    bool is_space = play->is_space;
    if (is_space)
        state->space_player->read_clocks(state->asset, play, clocks);
    for (uint32_t k = 0; k < play->clip_count; k++) {
        uint32_t clip = play->clips[k].clip;
        double duration = state->asset->clips[clip].info.duration_seconds;
        moments[k] =
            (mw_clip_moment){clip, share * play->clips[k].weight,
                             is_space ? mw_wrap_position(clocks[k].seconds, duration, true)
                                      : mw_stretch(play->position, play->length, duration)};
    }
}

void mw_playback_list_layer(const mw_playback *state, uint32_t layer, bool with_spaces,
                            mw_layer_contents *contents) {
    bool has_leader = mw_playback_find(state, layer, MW_ROLE_LEADING);
    contents->count = 0;
    contents->empty_share = has_leader ? 0 : mw_playback_get_lead(state, layer, 0);
    if (mw_playback_get_layer(state, layer).weight == 0)
        return;
    for (const mw_play *play = state->plays; play < state->plays + state->play_count; play++) {
        if (play->layer != layer || (play->is_space && !with_spaces))
            continue;
        float share = mw_playback_get_share(state, play, 0);
        if (play->clip_count == 0)
            contents->empty_share += share;
        mw_clip_moment *moments = contents->moments + contents->count;
        mw_playback_get_moments(state, play, share, moments);
        for (uint32_t k = 0; k < play->clip_count; k++)
            if (moments[k].weight > 0)
                contents->moments[contents->count++] = moments[k];
    }
}

/* The share of a blend space on layer 0, which is posed whole; 0 for any other play. */
static float share_as_space(const mw_playback *state, const mw_play *play) {
    return play->is_space && play->layer == 0 ? mw_playback_get_share(state, play, 0) : 0;
}

static void compose_base(const mw_playback *state, mw_pose *pose, mw_pose *const scratch[2]) {
    const mw_play *end = state->plays + state->play_count;
    mw_layer_contents base;
    mw_playback_list_layer(state, 0, false, &base);
    mw_mixer mixer = {.pose = pose, .scratch = scratch[0]};
    mw_mixer_expect(&mixer, base.empty_share);
    for (uint32_t i = 0; i < base.count; i++)
        mw_mixer_expect(&mixer, base.moments[i].weight);
    for (const mw_play *play = state->plays; play < end; play++)
        mw_mixer_expect(&mixer, share_as_space(state, play));
    mw_mixer_add_slots(&mixer, state->asset->rest_pose, base.empty_share);
    for (const mw_clip_moment *moment = base.moments; moment < base.moments + base.count; moment++)
        mw_mixer_add_clip(&mixer, moment->clip, moment->time_seconds, moment->weight);
    for (const mw_play *play = state->plays; play < end; play++) {
        float share = share_as_space(state, play);
        if (share == 0)
            continue;
        mw_pose *sampled = mixer.done_count ? scratch[0] : pose;
        state->space_player->sample(play, sampled, scratch[1]);
        mw_mixer_add_slots(&mixer, sampled->slots, share);
    }
}

/* The layer's ordinary clips are blended and laid over the pose, then its additive ones added. */
static void compose_layer(const mw_playback *state, uint32_t layer, mw_pose *pose,
                          mw_pose *const scratch[2]) {
    const mw_asset *asset = state->asset;
    mw_layer_contents contents;
    mw_playback_list_layer(state, layer, true, &contents);
    const mw_clip_moment *end = contents.moments + contents.count;
    mw_layer settings = mw_playback_get_layer(state, layer);
    mw_mask chosen = {.joint_weights = settings.joint_weights,
                      .morph_weights = settings.morph_weights};
    if (settings.mask != MW_NONE)
        mw_mask_from_asset(asset, settings.mask, &chosen, NULL);
    const mw_mask *mask = chosen.joint_weights ? &chosen : NULL;

    mw_mixer mixer = {.pose = scratch[0], .scratch = scratch[1]};
    for (const mw_clip_moment *moment = contents.moments; moment < end; moment++)
        if (!asset->clips[moment->clip].reference_pose)
            mw_mixer_expect(&mixer, moment->weight);
    for (const mw_clip_moment *moment = contents.moments; moment < end; moment++)
        if (!asset->clips[moment->clip].reference_pose)
            mw_mixer_add_clip(&mixer, moment->clip, moment->time_seconds, moment->weight);
    if (mixer.term_count)
        settings.apply(pose, scratch[0]->slots, NULL,
                       settings.weight * (float)fmin(mixer.total_weight, 1), mask);

    for (const mw_clip_moment *moment = contents.moments; moment < end; moment++) {
        const float *reference = asset->clips[moment->clip].reference_pose;
        if (reference &&
            mw_pose_sample(scratch[0], moment->clip, moment->time_seconds, NULL) == MW_OK)
            settings.apply(pose, scratch[0]->slots, reference, settings.weight * moment->weight,
                           mask);
    }
}

void mw_playback_compose(const mw_playback *state, mw_pose *pose, mw_pose *const scratch[2]) {
    compose_base(state, pose, scratch);
    for (uint32_t layer = 1; layer < MW_ANIMATOR_LAYERS && !state->is_steady; layer++)
        compose_layer(state, layer, pose, scratch);
    if (state->has_transition)
        state->transition.apply(state->transition.gap, state->transition.seconds, pose);
}

bool mw_playback_get_single_clip(const mw_playback *state, mw_clip_moment *moment) {
    mw_layer_contents contents;
    mw_playback_list_layer(state, 0, false, &contents);
    if (contents.count != 1 || contents.empty_share > 0 || state->has_transition)
        return false;
    for (uint32_t i = 0; i < state->play_count; i++)
        if (share_as_space(state, &state->plays[i]) > 0)
            return false;
    *moment = contents.moments[0];
    for (uint32_t layer = 1; layer < MW_ANIMATOR_LAYERS; layer++) {
        mw_playback_list_layer(state, layer, true, &contents);
        if (contents.count)
            return false;
    }
    return true;
}
