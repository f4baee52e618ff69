/* What an animator points to in the caller's memory: a transition, and masks made at run time. A
 * copy that another thread will evaluate takes copies of those too. */
#ifndef MW_ANIMATOR_BORROWED_H
#define MW_ANIMATOR_BORROWED_H

#include "runtime/animator/playback.h"
#include "runtime/base/memory.h"
#include "runtime/transition/transition.h"

static inline size_t mw_borrowed_gap_bytes(const mw_asset *asset) {
    return mw_align_size(sizeof(mw_transition)) + 2 * sizeof(float) * asset->pose_slots;
}

static inline size_t mw_borrowed_mask_bytes(const mw_asset *asset) {
    return sizeof(float) * ((size_t)asset->info.joint_count + asset->info.morph_count);
}

/* The most that any animator of this asset can point to. */
static inline size_t mw_borrowed_most_bytes(const mw_asset *asset) {
    return mw_borrowed_gap_bytes(asset) + (MW_ANIMATOR_LAYERS - 1) * mw_borrowed_mask_bytes(asset);
}

static inline size_t mw_borrowed_size_bytes(const mw_animator *animator) {
    const mw_playback *state = mw_playback_of(animator);
    size_t size_bytes = state->has_transition ? mw_borrowed_gap_bytes(state->asset) : 0;
    for (uint32_t i = 1; state->has_layers && i < MW_ANIMATOR_LAYERS; i++)
        size_bytes += state->layers[i].joint_weights ? mw_borrowed_mask_bytes(state->asset) : 0;
    return size_bytes;
}

static inline float *mw_borrowed_take(const float *from, size_t count, float **room) {
    if (!from)
        return NULL;
    float *copy = memcpy(*room, from, count * sizeof *from);
    *room += count;
    return copy;
}

/* Copies them to `memory`, which is on a cache line, and points the animator there. */
static inline void mw_borrowed_copy(mw_animator *animator, void *memory) {
    mw_playback *state = mw_playback_of(animator);
    const mw_asset *asset = state->asset;
    float *room = memory;
    if (state->has_transition) {
        mw_transition *copy = memory;
        *copy = *state->transition.gap;
        room += mw_align_size(sizeof *copy) / sizeof *room;
        copy->gap.values = mw_borrowed_take(copy->gap.values, asset->pose_slots, &room);
        copy->gap.rates = mw_borrowed_take(copy->gap.rates, asset->pose_slots, &room);
        state->transition.gap = copy;
    }
    for (uint32_t i = 1; state->has_layers && i < MW_ANIMATOR_LAYERS; i++) {
        mw_layer *layer = &state->layers[i];
        if (!layer->joint_weights)
            continue;
        layer->joint_weights =
            mw_borrowed_take(layer->joint_weights, asset->info.joint_count, &room);
        layer->morph_weights =
            mw_borrowed_take(layer->morph_weights, asset->info.morph_count, &room);
    }
}

#endif
