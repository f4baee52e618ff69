/* The fast path of run_kernel.h, on two neighbouring blocks with the same bindings at once. All
 * else goes to the AVX2 kernel, which gives the same bits. */
#include "runtime/kernels/lanes/avx512.h"

#include "runtime/kernels/skin/slope_kernel.h"

#include <stdatomic.h>

/* Block `first` fills the low lanes and `second` the high ones. They may be the same. */
MW_INLINE lane_vertex read_pair(const mw_lod *lod, lanes step, lane_vector origin, size_t first,
                                size_t second, bool with_tangent) {
    lane_vertex vertex = {.handedness = lanes_splat(1)};
    for (int axis = 0; axis < 3; axis++) {
        words both =
            words_load_pair(lod->vertices[first].words[axis], lod->vertices[second].words[axis]);
        lanes steps = lanes_of_field(both, MWF_NORMAL_BITS, 32 - MWF_NORMAL_BITS);
        vertex.position.at[axis] = lanes_add_product(origin.at[axis], step, steps);
        vertex.normal.at[axis] = lanes_of_raised(both, MWF_NORMAL_BITS);
    }
    if (with_tangent) {
        words both =
            words_load_pair(lod->tangents + first * MWF_LANES, lod->tangents + second * MWF_LANES);
        for (int axis = 0; axis < 3; axis++)
            vertex.tangent.at[axis] = lanes_of_field(both, 10 * axis, 10);
        vertex.handedness = lanes_of_field(both, 30, 2);
    }
    return vertex;
}

MW_INLINE void write_pair(const vertex_writer *writer, mw_layout layout, lane_vertex skinned,
                          size_t first, size_t second) {
    words values[MOST_VERTEX_WORDS];
    measure_directions(writer, layout, &skinned);
    size_t count = encode_measured(values, writer, layout, skinned);
    size_t vertex_bytes = count * sizeof(uint32_t);
    char *to = writer->data + (first * MWF_LANES - writer->origin) * vertex_bytes;
    words_store_blocks(to, values, count, second - first + 1, writer->streaming);
}

/* Skins blocks for as long as they have `count` bindings. Returns the first that does not. */
MW_INLINE size_t skin_pairs(const mw_skin_job *job, mw_layout layout, uint32_t count, size_t block,
                            size_t end) {
    const mw_lod *lod = job->lod;
    lanes step = lanes_splat(job->info->grid_step);
    lane_vector origin = vector_splat(job->info->grid_origin);
    lane_packing packing = spread_packing(job);
    vertex_writer writer = start_writing(job, &packing);
    size_t block_weights = (size_t)(count - 1) * MWF_LANES;
    size_t first = block;
    slope slopes[SHORT_LIST - 1];
    while (block < end && count_bindings(lod, block) == count) {
        size_t start = lod->block_starts[block];
        const uint16_t *bindings = lod->block_bindings + start;
        size_t list_bytes = count * sizeof *bindings;
        if (block == first || memcmp(bindings, bindings - count, list_bytes) != 0)
            find_slopes(job->palette, bindings, count, slopes);
        /* No instruction. The slopes stay in memory, where the arithmetic broadcasts them. */
        atomic_signal_fence(memory_order_seq_cst);
        bool is_pair = block + 1 < end && count_bindings(lod, block + 1) == count &&
                       memcmp(bindings, bindings + count, list_bytes) == 0;
        lanes steps[SHORT_LIST - 1];
        for (size_t entry = 0; entry + 1 < count; entry++) {
            const uint16_t *own =
                (const uint16_t *)lod->weights + (start - block + entry) * MWF_LANES;
            steps[entry] = lanes_load_u16_pair(own, own + is_pair * block_weights);
        }
        size_t second = block + is_pair;
        lane_vertex vertex =
            read_pair(lod, step, origin, block, second, layout_has_tangents(layout));
        move_by_rows(&job->palette[bindings[count - 1]], slopes, count - 1, steps, &vertex);
        write_pair(&writer, layout, vertex, block, second);
        block = second + 1;
    }
    return block;
}

MW_INLINE size_t skin_run(const mw_skin_job *job, mw_layout layout, size_t first, size_t end) {
    uint32_t count = count_bindings(job->lod, first);
    if (count == 1)
        return skin_pairs(job, layout, 1, first, end);
    if (count == 2)
        return skin_pairs(job, layout, 2, first, end);
    if (count == 3)
        return skin_pairs(job, layout, 3, first, end);
    return skin_pairs(job, layout, SHORT_LIST, first, end);
}

/* Spelled out so that each is compiled on its own. */
MW_OUT_OF_LINE size_t skin_run_of_layout(const mw_skin_job *job, size_t first, size_t end) {
    if (job->layout == MW_LAYOUT_POSITION_NORMAL)
        return skin_run(job, MW_LAYOUT_POSITION_NORMAL, first, end);
    if (job->layout == MW_LAYOUT_POSITION)
        return skin_run(job, MW_LAYOUT_POSITION, first, end);
    if (job->layout == MW_LAYOUT_POSITION_NORMAL_TANGENT)
        return skin_run(job, MW_LAYOUT_POSITION_NORMAL_TANGENT, first, end);
    if (job->layout == MW_LAYOUT_PACKED)
        return skin_run(job, MW_LAYOUT_PACKED, first, end);
    return skin_run(job, MW_LAYOUT_PACKED_TANGENT, first, end);
}

void mw_skin_blocks_avx512(const mw_skin_job *job, uint32_t first, uint32_t end) {
    if (job->layout == MW_LAYOUT_ANY || job->layout == MW_LAYOUT_POSITION_NORMAL_UV ||
        job->morph_weights || !can_use_slopes(job)) {
        mw_skin_blocks_avx2(job, first, end);
        return;
    }
    while (first < end) {
        uint32_t next = skip_long_lists(job->lod, first, end);
        if (next > first)
            mw_skin_blocks_avx2(job, first, next);
        else
            next = (uint32_t)skin_run_of_layout(job, first, end);
        first = next;
    }
    if (job->streaming)
        _mm_sfence();
}
