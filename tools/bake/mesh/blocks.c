#include "tools/bake/mesh/blocks.h"

#include <stdlib.h>
#include <string.h>

/* How many leftovers are tried for each free lane. Sorting has put the likely ones near. */
#define SEARCH_WINDOW 1024u

/* Longer lists first: they start the mixed blocks, and shorter ones then fit in for free. */
static int compare_bindings(const block_vertex *a, const block_vertex *b) {
    if (a->influence_count != b->influence_count)
        return a->influence_count > b->influence_count ? -1 : 1;
    for (uint32_t i = 0; i < a->influence_count; i++)
        if (a->influences[i].binding != b->influences[i].binding)
            return a->influences[i].binding < b->influences[i].binding ? -1 : 1;
    return 0;
}

static int compare_vertices(const void *left, const void *right) {
    const block_vertex *a = *(const block_vertex *const *)left;
    const block_vertex *b = *(const block_vertex *const *)right;
    int order = compare_bindings(a, b);
    return order ? order : (a > b) - (a < b);
}

static uint32_t last_binding(const block_vertex *vertex) {
    return vertex->influences[vertex->influence_count - 1].binding;
}

/* Descending, so that no later vertex can change the last binding of a block. */
static int compare_leftovers(const void *left, const void *right) {
    uint32_t a = last_binding(*(const block_vertex *const *)left);
    uint32_t b = last_binding(*(const block_vertex *const *)right);
    return a == b ? compare_vertices(left, right) : (a < b) - (a > b);
}

static int compare_blocks(const void *left, const void *right) {
    const block *a = left;
    const block *b = right;
    if (a->binding_count != b->binding_count)
        return a->binding_count < b->binding_count ? -1 : 1;
    for (uint32_t i = 0; i < a->binding_count; i++)
        if (a->bindings[i] != b->bindings[i])
            return a->bindings[i] < b->bindings[i] ? -1 : 1;
    return compare_vertices(&a->lanes[0], &b->lanes[0]);
}

static uint32_t count_missing(const block *open, const block_vertex *vertex) {
    uint32_t missing = 0;
    for (uint32_t i = 0, k = 0; i < vertex->influence_count; i++) {
        while (k < open->binding_count && open->bindings[k] < vertex->influences[i].binding)
            k++;
        missing += k == open->binding_count || open->bindings[k] != vertex->influences[i].binding;
    }
    return missing;
}

static void put_in_lane(block *open, uint32_t lane, const block_vertex *vertex, arena *memory) {
    open->lanes[lane] = vertex;
    uint32_t count = open->binding_count + count_missing(open, vertex);
    if (count == open->binding_count)
        return;
    uint32_t *merged = ARENA_NEW(memory, uint32_t, count);
    for (uint32_t n = 0, i = 0, k = 0; n < count; n++) {
        uint32_t theirs = i < vertex->influence_count ? vertex->influences[i].binding : UINT32_MAX;
        uint32_t ours = k < open->binding_count ? open->bindings[k] : UINT32_MAX;
        merged[n] = theirs < ours ? theirs : ours;
        i += theirs == merged[n];
        k += ours == merged[n];
    }
    open->bindings = merged;
    open->binding_count = count;
}

/* Roughly the cycles that a block takes to skin and store. The fast path ends at four bindings. */
static uint32_t block_cost(uint32_t binding_count) {
    return 25 + 11 * binding_count + (binding_count > 4 ? 30 : 0);
}

/* The leftover that lengthens the block's list least, or `count` if padding its `free_lanes` costs
 * less than that. */
static uint32_t choose_leftover(const block *open, uint32_t free_lanes, const block_vertex **list,
                                uint32_t count) {
    uint32_t best = count;
    uint32_t fewest = UINT32_MAX;
    for (uint32_t i = 0; fewest && i < count && i < SEARCH_WINDOW; i++) {
        if (list[i]->has_twin && last_binding(list[i]) != open->bindings[open->binding_count - 1])
            continue;
        uint32_t missing = count_missing(open, list[i]);
        if (missing < fewest) {
            best = i;
            fewest = missing;
        }
    }
    if (best == count)
        return count;
    uint32_t added = block_cost(open->binding_count + fewest) - block_cost(open->binding_count);
    uint32_t saved = block_cost(list[best]->influence_count) * free_lanes / MWF_LANES;
    return added <= saved ? best : count;
}

static void fill_from_leftovers(block *open, const block_vertex ***leftovers, uint32_t *count,
                                arena *memory) {
    for (uint32_t lane = 0; lane < MWF_LANES; lane++) {
        const block_vertex **list = *leftovers;
        uint32_t best = lane ? choose_leftover(open, MWF_LANES - lane, list, *count) : 0;
        if (best == *count) {
            open->lanes[lane] = open->lanes[lane - 1];
            continue;
        }
        put_in_lane(open, lane, list[best], memory);
        memmove(list + 1, list, best * sizeof(const block_vertex *));
        ++*leftovers;
        --*count;
    }
}

block *blocks_cut(const block_vertex *vertices, uint32_t count, uint32_t *block_count,
                  arena *memory) {
    const block_vertex **sorted = ARENA_NEW(memory, const block_vertex *, count);
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = &vertices[i];
    qsort(sorted, count, sizeof(const block_vertex *), compare_vertices);
    block *blocks = NULL;
    *block_count = 0;
    uint32_t leftover_count = 0;
    for (uint32_t i = 0; i < count;) {
        if (count - i < MWF_LANES || compare_bindings(sorted[i], sorted[i + MWF_LANES - 1])) {
            sorted[leftover_count++] = sorted[i++];
            continue;
        }
        block *open = ARENA_PUSH(memory, blocks, *block_count);
        for (uint32_t lane = 0; lane < MWF_LANES; lane++)
            put_in_lane(open, lane, sorted[i++], memory);
    }
    qsort(sorted, leftover_count, sizeof(const block_vertex *), compare_leftovers);
    while (leftover_count)
        fill_from_leftovers(ARENA_PUSH(memory, blocks, *block_count), &sorted, &leftover_count,
                            memory);
    if (blocks)
        qsort(blocks, *block_count, sizeof *blocks, compare_blocks);
    return blocks;
}
