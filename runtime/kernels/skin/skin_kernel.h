/* The skinning kernel, one vertex to a lane. The including file supplies the `lanes` vocabulary,
 * and FAST_LAYOUTS: a bit for each layout that gets the loops of run_kernel.h. */
#ifndef MW_KERNELS_SKIN_SKIN_KERNEL_H
#define MW_KERNELS_SKIN_SKIN_KERNEL_H

#include "runtime/kernels/skin/run_kernel.h"

/* Any blocks, to any streams. `deltas`, unless NULL, has an entry for each block of the range. */
static void skin_fully(const mw_skin_job *job, uint32_t first, uint32_t end,
                       const block_deltas *deltas) {
    lane_grid grid = spread_grid(job);
    lane_packing packing = spread_packing(job);
    vertex_reader reader = start_reading(job, &grid);
    vertex_writer writer = start_writing(job, &packing);
    bool wide_weights = job->info->flags & MWF_INFO_WIDE_WEIGHTS;
    bool with_tangent = job->outputs[MW_OUTPUT_TANGENTS].data != NULL;
    for (uint32_t block = first; block < end; block++)
        for (uint32_t lane = 0; lane < MWF_LANES; lane += LANE_COUNT) {
            size_t index = (size_t)block * MWF_LANES + lane;
            block_entries entries = find_entries(job->lod, wide_weights, block, lane);
            lane_matrix matrix = blend_linearly(job->palette, &entries);
            if (job->duals && entries.last)
                mix_in_dual_quaternions(job, &entries, index, &matrix);
            lane_vertex vertex = read_vertex(&reader, block, lane,
                                             deltas ? &deltas[block - first] : NULL, with_tangent);
            if (with_tangent && deltas && job->lod->shape_tangents)
                morph_tangent(&deltas[block - first], lane, &vertex);
            move_by_matrix(&matrix, &vertex, job->exact_normals);
            write_any(&writer, vertex, index);
        }
}

static void skin_range(const mw_skin_job *job, uint32_t first, uint32_t end,
                       const block_deltas *deltas) {
    if (!has_fast_path(job->layout) || deltas || !can_use_slopes(job)) {
        skin_fully(job, first, end, deltas);
        return;
    }
    while (first < end) {
        uint32_t first_long = skin_quickly(job, first, end);
        first = skip_long_lists(job->lod, first_long, end);
        if (first > first_long)
            skin_fully(job, first_long, first, NULL);
    }
}

static void skin_with_morphs(const mw_skin_job *job, uint32_t first, uint32_t end) {
    block_deltas sums[MORPH_CHUNK_BLOCKS];
    for (; first < end; first += MORPH_CHUNK_BLOCKS) {
        uint32_t count = end - first < MORPH_CHUNK_BLOCKS ? end - first : MORPH_CHUNK_BLOCKS;
        /* Spelled out so that each is compiled on its own. */
        uint64_t moved = morphs_tangents(job) ? sum_shapes(job, first, first + count, true, sums)
                                              : sum_shapes(job, first, first + count, false, sums);
        for (uint32_t from = 0, to = 0; from < count; from = to) {
            bool is_moved = moved >> from & 1;
            while (to < count && (moved >> to & 1) == is_moved)
                to++;
            skin_range(job, first + from, first + to, is_moved ? &sums[from] : NULL);
        }
    }
}

MW_INLINE void skin(const mw_skin_job *job, uint32_t first, uint32_t end) {
    if (job->morph_weights)
        skin_with_morphs(job, first, end);
    else
        skin_range(job, first, end, NULL);
    if (job->streaming)
        words_fence();
}

#endif
