/* Carrying playback over to another asset, by the names of its clips and masks. No motion is
 * adapted from one skeleton to another: the public function's "retarget" means only this. */
#include "runtime/animator/playback.h"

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
    if (layer->mask == MW_NONE)
        return MW_OK;
    const char *name = old->masks[layer->mask].name;
    layer->mask = mw_asset_find_mask(asset, name);
    if (layer->mask == MW_NONE)
        return mw_fail(error, MW_ERROR_MISMATCH,
                       "the new asset has no mask \"%s\"; take it off its layer first", name);
    return MW_OK;
}

mw_status mw_animator_retarget(mw_animator *animator, const mw_asset *asset, mw_error *error) {
    mw_status status = mw_check_animator(animator, error);
    if (status != MW_OK)
        return status;
    if (!asset)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the asset is NULL");
    mw_playback moved;
    mw_playback_copy(&moved, mw_playback_of(animator));
    for (uint32_t i = 0; status == MW_OK && i < moved.play_count; i++)
        status = move_play(&moved.plays[i], moved.asset, asset, error);
    for (uint32_t i = 0; status == MW_OK && moved.has_layers && i < MW_ANIMATOR_LAYERS; i++)
        status = move_layer(&moved.layers[i], moved.asset, asset, error);
    if (status != MW_OK)
        return status;
    moved.asset = asset;
    mw_playback_settle(&moved);
    mw_playback_copy(mw_playback_of(animator), &moved);
    return MW_OK;
}
