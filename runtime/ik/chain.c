/* Where single joints are: sockets, and the chains that IK works on. */
#include "runtime/ik/chain.h"

#include "runtime/base/error.h"

#include <marrow/ik.h>

#include <cglm/quat.h>
#include <inttypes.h>
#include <string.h>

static bool is_finite(mat4 matrix) {
    double sum = 0;
    for (int column = 0; column < 4; column++)
        for (int row = 0; row < 4; row++)
            sum += matrix[column][row];
    return isfinite(sum);
}

void mw_chain_from_matrix(const mw_matrix *from, mat4 matrix) {
    glm_mat4_identity(matrix);
    for (int row = 0; from && row < 3; row++)
        for (int column = 0; column < 4; column++)
            matrix[column][row] = from->rows[row][column];
}

bool mw_matrix_is_finite(const mw_matrix *matrix) {
    mat4 columns;
    mw_chain_from_matrix(matrix, columns);
    return is_finite(columns);
}

static mw_status read_matrix(const mw_matrix *from, const char *name, mat4 matrix,
                             mw_error *error) {
    mw_chain_from_matrix(from, matrix);
    if (!is_finite(matrix))
        return mw_fail(error, MW_ERROR_ARGUMENT, "the %s matrix is not finite", name);
    return MW_OK;
}

void mw_chain_to_matrix(mat4 matrix, mw_matrix *to) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            to->rows[row][column] = matrix[column][row];
}

void mw_chain_from_transform(const mw_transform *transform, mat4 matrix) {
    versor rotation;
    memcpy(rotation, transform->rotation, sizeof rotation);
    glm_quat_mat4(rotation, matrix);
    for (int axis = 0; axis < 3; axis++) {
        glm_vec3_scale(matrix[axis], transform->scale[axis], matrix[axis]);
        matrix[3][axis] = transform->translation[axis];
    }
}

void mw_chain_multiply(const mw_asset *asset, const float *slots, uint32_t joint, uint32_t ancestor,
                       mat4 matrix) {
    glm_mat4_identity(matrix);
    for (; joint != ancestor; joint = asset->joints[joint].parent) {
        float rows[MWF_JOINT_ROWS];
        for (uint32_t row = 0; row < MWF_JOINT_ROWS; row++)
            rows[row] = slots[mwf_joint_slot(joint, row)];
        mw_transform transform;
        memcpy(&transform, rows, sizeof transform);
        mat4 local;
        mw_chain_from_transform(&transform, local);
        glm_mat4_mul(local, matrix, matrix);
    }
}

mw_status mw_chain_locate(const mw_pose *pose, uint32_t joint, const mw_matrix *root, mat4 matrix,
                          mw_error *error) {
    mat4 model;
    mw_chain_multiply(pose->asset, pose->slots, joint, MW_NONE, model);
    mw_status status = read_matrix(root, "root", matrix, error);
    glm_mat4_mul(matrix, model, matrix);
    return status;
}

bool mw_chain_invert(mat4 matrix, mat4 inverse) {
    if (!isnormal(glm_mat4_det(matrix)))
        return false;
    glm_mat4_inv(matrix, inverse);
    return is_finite(inverse);
}

mw_status mw_check_joint(const mw_pose *pose, uint32_t joint, mw_error *error) {
    if (!pose)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the pose is NULL");
    if (joint >= pose->asset->info.joint_count)
        return mw_fail(error, MW_ERROR_ARGUMENT, "no joint %" PRIu32 ": the asset has %" PRIu32,
                       joint, pose->asset->info.joint_count);
    return MW_OK;
}

bool mw_chain_is_below(const mw_asset *asset, uint32_t joint, uint32_t ancestor) {
    uint32_t above = asset->joints[joint].parent;
    while (above != MW_NONE && above != ancestor)
        above = asset->joints[above].parent;
    return above != MW_NONE;
}

mw_status mw_check_below(const mw_pose *pose, uint32_t joint, uint32_t ancestor, mw_error *error) {
    const mw_joint_info *joints = pose->asset->joints;
    if (!mw_chain_is_below(pose->asset, joint, ancestor))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "joint \"%s\" is not below \"%s\"; give a limb's joints from the body out",
                       joints[joint].name, joints[ancestor].name);
    return MW_OK;
}

mw_status mw_pose_locate_joint(const mw_pose *pose, uint32_t joint, const mw_matrix *root,
                               mw_matrix *matrix, mw_error *error) {
    if (!matrix)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the result is NULL");
    mat4 located;
    mw_status status = mw_check_joint(pose, joint, error);
    if (status == MW_OK)
        status = mw_chain_locate(pose, joint, root, located, error);
    if (status == MW_OK)
        mw_chain_to_matrix(located, matrix);
    return status;
}

mw_status mw_pose_get_socket(const mw_pose *pose, uint32_t joint, const mw_matrix *offset,
                             mw_matrix *matrix, mw_error *error) {
    if (!matrix)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the result is NULL");
    mw_status status = mw_check_joint(pose, joint, error);
    if (status == MW_OK)
        status = mw_pose_require(pose, MW_STAGE_MODEL, error);
    if (status != MW_OK)
        return status;
    if (pose->lod && joint >= pose->asset->lods[pose->lod].info.joint_count)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "LOD %" PRIu32 " leaves out joint \"%s\"; bake it as a socket", pose->lod,
                       pose->asset->joints[joint].name);
    mat4 socket;
    mat4 attachment;
    status = read_matrix(&pose->model[joint], "joint's", socket, error);
    if (status == MW_OK)
        status = read_matrix(offset, "offset", attachment, error);
    if (status != MW_OK)
        return status;
    glm_mat4_mul(socket, attachment, attachment);
    mw_chain_to_matrix(attachment, matrix);
    return MW_OK;
}
