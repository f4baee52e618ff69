/* The matrix that moves each vertex in hand: `lane` on, in one block. Every lane of a block shares
 * its list of bindings, so matrices are broadcast and never gathered. */
#ifndef MW_KERNELS_SKIN_BLEND_KERNEL_H
#define MW_KERNELS_SKIN_BLEND_KERNEL_H

#include "runtime/kernels/lanes/geometry.h"
#include "runtime/kernels/skin/job.h"

/* A block's entries in the list of bindings. The last has no weights: it gets what is left. */
typedef struct block_entries {
    const uint16_t *bindings;
    uint32_t last;
    const void *weights; /* of the first entry, from the lane in hand */
    bool wide_weights;
} block_entries;

MW_INLINE block_entries find_entries(const mw_lod *lod, bool wide_weights, uint32_t block,
                                     uint32_t lane) {
    uint32_t start = lod->block_starts[block];
    size_t weight = (size_t)(start - block) * MWF_LANES + lane;
    size_t weight_bytes = wide_weights ? sizeof(float) : sizeof(uint16_t);
    return (block_entries){lod->block_bindings + start, lod->block_starts[block + 1] - start - 1,
                           (const char *)lod->weights + weight * weight_bytes, wide_weights};
}

MW_INLINE lanes load_share(const uint16_t *from) {
    return lanes_multiply(lanes_load_u16(from), lanes_splat(1.0f / MWF_WEIGHT_ONE));
}

/* For any entry but the last. */
MW_INLINE lanes load_weight(const block_entries *entries, uint32_t entry) {
    size_t offset = (size_t)entry * MWF_LANES;
    return entries->wide_weights ? lanes_load((const float *)entries->weights + offset)
                                 : load_share((const uint16_t *)entries->weights + offset);
}

/* Call for each entry in turn, with `*left` starting at 1. */
MW_INLINE lanes take_weight(const block_entries *entries, uint32_t entry, lanes *left) {
    if (entry == entries->last)
        return *left;
    lanes weight = load_weight(entries, entry);
    *left = lanes_subtract(*left, weight);
    return weight;
}

MW_INLINE void add_weighted(lane_matrix *sum, const mw_matrix *m, lanes weight) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            sum->rows[row][column] = lanes_add_product(sum->rows[row][column], weight,
                                                       lanes_splat(m->rows[row][column]));
}

/* The weights sum to one, so this starts from the last matrix and adds a share of each other's
 * difference from it. A weight of zero adds exactly nothing, so a vertex gets the same bits in any
 * block with the same last binding. */
MW_INLINE lane_matrix blend_linearly(const mw_matrix *palette, const block_entries *entries) {
    const mw_matrix *last = &palette[entries->bindings[entries->last]];
    lane_matrix sum;
    matrix_splat(&sum, last);
    for (uint32_t entry = 0; entry < entries->last; entry++) {
        const mw_matrix *other = &palette[entries->bindings[entry]];
        lanes weight = load_weight(entries, entry);
        for (int row = 0; row < 3; row++)
            for (int column = 0; column < 4; column++) {
                lanes difference = lanes_subtract(lanes_splat(other->rows[row][column]),
                                                  lanes_splat(last->rows[row][column]));
                sum.rows[row][column] =
                    lanes_add_product(sum.rows[row][column], weight, difference);
            }
    }
    return sum;
}

/* The rotation of each vertex's heaviest joint. The others blend on its side of the sphere. */
MW_INLINE lane_quaternion find_pivots(const mw_dual_quaternion *duals,
                                      const block_entries *entries) {
    lanes zero = lanes_splat(0);
    lane_quaternion pivot = {{zero, zero, zero, zero}};
    lanes heaviest = zero;
    lanes left = lanes_splat(1);
    for (uint32_t entry = 0; entry <= entries->last; entry++) {
        lanes weight = take_weight(entries, entry, &left);
        const float *real = duals[entries->bindings[entry]].real;
        for (int i = 0; i < 4; i++)
            pivot.at[i] = lanes_if_greater(weight, heaviest, lanes_splat(real[i]), pivot.at[i]);
        heaviest = lanes_max(heaviest, weight);
    }
    return pivot;
}

static lane_matrix blend_dual_quaternions(const mw_dual_quaternion *duals,
                                          const block_entries *entries) {
    lane_quaternion pivot = find_pivots(duals, entries);
    lanes zero = lanes_splat(0);
    lane_quaternion real = {{zero, zero, zero, zero}};
    lane_quaternion dual = real;
    lane_matrix stretch = {
        {{zero, zero, zero, zero}, {zero, zero, zero, zero}, {zero, zero, zero, zero}}};
    lanes left = lanes_splat(1);
    for (uint32_t entry = 0; entry <= entries->last; entry++) {
        const mw_dual_quaternion *joint = &duals[entries->bindings[entry]];
        lanes weight = take_weight(entries, entry, &left);
        add_weighted(&stretch, &joint->stretch, weight);
        lane_quaternion rotation;
        for (int i = 0; i < 4; i++)
            rotation.at[i] = lanes_splat(joint->real[i]);
        weight = lanes_times_sign(weight, lanes_dot(pivot.at, rotation.at, 4));
        for (int i = 0; i < 4; i++) {
            real.at[i] = lanes_add_product(real.at[i], weight, rotation.at[i]);
            dual.at[i] = lanes_add_product(dual.at[i], weight, lanes_splat(joint->dual[i]));
        }
    }
    lanes inverse_length = lanes_inverse_length(real.at, 4);
    real = quaternion_scale(real, inverse_length);
    dual = quaternion_scale(dual, lanes_add(inverse_length, inverse_length));
    lane_quaternion translation = quaternion_multiply(dual, quaternion_conjugate(real));
    lane_matrix rigid;
    lane_matrix result;
    matrix_set_rotation(&rigid, real);
    for (int column = 0; column < 3; column++) {
        lane_vector axis = matrix_direction(&rigid, matrix_column(&stretch, column));
        for (int row = 0; row < 3; row++)
            result.rows[row][column] = axis.at[row];
        result.rows[column][3] = translation.at[column];
    }
    return result;
}

static lane_matrix apply_root(const mw_matrix *root, const lane_matrix *matrix) {
    lane_matrix product;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++) {
            lanes sum = lanes_splat(column == 3 ? root->rows[row][3] : 0);
            for (int k = 0; k < 3; k++)
                sum = lanes_add_product(sum, lanes_splat(root->rows[row][k]),
                                        matrix->rows[k][column]);
            product.rows[row][column] = sum;
        }
    return product;
}

/* Moves each lane of `matrix` towards its dual-quaternion blend, by that vertex's share. */
static void mix_in_dual_quaternions(const mw_skin_job *job, const block_entries *entries,
                                    size_t vertex, lane_matrix *matrix) {
    const uint16_t *shares = job->lod->dual_shares + vertex;
    uint32_t any = 0;
    for (uint32_t lane = 0; lane < LANE_COUNT; lane++)
        any |= shares[lane];
    if (!any)
        return;
    lane_matrix other = blend_dual_quaternions(job->duals, entries);
    if (job->dual_root)
        other = apply_root(job->dual_root, &other);
    lanes share = load_share(shares);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++) {
            lanes *value = &matrix->rows[row][column];
            *value =
                lanes_add_product(*value, share, lanes_subtract(other.rows[row][column], *value));
        }
}

#endif
