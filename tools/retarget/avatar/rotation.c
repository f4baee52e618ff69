#include "tools/retarget/avatar/rotation.h"

vec3d direction_snap(vec3d direction) {
    int longest = 0;
    for (int i = 1; i < 3; i++)
        longest = fabs(direction.at[i]) > fabs(direction.at[longest]) ? i : longest;
    vec3d axis = {{0, 0, 0}};
    axis.at[longest] = direction.at[longest] < 0 ? -1 : 1;
    return axis;
}

quatd rotation_swing(vec3d from, vec3d to) {
    double radians = direction_radians(vec3d_normalize(from), vec3d_normalize(to));
    vec3d axis = vec3d_cross(from, to);
    if (vec3d_length(from) == 0 || vec3d_length(to) == 0)
        return QUATD_IDENTITY;
    if (radians > PI - 1e-6) {
        vec3d nearest = direction_snap(from);
        axis = vec3d_cross(from, vec3d_make(nearest.y, nearest.z, nearest.x));
    }
    return quatd_from_axis_angle(vec3d_normalize(axis), radians);
}

quatd rotation_align(vec3d axis, vec3d side, vec3d to, vec3d to_side) {
    quatd swing = rotation_swing(axis, to);
    vec3d along = vec3d_normalize(to);
    vec3d swung = direction_across(quatd_rotate(swing, side), along);
    double roll = atan2(vec3d_dot(vec3d_cross(swung, to_side), along), vec3d_dot(swung, to_side));
    return quatd_normalize(quatd_multiply(quatd_from_axis_angle(along, roll), swing));
}

quatd rotation_through(const affine *change, quatd turn) {
    vec3d axis = vec3d_make(turn.x, turn.y, turn.z);
    axis = vec3d_scale(vec3d_normalize(affine_direction(change, axis)),
                       copysign(vec3d_length(axis), affine_determinant(change)));
    return (quatd){{axis.x, axis.y, axis.z, turn.w}};
}

double rotation_twist(quatd turn, vec3d axis) {
    return remainder(2 * atan2(vec3d_dot(vec3d_make(turn.x, turn.y, turn.z), axis), turn.w),
                     2 * PI);
}
