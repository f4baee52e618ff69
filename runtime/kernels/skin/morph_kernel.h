/* Sums the active shapes' deltas for a chunk of blocks, small enough to sit on the stack. */
#ifndef MW_KERNELS_SKIN_MORPH_KERNEL_H
#define MW_KERNELS_SKIN_MORPH_KERNEL_H

#include "runtime/kernels/skin/job.h"

#include <string.h>

#define MORPH_CHUNK_BLOCKS 64u

/* In the units of the block's own fields, so that they simply add. */
typedef struct block_deltas {
    float positions[3][MWF_LANES];
    float normals[3][MWF_LANES];
    float tangents[3][MWF_LANES]; /* only if morphs_tangents */
} block_deltas;

MW_INLINE bool morphs_tangents(const mw_skin_job *job) {
    return job->outputs[MW_OUTPUT_TANGENTS].data && job->lod->shape_tangents;
}

MW_INLINE lanes load_position_field(const uint32_t *from) {
    return lanes_load_field(from, MWF_NORMAL_BITS, 32 - MWF_NORMAL_BITS);
}

MW_INLINE lanes load_normal_field(const uint32_t *from) {
    return lanes_load_raised(from, MWF_NORMAL_BITS);
}

MW_INLINE void add_deltas(block_deltas *sums, const mwf_vertex_block *deltas, float weight) {
    lanes position_weight = lanes_splat(weight);
    lanes normal_weight = lanes_splat(weight * ((float)MWF_NORMAL_ONE / MWF_DELTA_NORMAL_ONE));
    for (int axis = 0; axis < 3; axis++)
        for (uint32_t lane = 0; lane < MWF_LANES; lane += LANE_COUNT) {
            const uint32_t *from = deltas->words[axis] + lane;
            float *position = sums->positions[axis] + lane;
            float *normal = sums->normals[axis] + lane;
            lanes_store(position, lanes_add_product(lanes_load(position), position_weight,
                                                    load_position_field(from)));
            lanes_store(normal, lanes_add_product(lanes_load(normal), normal_weight,
                                                  load_normal_field(from)));
        }
}

MW_INLINE void add_tangent_deltas(block_deltas *sums, const uint32_t *deltas, float weight) {
    lanes scaled = lanes_splat(weight * ((float)MWF_NORMAL_ONE / MWF_DELTA_NORMAL_ONE));
    for (int axis = 0; axis < 3; axis++)
        for (uint32_t lane = 0; lane < MWF_LANES; lane += LANE_COUNT) {
            float *sum = sums->tangents[axis] + lane;
            lanes_store(sum, lanes_add_product(lanes_load(sum), scaled,
                                               lanes_load_field(deltas + lane, 10 * axis, 10)));
        }
}

/* The first entry of [low, high) whose block is `block` or later. */
MW_INLINE uint32_t find_entry(const uint32_t *blocks, uint32_t low, uint32_t high, uint32_t block) {
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (blocks[middle] < block)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Returns a bit for each block of [first, end) that a shape moves. Only those sums are written. */
MW_INLINE uint64_t sum_shapes(const mw_skin_job *job, uint32_t first, uint32_t end,
                              bool with_tangents, block_deltas sums[MORPH_CHUNK_BLOCKS]) {
    const mw_lod *lod = job->lod;
    uint64_t moved = 0;
    for (uint32_t i = 0; i < lod->shape_count; i++) {
        const mwf_shape *shape = &lod->shapes[i];
        float morph_weight = job->morph_weights[shape->morph];
        float weight = morph_weight != 0 ? mw_shape_weight(shape, morph_weight) : 0;
        if (weight == 0)
            continue;
        uint32_t end_entry = shape->first_entry + shape->entry_count;
        uint32_t entry = find_entry(lod->shape_blocks, shape->first_entry, end_entry, first);
        for (; entry < end_entry && lod->shape_blocks[entry] < end; entry++) {
            uint32_t block = lod->shape_blocks[entry] - first;
            if (!(moved >> block & 1))
                memset(&sums[block], 0,
                       with_tangents ? sizeof *sums : offsetof(block_deltas, tangents));
            moved |= UINT64_C(1) << block;
            add_deltas(&sums[block], &lod->shape_deltas[entry], weight);
            if (with_tangents)
                add_tangent_deltas(&sums[block], lod->shape_tangents + (size_t)entry * MWF_LANES,
                                   weight);
        }
    }
    return moved;
}

#endif
