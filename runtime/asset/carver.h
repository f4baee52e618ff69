/* Lays many arrays out in one allocation: once to measure it, and once more to place them. */
#ifndef MW_ASSET_CARVER_H
#define MW_ASSET_CARVER_H

#include "runtime/base/memory.h"

/* Hands out arrays from `start`; with no `start` it only adds up their sizes. */
typedef struct carver {
    char *start;
    uint64_t used_bytes;
} carver;

static inline void *carve(carver *memory, uint64_t count, size_t item_bytes) {
    void *items = memory->start ? memory->start + memory->used_bytes : NULL;
    memory->used_bytes += (count * item_bytes + 7) / 8 * 8;
    return items;
}

/* On a cache line, as a file's sections are. */
static inline void *carve_aligned(carver *memory, uint64_t count, size_t item_bytes) {
    memory->used_bytes += (0 - memory->used_bytes) % MW_ALIGNMENT;
    return carve(memory, count, item_bytes);
}

/* What to ask the allocator for. */
static inline size_t carved_bytes(const carver *memory) {
    return memory->used_bytes < SIZE_MAX ? (size_t)memory->used_bytes : SIZE_MAX;
}

#endif
