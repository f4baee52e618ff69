#include "runtime/ik/rotation.h"

#include "runtime/base/error.h"

#include <string.h>

/* Directions closer than this sine are in line: rounding would choose the side. */
#define IN_LINE 1e-5f
/* Squares of squares of lengths below this stay finite. */
#define FURTHEST 1e9f

/* Some releases of cglm take a short vector for a zero one. */
static bool make_unit(vec3 vector, vec3 unit) {
    float length = glm_vec3_norm(vector);
    glm_vec3_scale(vector, isnormal(length) ? 1 / length : 0, unit);
    return isnormal(length);
}

bool mw_perpendicular_towards(vec3 unit_axis, vec3 direction, vec3 result) {
    vec3 unit;
    vec3 across;
    make_unit(direction, unit);
    glm_vec3_cross(unit_axis, unit, across);
    glm_vec3_cross(across, unit_axis, result);
    return glm_vec3_norm(result) > IN_LINE && make_unit(result, result);
}

void mw_any_perpendicular(vec3 unit_axis, vec3 result) {
    mw_perpendicular_towards(unit_axis, fabsf(unit_axis[0]) > 0.5f ? GLM_YUP : GLM_XUP, result);
}

void mw_rotation_between(vec3 from, vec3 to, versor turn) {
    vec3 start;
    vec3 end;
    glm_quat_identity(turn);
    if (!make_unit(from, start) || !make_unit(to, end))
        return;
    vec3 side;
    if (!mw_perpendicular_towards(start, end, side))
        mw_any_perpendicular(start, side);
    vec3 axis;
    glm_vec3_cross(start, side, axis);
    glm_quatv(turn, atan2f(glm_vec3_dot(side, end), glm_vec3_dot(start, end)), axis);
}

void mw_rotation_roll(versor turn, vec3 axis, vec3 side, vec3 direction) {
    vec3 unit_axis;
    vec3 from;
    vec3 to;
    glm_quat_rotatev(turn, side, from);
    if (!make_unit(axis, unit_axis) || !mw_perpendicular_towards(unit_axis, from, from) ||
        !mw_perpendicular_towards(unit_axis, direction, to))
        return;
    vec3 across;
    glm_vec3_cross(from, to, across);
    versor roll;
    versor rolled;
    glm_quatv(roll, atan2f(glm_vec3_dot(across, unit_axis), glm_vec3_dot(from, to)), unit_axis);
    glm_quat_mul(roll, turn, rolled);
    glm_quat_copy(rolled, turn);
}

void mw_rotation_weigh(versor turn, float max_radians, float weight) {
    vec3 axis;
    if (!make_unit(turn, axis))
        return;
    float radians = 2 * atan2f(glm_vec3_norm(turn), fabsf(turn[3]));
    glm_quatv(turn, copysignf(fminf(radians, max_radians) * weight, turn[3]), axis);
}

void mw_rotation_apply(versor turn, mw_transform *local) {
    versor before;
    versor after;
    memcpy(before, local->rotation, sizeof before);
    glm_quat_mul(turn, before, after);
    memcpy(local->rotation, after, sizeof after);
}

mw_status mw_rotation_find_space(const mw_pose *pose, uint32_t joint, const mw_matrix *root,
                                 mat4 to_root, mat4 from_root, mw_error *error) {
    const mw_joint_info *info = &pose->asset->joints[joint];
    mw_status status = mw_chain_locate(pose, info->parent, root, to_root, error);
    if (status == MW_OK && !mw_chain_invert(to_root, from_root))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "joint \"%s\" is scaled flat from above, so no turn of it can be found",
                       info->name);
    return status;
}

mw_status mw_rotation_read_vector(mat4 matrix, const float given[3], float w, const char *name,
                                  vec3 result, mw_error *error) {
    glm_mat4_mulv3(matrix, (vec3){given[0], given[1], given[2]}, w, result);
    if (!(glm_vec3_norm(result) < FURTHEST))
        return mw_fail(error, MW_ERROR_ARGUMENT, "`%s` is not finite, or is too large", name);
    return MW_OK;
}
