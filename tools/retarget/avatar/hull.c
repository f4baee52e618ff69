#include "tools/retarget/avatar/hull.h"

#define HALF_ROOT_3 0.8660254037844386
/* Past either end, in half heights, the hull fades out over this distance. */
#define END_ZONE 0.25

static double toward_wall(vec3d offset, int side) {
    static const double cosines[HULL_SIDES] = {1,  HALF_ROOT_3,  0.5,  0, -0.5, -HALF_ROOT_3,
                                               -1, -HALF_ROOT_3, -0.5, 0, 0.5,  HALF_ROOT_3};
    return offset.x * cosines[side] + offset.z * cosines[(side + HULL_SIDES / 4) % HULL_SIDES];
}

/* From 0 at the bottom slice. */
static double slice_at(const skin_hull *hull, double height) {
    return (fmax(-1, fmin(1, height / hull->half_height)) + 1) / 2 * (HULL_SLICES - 1);
}

/* A coarse mesh leaves some slices without points. */
static void fill_gaps(skin_hull *hull, int side) {
    for (int slice = 1; slice < HULL_SLICES - 1; slice++) {
        double below = 0;
        double above = 0;
        for (int k = 0; k < slice; k++)
            below = fmax(below, hull->walls[k][side]);
        for (int k = slice + 1; k < HULL_SLICES; k++)
            above = fmax(above, hull->walls[k][side]);
        if (hull->walls[slice][side] < 0.7 * fmin(below, above))
            hull->walls[slice][side] = fmin(below, above);
    }
}

bool hull_fit(const avatar *body, uint32_t joint, point_cloud cloud, skin_hull *hull) {
    box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < cloud.count; i++)
        box_include(&bounds, avatar_local(body, joint, cloud.points[i].place));
    vec3d size = vec3d_subtract(bounds.max, bounds.min);
    if (!(fmin(size.x, fmin(size.y, size.z)) > 0))
        return false;
    *hull = (skin_hull){.joint = joint, .center = box_center(&bounds), .half_height = size.y / 2};
    for (uint32_t i = 0; i < cloud.count; i++) {
        vec3d offset =
            vec3d_subtract(avatar_local(body, joint, cloud.points[i].place), hull->center);
        double *walls = hull->walls[lround(slice_at(hull, offset.y))];
        for (int side = 0; side < HULL_SIDES; side++)
            walls[side] = fmax(walls[side], toward_wall(offset, side));
        hull->radius = fmax(hull->radius, hypot(offset.x, offset.z));
    }
    for (int side = 0; side < HULL_SIDES; side++)
        fill_gaps(hull, side);
    return true;
}

bool hull_is_near(const skin_hull *hull, const joint_pose *pose, const box *bounds) {
    const joint_pose *bone = &pose[hull->joint];
    vec3d center = vec3d_add(bone->place, quatd_rotate(bone->frame, hull->center));
    vec3d nearest;
    for (int i = 0; i < 3; i++)
        nearest.at[i] = fmax(bounds->min.at[i], fmin(bounds->max.at[i], center.at[i]));
    return vec3d_distance(nearest, center) <
           hypot(hull->radius, (1 + END_ZONE) * hull->half_height);
}

vec3d hull_escape(const skin_hull *hull, const joint_pose *pose, vec3d place) {
    const joint_pose *bone = &pose[hull->joint];
    vec3d offset = vec3d_subtract(rotation_undo(bone->frame, vec3d_subtract(place, bone->place)),
                                  hull->center);
    double strength = fmin(1 - (fabs(offset.y) / hull->half_height - 1) / END_ZONE, 1);
    vec3d across = direction_across(offset, AXIS_UP);
    if (strength <= 0 || vec3d_dot(across, across) >= hull->radius * hull->radius)
        return vec3d_make(0, 0, 0);
    double at = slice_at(hull, offset.y);
    int slice = (int)fmin(at, HULL_SLICES - 2);
    vec3d outward = vec3d_normalize(across);
    double radius = hull->radius;
    for (int side = 0; side < HULL_SIDES; side++) {
        double below = hull->walls[slice][side];
        double wall = below + (hull->walls[slice + 1][side] - below) * (at - slice);
        if (toward_wall(outward, side) > 0.5)
            radius = fmin(radius, wall / toward_wall(outward, side));
    }
    double depth = fmax(radius - vec3d_length(across), 0);
    return quatd_rotate(bone->frame, vec3d_scale(outward, depth * strength));
}
