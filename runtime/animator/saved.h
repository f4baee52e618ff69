/* The bytes of a saved animator, which docs/format.md specifies. Numbers are little-endian, and a
 * count is a base-128 varint. What has its usual value is left out. */
#ifndef MW_ANIMATOR_SAVED_H
#define MW_ANIMATOR_SAVED_H

#include "runtime/asset/asset.h"

#include <marrow/blend.h>

#define MW_SAVED_MAGIC 0xA7u
#define MW_SAVED_VERSION 1u
#define MW_SAVED_CHECKSUM_BYTES 4u

/* The byte that says what follows: a count of plays, then these. */
enum {
    MW_SAVED_PLAY_COUNT = 31,
    MW_SAVED_LAYERS = 32,
    MW_SAVED_TRANSITION = 64
};

/* A play's first 16 bits: its layer, its role and its count of clips, then flags. */
enum {
    MW_SAVED_ROLE_SHIFT = 2,
    MW_SAVED_CLIPS_SHIFT = 4,
    MW_SAVED_LOOPS = 1 << 7,
    MW_SAVED_FRESH = 1 << 8,
    MW_SAVED_MATCHES_PHASE = 1 << 9,
    MW_SAVED_SPACE = 1 << 10,
    MW_SAVED_LENGTH = 1 << 11, /* it is not that of the play's only clip */
    MW_SAVED_LAPS = 1 << 12,   /* in a blend space, where they tell which stride of a clip it is */
    MW_SAVED_SPEED = 1 << 13,  /* it is not 1 */
    MW_SAVED_PLAY_END = 1 << 14
};

/* A layer's first byte. */
enum {
    MW_SAVED_BAKED_MASK = 1,
    MW_SAVED_OWN_MASK = 2,
    MW_SAVED_MODEL_SPACE = 4,
    MW_SAVED_WEIGHT = 8, /* it is not 1 */
    MW_SAVED_LAYER_END = 16
};

/* XXH32. */
uint32_t mw_hash_bytes(const void *bytes, size_t size_bytes, uint32_t seed);
uint32_t mw_hash_name(const char *name);

/* Of the skeleton, with its units and axes. */
uint32_t mw_hash_layout(const mw_asset *asset);
/* Of the skeleton, with the mask's weights. */
uint32_t mw_hash_mask(const mw_asset *asset, const mw_mask *mask);

/* The slots that are some joint's or morph's, numbered in a row. */
static inline uint32_t mw_saved_slot_count(const mw_asset *asset) {
    return asset->info.joint_count * MWF_JOINT_ROWS + asset->info.morph_count;
}

static inline uint32_t mw_saved_slot(const mw_asset *asset, uint32_t number) {
    uint32_t first_morph = asset->info.joint_count * MWF_JOINT_ROWS;
    return number < first_morph ? mwf_joint_slot(number / MWF_JOINT_ROWS, number % MWF_JOINT_ROWS)
                                : mwf_morph_slot(asset->info.joint_count, number - first_morph);
}

#endif
