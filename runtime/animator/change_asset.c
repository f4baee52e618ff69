/* Carrying playback over to another asset, by the names of its clips, blend spaces and masks. */
#include "runtime/animator/playback.h"
#include "runtime/transition/transition.h"

/* A single clip keeps its time, and a blend its phase. */
static mw_status move_play(mw_play *play, const mw_asset *old, const mw_asset *asset,
                           mw_error *error) {
    double old_duration = mw_mean_duration(old, play->clips, play->clip_count);
    for (uint32_t i = 0; i < play->clip_count; i++) {
        const char *name = old->clips[play->clips[i].clip].info.name;
        play->clips[i].clip = mw_asset_find_clip(asset, name);
        if (play->clips[i].clip == MW_NONE)
            return mw_fail(error, MW_ERROR_MISMATCH,
                           "the new asset has no clip \"%s\"; play one that both assets have first",
                           name);
    }
    double duration = mw_mean_duration(asset, play->clips, play->clip_count);
    if (duration != old_duration && (play->clip_count == 1 || play->length == 0)) {
        double time_seconds = mw_stretch(play->position, play->length, old_duration);
        play->position = mw_wrap_position(time_seconds, duration, play->loops);
        play->length = duration;
    }
    return MW_OK;
}

static mw_status move_layer(mw_layer *layer, const mw_asset *old, const mw_asset *asset,
                            mw_error *error) {
    if (layer->joint_weights &&
        (old->info.skeleton_hash != asset->info.skeleton_hash ||
         old->info.joint_count != asset->info.joint_count ||
         (layer->morph_weights && old->info.morph_count != asset->info.morph_count)))
        return mw_fail(
            error, MW_ERROR_MISMATCH,
            "a mask of your own does not fit the new asset; take it off its layer first");
    if (layer->mask == MW_NONE)
        return MW_OK;
    const char *name = old->masks[layer->mask].name;
    layer->mask = mw_asset_find_mask(asset, name);
    if (layer->mask == MW_NONE)
        return mw_fail(error, MW_ERROR_MISMATCH,
                       "the new asset has no mask \"%s\"; take it off its layer first", name);
    return MW_OK;
}

mw_status mw_animator_set_asset(mw_animator *animator, const mw_asset *asset, mw_error *error) {
    mw_status status = mw_check_animator(animator, error);
    if (status != MW_OK)
        return status;
    if (!asset)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the asset is NULL");
    mw_playback moved;
    mw_playback_copy(&moved, mw_playback_of(animator));
    for (uint32_t i = 0; status == MW_OK && i < moved.play_count; i++)
        status = (moved.plays[i].is_space ? moved.space_player->change_asset
                                          : move_play)(&moved.plays[i], moved.asset, asset, error);
    for (uint32_t i = 0; status == MW_OK && moved.has_layers && i < MW_ANIMATOR_LAYERS; i++)
        status = move_layer(&moved.layers[i], moved.asset, asset, error);
    if (status != MW_OK)
        return status;
    moved.asset = asset;
    moved.has_transition = moved.has_transition && mw_transition_fits(moved.transition.gap, asset);
    mw_playback_settle(&moved);
    mw_playback_copy(mw_playback_of(animator), &moved);
    return MW_OK;
}

mw_status mw_animator_retarget(mw_animator *animator, const mw_asset *asset, mw_error *error) {
    return mw_animator_set_asset(animator, asset, error);
}
