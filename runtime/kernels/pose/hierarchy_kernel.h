/* From local transforms to model matrices, and from those to the palette. The including file
 * supplies the `lanes` vocabulary. */
#ifndef MW_KERNELS_POSE_HIERARCHY_KERNEL_H
#define MW_KERNELS_POSE_HIERARCHY_KERNEL_H

#include "runtime/kernels/pose/mix_kernel.h"

/* The local matrices of a block of joints, in the order of quad_of_lane. */
typedef struct local_block {
    float rows[3][MWF_LANES][4];
} local_block;

MW_INLINE void compute_locals(const float *block, local_block *locals) {
    for (size_t lane = 0; lane < MWF_LANES; lane += LANE_COUNT) {
        lane_matrix local;
        matrix_set_rotation(&local, load_rotations(block + lane));
        for (uint32_t row = 0; row < 3; row++) {
            lanes *columns = local.rows[row];
            for (uint32_t column = 0; column < 3; column++)
                columns[column] = lanes_multiply(
                    columns[column], lanes_load(block + row_slot(lane, MWF_SCALE + column)));
            columns[3] = lanes_load(block + row_slot(lane, MWF_TRANSLATION + row));
            lanes_store_quads(locals->rows[row][lane], columns);
        }
    }
}

/* For `count` joints of the block that starts at joint `first`. */
MW_INLINE void attach_to_parents(const local_block *locals, const mwf_joint *joints, size_t first,
                                 size_t count, mw_matrix *model) {
    for (size_t lane = 0; lane < MWF_LANES && lane < count; lane++) {
        size_t quad = quad_of_lane(lane);
        int16_t parent; /* MWF_NO_PARENT reads as -1, where the root matrix is */
        memcpy(&parent, &joints[first + lane].parent, sizeof parent);
        matrix_multiply(&model[parent], locals->rows[0][quad], locals->rows[1][quad],
                        locals->rows[2][quad], &model[first + lane]);
    }
}

/* A joint must wait for its parent. Local matrices wait for nothing, so they are made one block
 * ahead, and fill that time. */
static void compute_model(const float *slots, const mwf_joint *joints, uint32_t joint_count,
                          mw_matrix *model) {
    if (joint_count == 0)
        return;
    local_block locals[2];
    local_block *current = &locals[0];
    local_block *ahead = &locals[1];
    compute_locals(slots, current);
    size_t first = 0;
    for (; first + MWF_LANES < joint_count; first += MWF_LANES) {
        compute_locals(slots + (first + MWF_LANES) * MWF_JOINT_ROWS, ahead);
        attach_to_parents(current, joints, first, MWF_LANES, model);
        local_block *spent = current;
        current = ahead;
        ahead = spent;
    }
    attach_to_parents(current, joints, first, joint_count - first, model);
}

static void compute_palette(const mw_matrix *model, const mwf_binding *bindings,
                            uint32_t binding_count, mw_matrix *palette) {
    for (size_t i = 0; i < binding_count; i++) {
        const float(*rows)[4] = bindings[i].inverse_bind;
        matrix_multiply(&model[bindings[i].joint], rows[0], rows[1], rows[2], &palette[i]);
    }
}

#endif
