/* Reading a saved animator. The checksum catches accidents; bytes that pass it may still be forged,
 * so every rule that playback.h states is checked as well. */
#include "runtime/animator/playback.h"
#include "runtime/animator/saved.h"
#include "runtime/base/options.h"
#include "runtime/blend_space/space.h"
#include "runtime/transition/transition.h"

#include <float.h>

/* What rounding may add to shares or weights that sum to 1. */
#define SUM_SLACK 1e-3
/* A timeline outside these would make a rate that is not finite. */
#define LEAST_LENGTH 1e-60
#define MOST_LENGTH 1e60
/* So that a gap's rate, times its duration, is still a float. */
#define MOST_GAP 1e30f

/* After the first fault it gives zeroes, and reports no other. */
typedef struct reader {
    const uint8_t *at;
    const uint8_t *end;
    const mw_asset *asset;
    mw_status status;
    mw_error *error;
} reader;

static void require(reader *in, bool holds, const char *what) {
    if (!holds && in->status == MW_OK)
        in->status =
            mw_fail(in->error, MW_ERROR_CORRUPT, "the saved animator is damaged: %s", what);
}

static void require_match(reader *in, bool holds, const char *what) {
    if (!holds && in->status == MW_OK)
        in->status = mw_fail(in->error, MW_ERROR_MISMATCH, "the saved animator %s", what);
}

static uint64_t take_bits(reader *in, size_t size_bytes) {
    require(in, (size_t)(in->end - in->at) >= size_bytes, "it ends too soon");
    uint64_t bits = 0;
    for (size_t i = 0; in->status == MW_OK && i < size_bytes; i++)
        bits |= (uint64_t)*in->at++ << 8 * i;
    return bits;
}

static uint32_t take_u32(reader *in) {
    return (uint32_t)take_bits(in, sizeof(uint32_t));
}

static uint32_t take_count(reader *in) {
    uint64_t count = 0;
    uint64_t byte = 128;
    for (int shift = 0; byte >= 128 && shift < 32; shift += 7) {
        byte = take_bits(in, 1);
        count |= byte % 128 << shift;
    }
    require(in, byte < 128 && count <= UINT32_MAX, "a count is too large");
    return in->status == MW_OK ? (uint32_t)count : 0;
}

static float take_float(reader *in, float least, float most) {
    uint32_t bits = take_u32(in);
    float value;
    memcpy(&value, &bits, sizeof value);
    require(in, value >= least && value <= most, "a number is out of range, or is NaN");
    return in->status == MW_OK ? value : 0;
}

static double take_double(reader *in, double least, double most) {
    uint64_t bits = take_bits(in, sizeof bits);
    double value;
    memcpy(&value, &bits, sizeof value);
    require(in, value >= least && value <= most, "a time is out of range, or is NaN");
    return in->status == MW_OK ? value : 0;
}

/* Each is NULL past the last. */
typedef const char *name_function(const mw_asset *asset, uint32_t index);

static const char *clip_name(const mw_asset *asset, uint32_t index) {
    return index < asset->info.clip_count ? asset->clips[index].info.name : NULL;
}

static const char *mask_name(const mw_asset *asset, uint32_t index) {
    return index < asset->info.mask_count ? asset->masks[index].name : NULL;
}

static const char *space_name(const mw_asset *asset, uint32_t index) {
    mw_space space = mw_space_find(asset, index);
    return space.record ? mw_space_get_name(&space) : NULL;
}

static uint32_t take_name(reader *in, name_function *name_of, const char *if_missing) {
    uint32_t index = take_count(in);
    uint32_t hash = take_u32(in);
    const char *name = name_of(in->asset, index);
    if (name && mw_hash_name(name) == hash)
        return index;
    for (index = 0; (name = name_of(in->asset, index)); index++)
        if (mw_hash_name(name) == hash)
            return index;
    require_match(in, false, if_missing);
    return 0;
}

static void take_space(reader *in, mw_play *play) {
    uint32_t index = take_name(in, space_name, "plays a blend space that this asset lacks");
    float position[2];
    for (int axis = 0; axis < 2; axis++)
        position[axis] = take_float(in, -FLT_MAX, FLT_MAX);
    play->space.own_seconds = take_double(in, -DBL_MAX, DBL_MAX);
    play->length = 1;
    require(in, play->loops && play->position < 1, "a blend space is outside its cycle");
    if (in->status == MW_OK)
        in->status = mw_play_set_space(in->asset, play, index, position, in->error);
}

/* As in change_asset.c, a single clip whose duration has changed keeps its time, and a blend its
 * phase. */
static void take_clips(reader *in, uint32_t bits, mw_play *play) {
    uint32_t count = bits >> MW_SAVED_CLIPS_SHIFT & 7;
    require(in, count <= MW_ANIMATOR_BLEND_CLIPS, "a blend has too many clips");
    double total = 0;
    for (uint32_t i = 0; in->status == MW_OK && i < count; i++) {
        play->clips[i].clip = take_name(in, clip_name, "plays a clip that this asset lacks");
        play->clips[i].weight = count > 1 ? take_float(in, FLT_TRUE_MIN, 1) : 1;
        total += play->clips[i].weight;
    }
    require(in, !count || fabs(total - 1) < SUM_SLACK, "a blend's weights do not sum to 1");
    require(in, count || play->role != MW_ROLE_LEADING, "a play has no clips");
    require(in,
            play->length == 0 || (play->length >= LEAST_LENGTH && play->position <= play->length),
            "a play is outside its clip");
    if (in->status != MW_OK)
        return;
    play->clip_count = (uint8_t)count;
    if (play->length == 0)
        play->length = mw_play_get_duration(in->asset, play);
    play->position = mw_wrap_position(play->position, play->length, play->loops);
}

static mw_play take_play(reader *in) {
    uint32_t bits = (uint32_t)take_bits(in, sizeof(uint16_t));
    mw_play play = {.layer = bits & 3,
                    .role = bits >> MW_SAVED_ROLE_SHIFT & 3,
                    .loops = bits & MW_SAVED_LOOPS,
                    .is_fresh = bits & MW_SAVED_FRESH,
                    .matches_phase = bits & MW_SAVED_MATCHES_PHASE};
    require(in, bits < MW_SAVED_PLAY_END && play.role <= MW_ROLE_WAITING,
            "a play's flags are unknown");
    play.position = take_double(in, 0, MOST_LENGTH);
    play.length = bits & MW_SAVED_LENGTH ? take_double(in, 0, MOST_LENGTH) : 0;
    play.laps = bits & MW_SAVED_LAPS ? take_double(in, -DBL_MAX, DBL_MAX) : 0;
    require(in, play.laps == floor(play.laps), "a count of loops is not whole");
    play.speed = bits & MW_SAVED_SPEED ? take_float(in, -FLT_MAX, FLT_MAX) : 1;
    if (play.role == MW_ROLE_FADING)
        play.share = take_float(in, 0, 1);
    if (play.role != MW_ROLE_LEADING)
        play.fade_seconds = take_float(in, 0, FLT_MAX);
    if (bits & MW_SAVED_SPACE)
        take_space(in, &play);
    else
        take_clips(in, bits, &play);
    return play;
}

static void take_plays(reader *in, uint32_t count, mw_playback *state) {
    uint32_t role_counts[MW_ANIMATOR_LAYERS][MW_ROLE_WAITING + 1] = {{0}};
    double shares[MW_ANIMATOR_LAYERS] = {0};
    uint32_t fade_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        mw_play play = take_play(in);
        if (in->status != MW_OK)
            return;
        shares[play.layer] += play.share;
        require(in, shares[play.layer] < 1 + SUM_SLACK, "a layer's shares sum to more than 1");
        require(in,
                play.role == MW_ROLE_FADING ? ++fade_count <= MW_ANIMATOR_FADES
                                            : ++role_counts[play.layer][play.role] == 1,
                "it has too many plays");
        if (in->status == MW_OK)
            state->plays[state->play_count++] = play;
    }
}

static void take_own_mask(reader *in, const mw_load_options *options, mw_layer *layer) {
    uint32_t hash = take_u32(in);
    for (uint32_t i = 0; i < options->mask_count && !layer->joint_weights; i++) {
        const mw_mask *mask = &options->masks[i];
        if (mw_check_mask(in->asset, mask, NULL) == MW_OK &&
            mw_hash_mask(in->asset, mask) == hash) {
            layer->joint_weights = mask->joint_weights;
            layer->morph_weights = mask->morph_weights;
        }
    }
    require_match(in, layer->joint_weights,
                  "has a mask of your own; put one with the same weights in mw_load_options");
}

static mw_layer take_layer(reader *in, const mw_load_options *options) {
    uint64_t bits = take_bits(in, 1);
    require(in,
            bits < MW_SAVED_LAYER_END && !(bits & MW_SAVED_BAKED_MASK && bits & MW_SAVED_OWN_MASK),
            "a layer's flags are unknown");
    mw_layer layer = {.mask = MW_NONE,
                      .weight = bits & MW_SAVED_WEIGHT ? take_float(in, 0, 1) : 1,
                      .apply = bits & MW_SAVED_MODEL_SPACE ? mw_pose_apply_model_layer
                                                           : mw_pose_apply_layer};
    if (bits & MW_SAVED_BAKED_MASK)
        layer.mask = take_name(in, mask_name, "has a mask that this asset lacks");
    if (bits & MW_SAVED_OWN_MASK)
        take_own_mask(in, options, &layer);
    return layer;
}

/* `slots` may be NULL. */
static void take_slots(reader *in, float *slots) {
    uint64_t present = 0;
    if (slots)
        memset(slots, 0, in->asset->pose_slots * sizeof *slots);
    for (uint32_t i = 0; i < mw_saved_slot_count(in->asset); i++) {
        present = i % 8 ? present >> 1 : take_bits(in, 1);
        float value = present & 1 ? take_float(in, -MOST_GAP, MOST_GAP) : 0;
        if (slots)
            slots[mw_saved_slot(in->asset, i)] = value;
    }
}

/* With no `gap`, this only checks it. */
static mw_transition_play take_transition(reader *in, mw_transition *gap) {
    require_match(in, take_u32(in) == mw_hash_layout(in->asset),
                  "is in a transition of another skeleton, or other units or axes");
    mw_transition_play play = {.gap = gap, .apply = mw_transition_apply};
    play.seconds = take_double(in, 0, DBL_MAX);
    play.duration_seconds = take_float(in, 0, FLT_MAX);
    require(in,
            play.seconds < play.duration_seconds &&
                mw_check_transition_seconds(play.duration_seconds, NULL) == MW_OK,
            "its transition is over, or too long");
    for (int axis = 0; axis < 3; axis++)
        play.velocity.translation[axis] = take_float(in, -MOST_GAP, MOST_GAP);
    play.velocity.yaw_radians = take_float(in, -MOST_GAP, MOST_GAP);
    uint32_t count = take_count(in);
    require(in, count <= MW_MAX_TRANSITION_CURVES, "its transition has too many curves");
    for (uint32_t i = 0; in->status == MW_OK && i < count; i++) {
        mw_curve_gap curve = {.name_hash = take_u32(in)};
        curve.value = take_float(in, -MOST_GAP, MOST_GAP);
        curve.rate = take_float(in, -MOST_GAP, MOST_GAP);
        if (gap)
            gap->curves[i] = curve;
    }
    take_slots(in, gap ? gap->gap.values : NULL);
    take_slots(in, gap ? gap->gap.rates : NULL);
    if (gap) {
        gap->curve_count = count;
        gap->duration_seconds = play.duration_seconds;
    }
    return play;
}

static void take_body(reader *in, const mw_load_options *options, mw_playback *state) {
    uint32_t contents = (uint32_t)take_bits(in, 1);
    require(in, contents < 2 * MW_SAVED_TRANSITION, "its flags are unknown");
    take_plays(in, contents & MW_SAVED_PLAY_COUNT, state);
    state->layers[0] = mw_playback_get_layer(state, 0);
    state->has_layers = contents & MW_SAVED_LAYERS;
    for (uint32_t i = 1; state->has_layers && i < MW_ANIMATOR_LAYERS; i++)
        state->layers[i] = take_layer(in, options);
    state->has_transition = contents & MW_SAVED_TRANSITION;
    /* The caller's transition is written only once nothing can fail. */
    reader again = *in;
    if (state->has_transition)
        take_transition(in, NULL);
    require(in, in->at == in->end, "it has bytes to spare");
    if (!state->has_transition)
        return;
    require_match(in, options->transition && mw_transition_fits(options->transition, in->asset),
                  "is in a transition; put one of this asset in mw_load_options");
    if (in->status == MW_OK)
        state->transition = take_transition(&again, options->transition);
}

/* Leaves `in` with just the body. */
static mw_status open_bytes(reader *in, mw_error *error) {
    const uint8_t *start = in->at;
    size_t size_bytes = (size_t)(in->end - start);
    if (size_bytes > 0 && start[0] != MW_SAVED_MAGIC)
        return mw_fail(error, MW_ERROR_NOT_MARROW, "these bytes are not from mw_animator_save");
    uint64_t version = take_bits(in, 2) >> 8;
    uint64_t body_bytes = take_count(in);
    uint64_t left_bytes = (uint64_t)(in->end - in->at);
    if (in->status != MW_OK || left_bytes < body_bytes + MW_SAVED_CHECKSUM_BYTES)
        return mw_fail(error, MW_ERROR_TRUNCATED, "the saved animator is cut short, at %zu bytes",
                       size_bytes);
    in->error = error;
    reader tail = *in;
    tail.at = in->end = in->at + body_bytes;
    require(in, take_u32(&tail) == mw_hash_bytes(start, (size_t)(in->end - start), 0),
            "its checksum is wrong");
    require(in, tail.at == tail.end, "more bytes follow it; give the size that saving gave");
    if (in->status == MW_OK && version != MW_SAVED_VERSION)
        return mw_fail(error, MW_ERROR_UNSUPPORTED,
                       "the animator was saved by a later release; update marrow");
    return in->status;
}

mw_status mw_animator_load(mw_animator *animator, const mw_asset *asset, const void *bytes,
                           size_t size_bytes, const mw_load_options *options, mw_error *error) {
    mw_load_options chosen;
    mw_status status = mw_options_read(&chosen, sizeof chosen, options, "mw_load_options", error);
    if (status != MW_OK)
        return status;
    if (!animator || !asset || !bytes || (chosen.mask_count && !chosen.masks))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the animator, the asset, the bytes or the list of masks is NULL");
    reader in = {.at = bytes, .end = (const uint8_t *)bytes + size_bytes, .asset = asset};
    status = open_bytes(&in, error);
    if (status != MW_OK)
        return status;
    mw_playback state = {.asset = asset, .space_player = &mw_the_space_player};
    take_body(&in, &chosen, &state);
    if (in.status != MW_OK)
        return in.status;
    mw_playback_settle(&state);
    mw_playback_copy(mw_playback_of(animator), &state);
    return MW_OK;
}
