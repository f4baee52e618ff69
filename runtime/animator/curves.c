/* A curve's value through an animator's layers, by the rules that compose.c has for a morph. */
#include "runtime/animator/playback.h"
#include "runtime/animator/saved.h"
#include "runtime/transition/transition.h"

#include <marrow/curve.h>

static double lay_over(const mw_playback *state, uint32_t layer, const char *name, double below) {
    mw_layer_contents contents;
    mw_playback_list_layer(state, layer, true, &contents);
    mw_layer settings = mw_playback_get_layer(state, layer);
    bool is_masked = settings.mask != MW_NONE || settings.joint_weights;
    double change = 0;
    for (const mw_clip_moment *at = contents.moments; at < contents.moments + contents.count;
         at++) {
        const mw_clip *clip = &state->asset->clips[at->clip];
        uint32_t curve = mw_clip_find_curve(state->asset, at->clip, name);
        bool adds = layer > 0 && clip->reference_pose;
        if (curve == MW_NONE && (is_masked || adds))
            continue;
        float value = 0;
        mw_clip_sample_curve(state->asset, at->clip, curve, at->time_seconds, &value, NULL);
        double reference = adds && clip->curves.references ? clip->curves.references[curve] : 0;
        change += at->weight * (value - (adds ? reference : below));
    }
    return below + settings.weight * change;
}

float mw_playback_get_curve(const mw_playback *state, const char *name) {
    double value = 0;
    for (uint32_t layer = 0; layer < MW_ANIMATOR_LAYERS; layer++)
        value = lay_over(state, layer, name, value);
    if (!state->has_transition)
        return (float)value;
    const mw_transition *gap = state->transition.gap;
    mw_decay left = mw_decay_at(state->transition.seconds, gap->duration_seconds);
    uint32_t hash = mw_hash_name(name);
    for (const mw_curve_gap *curve = gap->curves; curve < gap->curves + gap->curve_count; curve++)
        if (curve->name_hash == hash)
            value += left.of_value * curve->value + left.of_rate * curve->rate;
    return (float)value;
}

mw_status mw_animator_get_curve(const mw_animator *animator, const char *name, float *value,
                                mw_error *error) {
    mw_status status = mw_check_animator(animator, error);
    if (status != MW_OK)
        return status;
    if (!name || !value)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the name or the place for the value is NULL");
    *value = mw_playback_get_curve(mw_playback_of(animator), name);
    return MW_OK;
}
