/* Writing an animator as bytes. */
#include "runtime/animator/playback.h"
#include "runtime/animator/saved.h"
#include "runtime/blend_space/space.h"
#include "runtime/transition/transition.h"

/* As in format/hash.c. */
#define XXH_DEBUGLEVEL 1
#define XXH_INLINE_ALL
#include <xxhash.h>

uint32_t mw_hash_bytes(const void *bytes, size_t size_bytes, uint32_t seed) {
    return XXH32(bytes, size_bytes, seed);
}

uint32_t mw_hash_name(const char *name) {
    return mw_hash_bytes(name, strlen(name), 0);
}

static uint32_t hash_skeleton(const mw_asset_info *info) {
    return mw_hash_bytes(&info->skeleton_hash, sizeof info->skeleton_hash, info->morph_count);
}

uint32_t mw_hash_layout(const mw_asset *asset) {
    return mw_hash_bytes(&asset->info.meters_per_unit, sizeof(float),
                         hash_skeleton(&asset->info) + mw_axes_of(asset));
}

uint32_t mw_hash_mask(const mw_asset *asset, const mw_mask *mask) {
    const mw_asset_info *info = &asset->info;
    uint32_t hash =
        mw_hash_bytes(mask->joint_weights, info->joint_count * sizeof(float), hash_skeleton(info));
    if (mask->morph_weights)
        hash = mw_hash_bytes(mask->morph_weights, info->morph_count * sizeof(float), hash);
    return hash;
}

/* With no `bytes` it only counts them. */
typedef struct writer {
    uint8_t *bytes;
    size_t size_bytes;
} writer;

static void put_bits(writer *out, uint64_t bits, size_t size_bytes) {
    for (size_t i = 0; out->bytes && i < size_bytes; i++)
        out->bytes[out->size_bytes + i] = (uint8_t)(bits >> 8 * i);
    out->size_bytes += size_bytes;
}

static void put_count(writer *out, uint64_t count) {
    for (; count >= 128; count /= 128)
        put_bits(out, count % 128 + 128, 1);
    put_bits(out, count, 1);
}

static void put_float(writer *out, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_bits(out, bits, sizeof bits);
}

static void put_double(writer *out, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_bits(out, bits, sizeof bits);
}

/* The index tells namesakes apart, and saves a search. */
static void put_name(writer *out, uint32_t index, const char *name) {
    put_count(out, index);
    put_bits(out, mw_hash_name(name), sizeof(uint32_t));
}

static uint32_t describe_play(const mw_asset *asset, const mw_play *play) {
    bool has_length = !play->is_space && play->clip_count &&
                      (play->clip_count > 1 || play->length != mw_play_get_duration(asset, play));
    uint32_t bits = play->layer | (uint32_t)play->role << MW_SAVED_ROLE_SHIFT;
    bits |= play->is_space ? MW_SAVED_SPACE : (uint32_t)play->clip_count << MW_SAVED_CLIPS_SHIFT;
    bits |= play->loops ? MW_SAVED_LOOPS : 0;
    bits |= play->is_fresh ? MW_SAVED_FRESH : 0;
    bits |= play->matches_phase ? MW_SAVED_MATCHES_PHASE : 0;
    bits |= has_length ? MW_SAVED_LENGTH : 0;
    bits |= play->is_space && play->laps != 0 ? MW_SAVED_LAPS : 0;
    return bits | (play->speed != 1 ? MW_SAVED_SPEED : 0);
}

static void put_play(writer *out, const mw_asset *asset, const mw_play *play) {
    uint32_t bits = describe_play(asset, play);
    put_bits(out, bits, sizeof(uint16_t));
    put_double(out, play->position);
    if (bits & MW_SAVED_LENGTH)
        put_double(out, play->length);
    if (bits & MW_SAVED_LAPS)
        put_double(out, play->laps);
    if (bits & MW_SAVED_SPEED)
        put_float(out, play->speed);
    if (play->role == MW_ROLE_FADING)
        put_float(out, play->share);
    if (play->role != MW_ROLE_LEADING)
        put_float(out, play->fade_seconds);
    if (play->is_space) {
        mw_space space = mw_space_find(asset, play->space.index);
        put_name(out, play->space.index, mw_space_get_name(&space));
        put_float(out, play->space.position[0]);
        put_float(out, play->space.position[1]);
        put_double(out, play->space.own_seconds);
        return;
    }
    for (uint32_t i = 0; i < play->clip_count; i++) {
        put_name(out, play->clips[i].clip, asset->clips[play->clips[i].clip].info.name);
        if (play->clip_count > 1)
            put_float(out, play->clips[i].weight);
    }
}

static void put_layer(writer *out, const mw_asset *asset, const mw_layer *layer) {
    uint32_t bits = layer->mask != MW_NONE ? MW_SAVED_BAKED_MASK : 0;
    bits |= layer->joint_weights ? MW_SAVED_OWN_MASK : 0;
    bits |= layer->apply != mw_pose_apply_layer ? MW_SAVED_MODEL_SPACE : 0;
    put_bits(out, bits | (layer->weight != 1 ? MW_SAVED_WEIGHT : 0), 1);
    if (layer->weight != 1)
        put_float(out, layer->weight);
    if (layer->mask != MW_NONE)
        put_name(out, layer->mask, asset->masks[layer->mask].name);
    mw_mask own = {.joint_weights = layer->joint_weights, .morph_weights = layer->morph_weights};
    if (own.joint_weights)
        put_bits(out, mw_hash_mask(asset, &own), sizeof(uint32_t));
}

/* Eight at a time: a bit for each that is not zero, then those. */
static void put_slots(writer *out, const mw_asset *asset, const float *slots) {
    uint32_t count = mw_saved_slot_count(asset);
    for (uint32_t first = 0; first < count; first += 8) {
        uint32_t present = 0;
        for (uint32_t i = 0; i < 8 && first + i < count; i++)
            present |= (uint32_t)(slots[mw_saved_slot(asset, first + i)] != 0) << i;
        put_bits(out, present, 1);
        for (uint32_t i = 0; i < 8; i++)
            if (present >> i & 1)
                put_float(out, slots[mw_saved_slot(asset, first + i)]);
    }
}

static void put_transition(writer *out, const mw_asset *asset, const mw_transition_play *play) {
    put_bits(out, mw_hash_layout(asset), sizeof(uint32_t));
    put_double(out, play->seconds);
    put_float(out, play->duration_seconds);
    for (int axis = 0; axis < 3; axis++)
        put_float(out, play->velocity.translation[axis]);
    put_float(out, play->velocity.yaw_radians);
    put_count(out, play->gap->curve_count);
    for (uint32_t i = 0; i < play->gap->curve_count; i++) {
        put_bits(out, play->gap->curves[i].name_hash, sizeof(uint32_t));
        put_float(out, play->gap->curves[i].value);
        put_float(out, play->gap->curves[i].rate);
    }
    put_slots(out, asset, play->gap->gap.values);
    put_slots(out, asset, play->gap->gap.rates);
}

static void put_body(writer *out, const mw_playback *state) {
    uint32_t contents = state->has_layers ? MW_SAVED_LAYERS : 0;
    contents |= state->has_transition ? MW_SAVED_TRANSITION : 0;
    put_bits(out, contents | state->play_count, 1);
    for (uint32_t i = 0; i < state->play_count; i++)
        put_play(out, state->asset, &state->plays[i]);
    for (uint32_t i = 1; state->has_layers && i < MW_ANIMATOR_LAYERS; i++)
        put_layer(out, state->asset, &state->layers[i]);
    if (state->has_transition)
        put_transition(out, state->asset, &state->transition);
}

static void put_header(writer *out, size_t body_bytes) {
    put_bits(out, MW_SAVED_MAGIC, 1);
    put_bits(out, MW_SAVED_VERSION, 1);
    put_count(out, body_bytes);
}

mw_status mw_animator_save(const mw_animator *animator, void *bytes, size_t capacity_bytes,
                           size_t *size_bytes, mw_error *error) {
    mw_status status = mw_check_animator(animator, error);
    if (status != MW_OK)
        return status;
    if (!size_bytes)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the place for the size is NULL");
    writer out = {0};
    put_body(&out, mw_playback_of(animator));
    size_t body_bytes = out.size_bytes;
    put_header(&out, body_bytes);
    *size_bytes = out.size_bytes + MW_SAVED_CHECKSUM_BYTES;
    if (!bytes)
        return MW_OK;
    if (capacity_bytes < *size_bytes)
        return mw_fail(error, MW_ERROR_LIMIT,
                       "the animator takes %zu bytes, and there is room for %zu", *size_bytes,
                       capacity_bytes);
    out = (writer){bytes, 0};
    put_header(&out, body_bytes);
    put_body(&out, mw_playback_of(animator));
    put_bits(&out, mw_hash_bytes(bytes, out.size_bytes, 0), MW_SAVED_CHECKSUM_BYTES);
    return MW_OK;
}
