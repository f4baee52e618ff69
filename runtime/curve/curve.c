#include "runtime/base/error.h"
#include "runtime/pose/mix.h"

#include <marrow/curve.h>

#include <inttypes.h>
#include <math.h>
#include <string.h>

const char *mw_clip_get_curve_name(const mw_asset *asset, uint32_t clip, uint32_t curve) {
    if (!mw_asset_get_clip(asset, clip))
        return NULL;
    const mw_clip_curves *curves = &asset->clips[clip].curves;
    return curve < curves->count ? curves->strings + curves->records[curve].name : NULL;
}

uint32_t mw_clip_find_curve(const mw_asset *asset, uint32_t clip, const char *name) {
    const char *found;
    for (uint32_t i = 0; name && (found = mw_clip_get_curve_name(asset, clip, i)); i++)
        if (strcmp(found, name) == 0)
            return i;
    return MW_NONE;
}

/* Opening has not read the keys, so this is safe in any order of them. */
static float join_keys(const mwf_curve_key *keys, uint32_t count, double frame) {
    uint32_t first = 0;
    for (uint32_t last = count - 1; first < last;) {
        uint32_t middle = last - (last - first) / 2;
        if (keys[middle].frame <= frame)
            first = middle;
        else
            last = middle - 1;
    }
    const mwf_curve_key *key = &keys[first];
    if (first + 1 == count || key[1].frame <= key->frame)
        return key->value;
    double share = (frame - key->frame) / (key[1].frame - key->frame);
    return (float)(key->value + ((double)key[1].value - key->value) * share);
}

mw_status mw_clip_sample_curve(const mw_asset *asset, uint32_t clip, uint32_t curve,
                               double time_seconds, float *value, mw_error *error) {
    if (!asset || !value)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the asset or the place for the value is NULL");
    if (clip >= asset->info.clip_count)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "there is no clip %" PRIu32 "; the asset has %" PRIu32, clip,
                       asset->info.clip_count);
    const mw_clip_curves *curves = &asset->clips[clip].curves;
    if (curve != MW_NONE && curve >= curves->count)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "there is no curve %" PRIu32 "; the clip has %" PRIu32, curve,
                       curves->count);
    if (isnan(time_seconds))
        return mw_fail(error, MW_ERROR_ARGUMENT, "the time is NaN");
    *value = 0;
    if (curve == MW_NONE)
        return MW_OK;
    const mwf_named_curve *record = &curves->records[curve];
    float fraction;
    uint32_t frame = mw_clip_locate(asset->clips[clip].record, time_seconds, &fraction);
    *value =
        join_keys(curves->keys + record->first_key, record->key_count, (double)frame + fraction);
    return MW_OK;
}

mw_status mw_blend_sample_curve(const mw_asset *asset, const mw_clip_moment *moments,
                                uint32_t count, const char *name, float *value, mw_error *error) {
    if (!moments || !name || !value)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the clips, the name or the result is NULL");
    mw_status status = mw_check_weights(&moments->weight, sizeof *moments, count, error);
    double sum = 0;
    double total = 0;
    for (const mw_clip_moment *at = moments; status == MW_OK && at < moments + count; at++) {
        float own = 0;
        status = mw_clip_sample_curve(asset, at->clip, mw_clip_find_curve(asset, at->clip, name),
                                      at->time_seconds, &own, error);
        sum += (double)at->weight * own;
        total += at->weight;
    }
    if (status == MW_OK)
        *value = (float)(sum / total);
    return status;
}
