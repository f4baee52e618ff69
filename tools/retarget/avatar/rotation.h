/* Rotations from directions, and their parts. */
#ifndef TOOLS_RETARGET_AVATAR_ROTATION_H
#define TOOLS_RETARGET_AVATAR_ROTATION_H

#include "tools/scene/math.h"

#define DEGREES (PI / 180)

/* A body that faces this near to an axis is taken to face along it. */
#define NEAR_AN_AXIS (3 * DEGREES)

/* The axes of ground space. */
#define AXIS_LEFT vec3d_make(1, 0, 0)
#define AXIS_UP vec3d_make(0, 1, 0)
#define AXIS_FORWARD vec3d_make(0, 0, 1)

static inline double direction_radians(vec3d a, vec3d b) {
    return atan2(vec3d_length(vec3d_cross(a, b)), vec3d_dot(a, b));
}

/* The part of `vector` that is square to a unit axis. */
static inline vec3d direction_across(vec3d vector, vec3d axis) {
    return vec3d_add_scaled(vector, axis, -vec3d_dot(vector, axis));
}

/* The nearest of the six directions along the axes. */
vec3d direction_snap(vec3d direction);

/* `b`, as seen from `a`. */
static inline quatd rotation_within(quatd a, quatd b) {
    return quatd_multiply(quatd_conjugate(a), b);
}

static inline vec3d rotation_undo(quatd turn, vec3d vector) {
    return quatd_rotate(quatd_conjugate(turn), vector);
}

static inline quatd rotation_of(const affine *matrix) {
    return affine_to_transform(matrix).rotation;
}

/* About `vector`, by its length. */
static inline quatd rotation_about(vec3d vector) {
    return quatd_from_axis_angle(vec3d_normalize(vector), vec3d_length(vector));
}

/* The least turn from one direction to another; none if either is zero. */
quatd rotation_swing(vec3d from, vec3d to);

/* `frame`, swung so that its own `axis` points along `to`. */
static inline quatd rotation_aim(quatd frame, vec3d axis, vec3d to) {
    return quatd_multiply(rotation_swing(quatd_rotate(frame, axis), to), frame);
}

/* Takes `axis` to `to`, and `side` as near to `to_side` as that allows. */
quatd rotation_align(vec3d axis, vec3d side, vec3d to, vec3d to_side);

/* The same turn in the space that `change` leads to, which may be mirrored. */
quatd rotation_through(const affine *change, quatd turn);

/* How far it turns about a unit axis, from -PI to PI. */
double rotation_twist(quatd turn, vec3d axis);

#endif
