/* Aim IK. */
#include "runtime/base/error.h"
#include "runtime/base/options.h"
#include "runtime/ik/rotation.h"
#include "runtime/pose/mix.h"

#include <marrow/ik.h>

static mw_status read_options(const mw_pose *pose, const mw_aim_options *options,
                              mw_aim_options *chosen, mw_error *error) {
    mw_status status = mw_options_read(chosen, sizeof *chosen, options, "mw_aim_options", error);
    if (status != MW_OK)
        return status;
    if (chosen->flags & ~(uint32_t)MW_AIM_REST_AXES)
        return mw_fail(error, MW_ERROR_ARGUMENT, "mw_aim_options sets a flag that is no MW_AIM_");
    if (glm_vec3_norm2(chosen->forward) == 0)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "`forward` is zero; set it to the axis that should face the target");
    if (!(chosen->max_radians >= 0))
        return mw_fail(error, MW_ERROR_ARGUMENT, "`max_radians` is negative or not a number");
    return mw_check_joint(pose, chosen->joint, error);
}

/* What takes the caller's axes into the parent's space. */
static mw_status find_axes(const mw_pose *pose, const mw_aim_options *options,
                           const mw_transform *local, mat4 axes, mw_error *error) {
    mw_chain_from_transform(local, axes);
    if (!(options->flags & MW_AIM_REST_AXES))
        return MW_OK;
    mat4 rest;
    mat4 from_rest;
    mw_chain_multiply(pose->asset, pose->asset->rest_pose, options->joint, MW_NONE, rest);
    if (!mw_chain_invert(rest, from_rest))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "joint \"%s\" is scaled flat at rest; give its own axes instead",
                       pose->asset->joints[options->joint].name);
    glm_mat4_mul(axes, from_rest, axes);
    return MW_OK;
}

static mw_status find_turn(const mw_pose *pose, const mw_aim_options *options,
                           const mw_matrix *root, mw_transform *local, versor turn,
                           mw_error *error) {
    mat4 to_root;
    mat4 from_root;
    mat4 axes;
    vec3 target;
    vec3 pole;
    vec3 forward;
    vec3 up;
    mw_status status =
        mw_rotation_find_space(pose, options->joint, root, to_root, from_root, error);
    if (status == MW_OK)
        status = find_axes(pose, options, local, axes, error);
    if (status == MW_OK)
        status = mw_rotation_read_vector(from_root, options->target, 1, "target", target, error);
    if (status == MW_OK)
        status = mw_rotation_read_vector(from_root, options->pole, 0, "pole", pole, error);
    if (status == MW_OK)
        status = mw_rotation_read_vector(axes, options->forward, 0, "forward", forward, error);
    if (status == MW_OK)
        status = mw_rotation_read_vector(axes, options->up, 0, "up", up, error);
    if (status != MW_OK)
        return status;
    /* Within rounding of the joint itself, a target has no direction. */
    float rounding = 1e-6f * (glm_vec3_norm(target) + glm_vec3_norm(from_root[3]));
    glm_vec3_sub(target, local->translation, target);
    if (glm_vec3_norm(target) <= rounding)
        glm_vec3_zero(target);
    mw_rotation_between(forward, target, turn);
    mw_rotation_roll(turn, target, up, pole);
    return MW_OK;
}

mw_status mw_pose_aim(mw_pose *pose, const mw_aim_options *options, const mw_matrix *root,
                      float weight, mw_error *error) {
    mw_aim_options chosen;
    mw_transform local;
    versor turn;
    mw_status status = read_options(pose, options, &chosen, error);
    if (status == MW_OK)
        status = mw_check_share(weight, error);
    if (status == MW_OK)
        status = mw_pose_get_local(pose, chosen.joint, &local, error);
    if (status == MW_OK)
        status = find_turn(pose, &chosen, root, &local, turn, error);
    if (status != MW_OK || weight == 0 || glm_vec3_norm2(turn) == 0)
        return status;
    mw_rotation_weigh(turn, chosen.max_radians > 0 ? chosen.max_radians : GLM_PIf, weight);
    mw_rotation_apply(turn, &local);
    return mw_pose_set_local(pose, chosen.joint, &local, error);
}
