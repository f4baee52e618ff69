/* Best fit. A bin lists its free blocks by size, and those of one size hang from the newest of
 * them. So a search passes each size once, however many thousands of blocks have it. */
#include "runtime/crowd/arena.h"

#include "runtime/platform/pages.h"

#define BINS_PER_DOUBLING 16u
/* A huge page must be committed whole before it is touched, so a large arena commits ahead. */
#define HUGE_ARENA_BYTES ((size_t)32 << 20)
#define HUGE_STEP_BYTES ((size_t)8 << 20)

struct mw_arena_block {
    size_t size_bytes;     /* this header included */
    size_t previous_bytes; /* of the block just below; 0 for the first */
    bool is_free;
    mw_arena_block *next;   /* of the same size; or the next that is withheld */
    mw_arena_block *larger; /* in its bin; NULL unless it is the first of its size */
    mw_arena_block **link;  /* what points here */
};

_Static_assert(sizeof(mw_arena_block) <= MW_ARENA_OVERHEAD, "a header fits before its piece");

/* There are bins for sizes up to 2^56 bytes. */
static uint32_t bin_of(size_t size_bytes) {
    size_t lines = size_bytes / MW_ALIGNMENT;
    uint32_t bin = 0;
    for (; lines >= (size_t)2 * BINS_PER_DOUBLING; lines /= 2)
        bin += BINS_PER_DOUBLING;
    return bin + (uint32_t)lines;
}

static mw_arena_block *block_at(const void *base, size_t offset) {
    return (mw_arena_block *)((const char *)base + offset);
}

static mw_arena_block *block_of(const void *memory) {
    return (mw_arena_block *)((const char *)memory - MW_ARENA_OVERHEAD);
}

/* ---- Free blocks ---- */

static void attach(mw_arena_block **link, mw_arena_block *block) {
    *link = block;
    if (block)
        block->link = link;
}

/* The link to the bin's first block of at least this size, or to NULL. */
static mw_arena_block **find_in_bin(mw_arena *arena, uint32_t bin, size_t size_bytes) {
    mw_arena_block **link = &arena->bins[bin];
    arena->search_steps++;
    for (; *link && (*link)->size_bytes < size_bytes; link = &(*link)->larger)
        arena->search_steps++;
    return link;
}

/* The block is not the last. */
static void file_block(mw_arena *arena, mw_arena_block *block) {
    block_at(block, block->size_bytes)->previous_bytes = block->size_bytes;
    block->is_free = true;
    uint32_t bin = bin_of(block->size_bytes);
    arena->filled_bins[bin / 64] |= (uint64_t)1 << bin % 64;
    mw_arena_block **link = find_in_bin(arena, bin, block->size_bytes);
    mw_arena_block *same = *link && (*link)->size_bytes == block->size_bytes ? *link : NULL;
    attach(&block->larger, same ? same->larger : *link);
    attach(&block->next, same);
    if (same)
        same->larger = NULL;
    attach(link, block);
}

static void unfile_block(mw_arena *arena, mw_arena_block *block) {
    block->is_free = false;
    if (block->next)
        attach(&block->next->larger, block->larger);
    attach(block->link, block->next ? block->next : block->larger);
    uint32_t bin = bin_of(block->size_bytes);
    if (!arena->bins[bin])
        arena->filled_bins[bin / 64] &= ~((uint64_t)1 << bin % 64);
}

static mw_arena_block *find_free(mw_arena *arena, size_t size_bytes) {
    uint32_t bin = bin_of(size_bytes);
    mw_arena_block *block = *find_in_bin(arena, bin, size_bytes);
    for (bin++; !block && bin < MW_ARENA_BINS;) {
        block = arena->bins[bin];
        bin += arena->filled_bins[bin / 64] >> bin % 64 ? 1 : 64 - bin % 64;
    }
    return block;
}

/* ---- Committing ---- */

static size_t whole_pages(size_t size_bytes) {
    return (size_bytes + MW_PAGES_BYTES - 1) / MW_PAGES_BYTES * MW_PAGES_BYTES;
}

bool mw_arena_reserve(mw_arena *arena, size_t size_bytes) {
    arena->start = mw_pages_reserve(whole_pages(size_bytes));
    arena->size_bytes = size_bytes;
    arena->is_reserved = arena->start != NULL;
    return arena->is_reserved;
}

void mw_arena_release(mw_arena *arena) {
    if (arena->is_reserved)
        mw_pages_release(arena->start, whole_pages(arena->size_bytes));
}

static bool commit_up_to(mw_arena *arena, size_t end) {
    if (!arena->is_reserved || end <= arena->committed_bytes)
        return true;
    size_t ahead = end < HUGE_ARENA_BYTES ? end : end + HUGE_STEP_BYTES;
    ahead = whole_pages(ahead < arena->size_bytes ? ahead : arena->size_bytes);
    char *first = arena->start + arena->committed_bytes;
    if (!mw_pages_commit(first, ahead - arena->committed_bytes))
        return false;
    if (end >= HUGE_ARENA_BYTES)
        mw_pages_prefer_huge(first, ahead - arena->committed_bytes);
    arena->committed_bytes = ahead;
    return true;
}

void mw_arena_trim(mw_arena *arena) {
    size_t needed = whole_pages(arena->recent_peak_bytes);
    arena->recent_peak_bytes = arena->top;
    if (arena->committed_bytes <= needed + needed / 2)
        return;
    mw_pages_decommit(arena->start + needed, arena->committed_bytes - needed);
    arena->committed_bytes = needed;
}

/* ---- Taking and giving back ---- */

static void reuse(mw_arena *arena, mw_arena_block *block, size_t size_bytes) {
    unfile_block(arena, block);
    if (block->size_bytes == size_bytes)
        return;
    mw_arena_block *rest = block_at(block, size_bytes);
    rest->size_bytes = block->size_bytes - size_bytes;
    rest->previous_bytes = size_bytes;
    block->size_bytes = size_bytes;
    file_block(arena, rest);
}

static mw_arena_block *grow(mw_arena *arena, size_t size_bytes) {
    if (size_bytes + arena->withheld_bytes > arena->size_bytes - arena->top ||
        !commit_up_to(arena, arena->top + size_bytes))
        return NULL;
    mw_arena_block *block = block_at(arena->start, arena->top);
    *block = (mw_arena_block){.size_bytes = size_bytes, .previous_bytes = arena->last_bytes};
    arena->last_bytes = size_bytes;
    arena->top += size_bytes;
    if (arena->top > arena->peak_bytes)
        arena->peak_bytes = arena->top;
    if (arena->top > arena->recent_peak_bytes)
        arena->recent_peak_bytes = arena->top;
    return block;
}

static void merge(mw_arena *arena, mw_arena_block *block) {
    mw_arena_block *above = block_at(block, block->size_bytes);
    mw_arena_block *below = (mw_arena_block *)((char *)block - block->previous_bytes);
    if (below->is_free) {
        unfile_block(arena, below);
        below->size_bytes += block->size_bytes;
        block = below;
    }
    if (above == block_at(arena->start, arena->top)) {
        arena->top -= block->size_bytes;
        arena->last_bytes = block->previous_bytes;
        return;
    }
    if (above->is_free) {
        unfile_block(arena, above);
        block->size_bytes += above->size_bytes;
    }
    file_block(arena, block);
}

static mw_arena_block **find_spares(mw_arena *arena, size_t size_bytes) {
    mw_arena_block **first = &arena->spares[size_bytes / MW_ALIGNMENT % MW_ARENA_SPARE_SIZES];
    return arena->keeps_spares && (!*first || (*first)->size_bytes == size_bytes) ? first : NULL;
}

void mw_arena_keep_spares(mw_arena *arena) {
    arena->keeps_spares = true;
}

void mw_arena_merge_spares(mw_arena *arena) {
    for (uint32_t i = 0; arena->keeps_spares && i < MW_ARENA_SPARE_SIZES; i++)
        while (arena->spares[i]) {
            mw_arena_block *block = arena->spares[i];
            arena->spares[i] = block->next;
            merge(arena, block);
        }
    arena->keeps_spares = false;
}

void *mw_arena_take(mw_arena *arena, size_t size_bytes) {
    size_bytes += MW_ARENA_OVERHEAD;
    mw_arena_block **spares = find_spares(arena, size_bytes);
    mw_arena_block *block = spares ? *spares : NULL;
    if (block) {
        *spares = block->next;
        return block_at(block, MW_ARENA_OVERHEAD);
    }
    block = find_free(arena, size_bytes);
    if (!block && arena->keeps_spares) {
        mw_arena_merge_spares(arena);
        block = find_free(arena, size_bytes);
    }
    if (block)
        reuse(arena, block, size_bytes);
    else
        block = grow(arena, size_bytes);
    return block ? block_at(block, MW_ARENA_OVERHEAD) : NULL;
}

void mw_arena_give_back(mw_arena *arena, void *memory) {
    mw_arena_block *block = block_of(memory);
    mw_arena_block **spares = find_spares(arena, block->size_bytes);
    if (!spares) {
        merge(arena, block);
        return;
    }
    block->next = *spares;
    *spares = block;
}

/* ---- Withholding ---- */

void mw_arena_withhold(mw_arena *arena, size_t size_bytes) {
    mw_arena_merge_spares(arena);
    size_bytes += MW_ARENA_OVERHEAD;
    if (size_bytes > arena->size_bytes)
        return;
    arena->withheld_bytes = size_bytes;
    size_t below_bytes = arena->last_bytes;
    for (size_t end = arena->top; end > arena->size_bytes - size_bytes;) {
        end -= below_bytes;
        mw_arena_block *block = block_at(arena->start, end);
        below_bytes = block->previous_bytes;
        if (!block->is_free)
            continue;
        unfile_block(arena, block);
        block->next = arena->withheld;
        arena->withheld = block;
    }
}

void mw_arena_stop_withholding(mw_arena *arena) {
    arena->withheld_bytes = 0;
    while (arena->withheld) {
        mw_arena_block *block = arena->withheld;
        arena->withheld = block->next;
        merge(arena, block);
    }
}

void *mw_arena_next(const mw_arena *arena, const void *memory) {
    const mw_arena_block *end = block_at(arena->start, arena->top);
    const mw_arena_block *block = block_at(arena->start, 0);
    if (memory)
        block = block_at(block_of(memory), block_of(memory)->size_bytes);
    if (block != end && block->is_free)
        block = block_at(block, block->size_bytes);
    return block == end ? NULL : block_at(block, MW_ARENA_OVERHEAD);
}
