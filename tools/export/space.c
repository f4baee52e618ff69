#include "tools/export/space.h"

#include "tools/scene/baked_axes.h"

export_space export_space_of(const mw_asset_info *info) {
    export_space space = {.axes = scene_axes_from_baked(info),
                          .unit = info->meters_per_unit,
                          .z_sign = info->flags & MW_ASSET_LEFT_HANDED ? -1 : 1,
                          .flips_v = !(info->flags & MW_ASSET_UV_FROM_TOP)};
    affine turn = space.axes;
    for (int row = 0; row < 3; row++)
        turn.rows[row][2] *= space.z_sign;
    space.turn = affine_to_transform(&turn).rotation;
    return space;
}

vec3d export_space_point(const export_space *space, vec3d point) {
    return vec3d_scale(affine_direction(&space->axes, point), space->unit);
}

transform export_space_local(const export_space *space, const mw_transform *local, bool is_root) {
    const float *q = local->rotation;
    vec3d offset = vec3d_from_floats(local->translation);
    quatd rotation =
        quatd_normalize((quatd){{space->z_sign * q[0], space->z_sign * q[1], q[2], q[3]}});
    vec3d scale = vec3d_from_floats(local->scale);
    if (is_root)
        return (transform){export_space_point(space, offset), quatd_multiply(space->turn, rotation),
                           scale};
    offset.z *= space->z_sign;
    return (transform){vec3d_scale(offset, space->unit), rotation, scale};
}

affine export_space_inverse_bind(const export_space *space, const mw_matrix *inverse_bind) {
    affine result;
    for (int row = 0; row < 3; row++) {
        double sign = row == 2 ? space->z_sign : 1;
        /* The inverse of the axes is their transpose. */
        vec3d turned = affine_direction(&space->axes, vec3d_from_floats(inverse_bind->rows[row]));
        for (int column = 0; column < 3; column++)
            result.rows[row][column] = sign * turned.at[column];
        result.rows[row][3] = sign * space->unit * inverse_bind->rows[row][3];
    }
    return result;
}

transform export_space_motion(const export_space *space, const mw_motion *motion) {
    transform moved = TRANSFORM_IDENTITY;
    moved.translation = export_space_point(space, vec3d_from_floats(motion->translation));
    moved.rotation =
        quatd_from_axis_angle(vec3d_make(0, 1, 0), space->z_sign * motion->yaw_radians);
    return moved;
}
