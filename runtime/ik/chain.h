/* Single joints of a pose's local stage as cglm matrices, for sockets and IK. */
#ifndef MW_IK_CHAIN_H
#define MW_IK_CHAIN_H

#include "runtime/pose/pose.h"

#include <cglm/mat4.h>

void mw_chain_from_transform(const mw_transform *transform, mat4 matrix);
/* NULL is the identity. */
void mw_chain_from_matrix(const mw_matrix *from, mat4 matrix);
void mw_chain_to_matrix(mat4 matrix, mw_matrix *to);
bool mw_matrix_is_finite(const mw_matrix *matrix);

/* What takes `joint`'s space to that of `ancestor`, which may be the joint itself. MW_NONE is model
 * space, for either. `slots` is a pose of `asset`. */
void mw_chain_multiply(const mw_asset *asset, const float *slots, uint32_t joint, uint32_t ancestor,
                       mat4 matrix);

/* What takes `joint`'s space to the one that `root`, unless NULL, leads to. */
mw_status mw_chain_locate(const mw_pose *pose, uint32_t joint, const mw_matrix *root, mat4 matrix,
                          mw_error *error);

/* False if `matrix` flattens space or is not finite. */
bool mw_chain_invert(mat4 matrix, mat4 inverse);

/* MW_OK if `pose` is not NULL and has that joint. */
mw_status mw_check_joint(const mw_pose *pose, uint32_t joint, mw_error *error);

bool mw_chain_is_below(const mw_asset *asset, uint32_t joint, uint32_t ancestor);
/* The same as a check, of joints that exist. */
mw_status mw_check_below(const mw_pose *pose, uint32_t joint, uint32_t ancestor, mw_error *error);

/* The root mean square of its axes' lengths. */
static inline float mw_matrix_mean_scale(const mw_matrix *matrix) {
    float sum = 0;
    for (int i = 0; i < 9; i++)
        sum += matrix->rows[i / 3][i % 3] * matrix->rows[i / 3][i % 3];
    return sqrtf(sum / 3);
}

#endif
