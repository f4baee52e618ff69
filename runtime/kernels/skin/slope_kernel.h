/* A plain linear blend of a short list of bindings, from slopes: what one step of each weight adds
 * to the list's last matrix. The arithmetic is that of blend_linearly and move_by_matrix, to the
 * bit. */
#ifndef MW_KERNELS_SKIN_SLOPE_KERNEL_H
#define MW_KERNELS_SKIN_SLOPE_KERNEL_H

#include "runtime/kernels/skin/encode_kernel.h"

#define SHORT_LIST 4u

/* Aligned so that no store to it straddles a page. The loads after such a store wait for every
 * streaming store before it, which can double the time that skinning takes. */
typedef struct slope {
    _Alignas(32) mw_matrix matrix;
} slope;

MW_INLINE bool can_use_slopes(const mw_skin_job *job) {
    return !job->duals && !job->exact_normals && !(job->info->flags & MWF_INFO_WIDE_WEIGHTS);
}

MW_INLINE uint32_t count_bindings(const mw_lod *lod, size_t block) {
    return lod->block_starts[block + 1] - lod->block_starts[block];
}

/* The first block of [block, end) whose list is short, or `end`. */
MW_INLINE uint32_t skip_long_lists(const mw_lod *lod, uint32_t block, uint32_t end) {
    while (block < end && count_bindings(lod, block) > SHORT_LIST)
        block++;
    return block;
}

MW_INLINE void find_slopes(const mw_matrix *palette, const uint16_t *bindings, uint32_t count,
                           slope *slopes) {
    const mw_matrix *last = &palette[bindings[count - 1]];
    for (uint32_t entry = 0; entry + 1 < count; entry++)
        matrix_scale_difference(&palette[bindings[entry]], last, 1.0f / MWF_WEIGHT_ONE,
                                &slopes[entry].matrix);
}

/* A row at a time, because a whole blended matrix and a vertex do not fit in sixteen registers. */
MW_INLINE void move_by_rows(const mw_matrix *last, const slope *slopes, uint32_t slope_count,
                            const lanes *weights, lane_vertex *vertex) {
    lane_vertex unmoved = *vertex;
    for (int row = 0; row < 3; row++) {
        lanes blended[4];
        for (int column = 0; column < 4; column++) {
            blended[column] = lanes_splat(last->rows[row][column]);
            for (uint32_t entry = 0; entry < slope_count; entry++)
                blended[column] =
                    lanes_add_product(blended[column], weights[entry],
                                      lanes_splat(slopes[entry].matrix.rows[row][column]));
        }
        vertex->normal.at[row] = lanes_dot(blended, unmoved.normal.at, 3);
        vertex->position.at[row] = row_point(blended, unmoved.position);
        vertex->tangent.at[row] = lanes_dot(blended, unmoved.tangent.at, 3);
    }
}

#endif
