/* From model-space matrices back to a pose's local stage. Each joint is measured from where its
 * parent has really ended up, so the shear that a transform cannot hold never moves a child. */
#include "runtime/base/error.h"
#include "runtime/pose/frame.h"

#include <cglm/mat4.h>
#include <inttypes.h>
#include <string.h>

#define NOT_GIVEN UINT16_MAX

static void widen(const mw_matrix *matrix, mat4 wide) {
    glm_mat4_identity(wide);
    for (int row = 0; matrix && row < 3; row++)
        memcpy(wide[row], matrix->rows[row], sizeof matrix->rows[row]);
    glm_mat4_transpose(wide);
}

static bool is_finite(mat4 matrix) {
    double sum = 0;
    for (int i = 0; i < 16; i++)
        sum += matrix[i / 4][i % 4];
    return isfinite(sum);
}

/* A matrix does not say which axis is mirrored, so the joint keeps its own if it can. It keeps its
 * rotation too if the matrix flattens space. */
static void take_apart(mat4 matrix, mw_frame *local) {
    glm_vec3_copy(matrix[3], local->position);
    vec3 normal;
    glm_vec3_cross(matrix[0], matrix[1], normal);
    bool was_mirrored = ((local->scale[0] < 0) != (local->scale[1] < 0)) != (local->scale[2] < 0);
    bool flips = (glm_vec3_dot(normal, matrix[2]) < 0) != was_mirrored;
    mat4 axes = GLM_MAT4_IDENTITY_INIT;
    bool is_flat = false;
    for (int axis = 0; axis < 3; axis++) {
        const float *column = matrix[axis];
        float length = hypotf(hypotf(column[0], column[1]), column[2]);
        local->scale[axis] = (local->scale[axis] < 0) != (flips && axis == 0) ? -length : length;
        is_flat = is_flat || !isnormal(length);
        if (!is_flat)
            glm_vec3_scale(matrix[axis], 1 / local->scale[axis], axes[axis]);
    }
    if (is_flat)
        return;
    glm_mat4_quat(axes, local->rotation);
    glm_quat_normalize(local->rotation);
}

/* `wanted` may be NULL, or the joint's own matrix, which this then replaces. */
static void set_joint(mw_pose *pose, uint32_t joint, const mw_matrix *wanted) {
    uint32_t parent = pose->asset->joints[joint].parent;
    mat4 above;
    mat4 matrix;
    widen(parent == MW_NONE ? pose->model - 1 : pose->model + parent, above);
    mw_frame local = mw_frame_read(pose->slots, joint);
    if (wanted && isnormal(glm_mat4_det(above))) {
        mat4 inverse;
        glm_mat4_inv(above, inverse);
        widen(wanted, matrix);
        glm_mat4_mul(inverse, matrix, matrix);
        if (is_finite(matrix))
            take_apart(matrix, &local);
        mw_frame_write(pose->slots, joint, &local);
    }
    glm_quat_mat4(local.rotation, matrix);
    for (int axis = 0; axis < 3; axis++)
        glm_vec3_scale(matrix[axis], local.scale[axis], matrix[axis]);
    glm_vec3_copy(local.position, matrix[3]);
    glm_mat4_mul(above, matrix, matrix);
    glm_mat4_transpose(matrix);
    memcpy(&pose->model[joint], matrix, sizeof(mw_matrix));
}

/* Fills in which matrix each joint has. */
static mw_status list_given(const mw_asset *asset, const uint32_t *joints,
                            const mw_matrix *matrices, uint32_t count, uint16_t *given,
                            mw_error *error) {
    memset(given, 0xFF, asset->info.joint_count * sizeof *given);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t joint = joints ? joints[i] : i;
        if (joint >= asset->info.joint_count)
            return mw_fail(error, MW_ERROR_ARGUMENT, "no joint %" PRIu32 ": the asset has %" PRIu32,
                           joint, asset->info.joint_count);
        mat4 matrix;
        widen(&matrices[i], matrix);
        if (given[joint] != NOT_GIVEN || !is_finite(matrix))
            return mw_fail(error, MW_ERROR_ARGUMENT, "the matrix for joint \"%s\" is %s",
                           asset->joints[joint].name,
                           given[joint] != NOT_GIVEN ? "given twice" : "not finite");
        given[joint] = (uint16_t)i;
    }
    return MW_OK;
}

mw_status mw_pose_set_from_model(mw_pose *pose, const uint32_t *joints, const mw_matrix *matrices,
                                 uint32_t count, const mw_matrix *root, mw_error *error) {
    if (!pose || !matrices)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the pose or the list of matrices is NULL");
    if (joints && matrices == pose->model)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the pose's own matrices are in the joints' order; pass no list of joints");
    mat4 space;
    widen(root, space);
    if (!is_finite(space) || !isnormal(glm_mat4_det(space)))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the root matrix is not finite, or flattens space");
    uint16_t given[MWF_MAX_JOINTS];
    mw_status status = list_given(pose->asset, joints, matrices, count, given, error);
    if (status != MW_OK)
        return status;
    glm_mat4_transpose(space);
    memcpy(pose->model - 1, space, sizeof(mw_matrix));
    for (uint32_t joint = 0; joint < pose->asset->info.joint_count; joint++)
        set_joint(pose, joint, given[joint] == NOT_GIVEN ? NULL : &matrices[given[joint]]);
    pose->stage = MW_STAGE_LOCAL;
    return MW_OK;
}
