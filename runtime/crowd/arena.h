/* Hands out pieces of one block of memory, for one thread. Neighbours merge when freed, so memory
 * moves between LODs and assets as the crowd changes. Pages that were never needed stay untouched.
 */
#ifndef MW_CROWD_ARENA_H
#define MW_CROWD_ARENA_H

#include "runtime/base/memory.h"

/* What each piece costs beyond its own size. */
#define MW_ARENA_OVERHEAD MW_ALIGNMENT
#define MW_ARENA_BINS 768u
#define MW_ARENA_SPARE_SIZES 251u

typedef struct mw_arena_block mw_arena_block;

/* Set `start` and `size_bytes` and zero the rest, or call mw_arena_reserve. */
typedef struct mw_arena {
    char *start;
    size_t size_bytes;
    size_t top; /* blocks tile [0, top), and the last is in use */
    size_t last_bytes;
    size_t peak_bytes;

    bool is_reserved; /* it is address space, of which `committed_bytes` have memory */
    size_t committed_bytes;
    size_t recent_peak_bytes; /* since the last trim */

    size_t withheld_bytes; /* at its end */
    mw_arena_block *withheld;

    bool keeps_spares;
    mw_arena_block *spares[MW_ARENA_SPARE_SIZES]; /* each lists blocks of one size */

    /* Searches, and the free blocks that they passed: the measure of its speed. */
    uint64_t search_steps;
    uint64_t filled_bins[MW_ARENA_BINS / 64];
    mw_arena_block *bins[MW_ARENA_BINS]; /* free blocks by size */
} mw_arena;

/* Makes a zeroed arena one that commits memory as it grows. False for want of address space. */
bool mw_arena_reserve(mw_arena *arena, size_t size_bytes);
/* These two do nothing to an arena that was not reserved. */
void mw_arena_release(mw_arena *arena);
/* Gives the system back what has not been needed since the last trim, if that is much. */
void mw_arena_trim(mw_arena *arena);

/* `size_bytes` is a multiple of MW_ALIGNMENT, and so is the result. NULL if nothing fits. */
void *mw_arena_take(mw_arena *arena, size_t size_bytes);
void mw_arena_give_back(mw_arena *arena, void *memory);

/* An update gives back much the same sizes as it then takes, and merging them in between would miss
 * the cache on every neighbour. So between these two calls pieces are kept whole, until one is
 * wanted that nothing fits or the arena withholds. Meanwhile, do not list its pieces. */
void mw_arena_keep_spares(mw_arena *arena);
void mw_arena_merge_spares(mw_arena *arena);

/* Until mw_arena_stop_withholding, hands out nothing from the place at its end that a piece of this
 * size needs. Done on every frame, that empties the place as its pieces are replaced. */
void mw_arena_withhold(mw_arena *arena, size_t size_bytes);
void mw_arena_stop_withholding(mw_arena *arena);

/* The piece in use after `memory`, or the first for NULL; NULL at the end. Not while withholding.
 */
void *mw_arena_next(const mw_arena *arena, const void *memory);

#endif
