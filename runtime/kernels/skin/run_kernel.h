/* The fast path: a plain linear blend into a tuned layout.
 *
 * The baker puts blocks with the same bindings together. So each small count of bindings has a loop
 * of its own, and the slopes are found only when the list changes. */
#ifndef MW_KERNELS_SKIN_RUN_KERNEL_H
#define MW_KERNELS_SKIN_RUN_KERNEL_H

#include "runtime/kernels/skin/blend_kernel.h"
#include "runtime/kernels/skin/slope_kernel.h"
#include "runtime/kernels/skin/vertex_kernel.h"

#include <stdatomic.h>

typedef struct run_state {
    lane_grid grid;
    lane_packing packing;
    slope slopes[SHORT_LIST - 1];
    const mw_skin_job *job;
} run_state;

/* Skins blocks for as long as they have `count` bindings. Returns the first that does not.
 *
 * A normal's length takes long to arrive, and the writing would fill the processor's queues while
 * it waits. So each vertex is written only once the next has been read, which saves a tenth of the
 * time on Zen 3. Those with tangents or UVs would not fit the registers, and go at once. */
MW_INLINE size_t skin_short_run(run_state *state, mw_layout layout, uint32_t count, size_t first,
                                size_t end) {
    vertex_reader reader = start_reading(state->job, &state->grid);
    vertex_writer writer = start_writing(state->job, &state->packing);
    const mw_lod *lod = state->job->lod;
    const mw_matrix *palette = state->job->palette;
    const uint32_t *starts = lod->block_starts;
    block_entries entries = find_entries(lod, false, (uint32_t)first, 0);
    const uint16_t *bindings = entries.bindings;
    const uint16_t *weights = entries.weights;
    bool with_tangent = layout_has_tangents(layout);
    bool defers = !with_tangent && layout != MW_LAYOUT_POSITION_NORMAL_UV;
    lane_vertex moved = {0};
    size_t block = first;
    for (; block < end && starts[block + 1] - starts[block] == count; block++) {
        const mw_matrix *last = &palette[bindings[count - 1]];
        if (block == first || memcmp(bindings, bindings - count, count * sizeof *bindings) != 0)
            find_slopes(palette, bindings, count, state->slopes);
        for (size_t lane = 0; lane < MWF_LANES; lane += LANE_COUNT) {
            /* No instruction. It stops the compiler from spreading the slopes into registers that
             * it does not have, and back out to the stack. */
            atomic_signal_fence(memory_order_seq_cst);
            lane_vertex vertex = read_vertex(&reader, block, lane, NULL, with_tangent);
            size_t index = block * MWF_LANES + lane;
            if (defers && (block > first || lane))
                write_measured(&writer, layout, moved, index - LANE_COUNT);
            lanes steps[SHORT_LIST - 1];
            for (size_t entry = 0; entry + 1 < count; entry++)
                steps[entry] = lanes_load_u16(weights + entry * MWF_LANES + lane);
            move_by_rows(last, state->slopes, count - 1, steps, &vertex);
            measure_directions(&writer, layout, &vertex);
            moved = vertex;
            if (!defers)
                write_measured(&writer, layout, moved, index);
        }
        bindings += count;
        weights += (size_t)(count - 1) * MWF_LANES;
    }
    if (defers)
        write_measured(&writer, layout, moved, block * MWF_LANES - LANE_COUNT);
    return block;
}

MW_INLINE bool has_fast_path(mw_layout layout) {
    return FAST_LAYOUTS >> layout & 1;
}

MW_INLINE size_t skin_run(run_state *state, mw_layout layout, size_t first, size_t end) {
    if (!has_fast_path(layout))
        return end;
    switch (count_bindings(state->job->lod, first)) {
    case 1:
        return skin_short_run(state, layout, 1, first, end);
    case 2:
        return skin_short_run(state, layout, 2, first, end);
    case 3:
        return skin_short_run(state, layout, 3, first, end);
    default:
        return skin_short_run(state, layout, SHORT_LIST, first, end);
    }
}

/* Out of line, so that `state` stays in memory, where the arithmetic can read it for free. The
 * layouts are spelled out so that each is compiled on its own. */
MW_OUT_OF_LINE size_t skin_run_of_layout(run_state *state, size_t first, size_t end) {
    switch (state->job->layout) {
    case MW_LAYOUT_POSITION_NORMAL:
        return skin_run(state, MW_LAYOUT_POSITION_NORMAL, first, end);
    case MW_LAYOUT_POSITION:
        return skin_run(state, MW_LAYOUT_POSITION, first, end);
    case MW_LAYOUT_POSITION_NORMAL_UV:
        return skin_run(state, MW_LAYOUT_POSITION_NORMAL_UV, first, end);
    case MW_LAYOUT_POSITION_NORMAL_TANGENT:
        return skin_run(state, MW_LAYOUT_POSITION_NORMAL_TANGENT, first, end);
    case MW_LAYOUT_PACKED:
        return skin_run(state, MW_LAYOUT_PACKED, first, end);
    default:
        return skin_run(state, MW_LAYOUT_PACKED_TANGENT, first, end);
    }
}

/* Skins blocks for as long as their lists are short. Returns the first whose list is not. */
static uint32_t skin_quickly(const mw_skin_job *job, uint32_t block, uint32_t end) {
    run_state state;
    state.job = job;
    state.grid = spread_grid(job);
    state.packing = spread_packing(job);
    while (block < end && count_bindings(job->lod, block) <= SHORT_LIST)
        block = (uint32_t)skin_run_of_layout(&state, block, end);
    return block;
}

#endif
