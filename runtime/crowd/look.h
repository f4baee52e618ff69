/* A look is what sets an instance apart without stopping it from sharing: its hidden meshes and its
 * morph preset. Equal looks are equal bytes, and NULL is the look with neither. */
#ifndef MW_CROWD_LOOK_H
#define MW_CROWD_LOOK_H

#include <marrow/preset.h>

#include <string.h>

#define MW_WORD_MESHES 64u

typedef struct mw_look {
    uint64_t hash; /* of what follows */
    uint32_t word_count;
    uint32_t morph_count;
    /* A bit for each hidden mesh, up to the last word that has one. The preset follows, by morph.
     */
    uint64_t words[];
} mw_look;

static inline size_t mw_look_room(size_t word_count, size_t morph_count) {
    return sizeof(mw_look) + word_count * sizeof(uint64_t) + morph_count * sizeof(mw_morph_weight);
}

static inline size_t mw_look_size_bytes(const mw_look *look) {
    return look ? mw_look_room(look->word_count, look->morph_count) : 0;
}

static inline mw_morph_weight *mw_look_get_preset(const mw_look *look) {
    return (mw_morph_weight *)(look->words + look->word_count);
}

static inline bool mw_looks_match(const mw_look *a, const mw_look *b) {
    if (!a || !b)
        return a == b;
    return a->hash == b->hash && mw_look_size_bytes(a) == mw_look_size_bytes(b) &&
           memcmp(a, b, mw_look_size_bytes(a)) == 0;
}

static inline uint64_t mw_hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15u;
    return hash ^ hash >> 32;
}

/* The first hidden mesh from `mesh` on, or MW_NONE. */
static inline uint32_t mw_look_find_hidden(const mw_look *look, uint32_t mesh) {
    for (; look && mesh / MW_WORD_MESHES < look->word_count; mesh++)
        if (look->words[mesh / MW_WORD_MESHES] >> mesh % MW_WORD_MESHES & 1)
            return mesh;
    return MW_NONE;
}

#endif
