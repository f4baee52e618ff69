/* What the two IK solvers share. Both work in the space of the parent of the first joint that they
 * turn, where no scale or mirror from above can distort a rotation. */
#ifndef MW_IK_ROTATION_H
#define MW_IK_ROTATION_H

#include "runtime/ik/chain.h"

#include <cglm/quat.h>

/* The unit vector at right angles to `unit_axis` that leans towards `direction`. False if there is
 * none, because `direction` is zero or lies along the axis. */
bool mw_perpendicular_towards(vec3 unit_axis, vec3 direction, vec3 result);

/* Any unit vector at right angles to `unit_axis`. */
void mw_any_perpendicular(vec3 unit_axis, vec3 result);

/* The shortest turn from one direction to another; none if either is zero. Unlike cglm's, this does
 * not round small turns away. */
void mw_rotation_between(vec3 from, vec3 to, versor turn);

/* Follows `turn` with a roll about `axis`, until `side`, as turned, leans towards `direction`. */
void mw_rotation_roll(versor turn, vec3 axis, vec3 side, vec3 direction);

/* Limits the angle, then scales it. */
void mw_rotation_weigh(versor turn, float max_radians, float weight);

/* Turns `local` in its parent's space. */
void mw_rotation_apply(versor turn, mw_transform *local);

/* Finds the space of `joint`'s parent, as seen from the one that `root` leads to, and back. */
mw_status mw_rotation_find_space(const mw_pose *pose, uint32_t joint, const mw_matrix *root,
                                 mat4 to_root, mat4 from_root, mw_error *error);

/* Takes the caller's point (`w` is 1) or direction (0) into a space. `name` is for messages. */
mw_status mw_rotation_read_vector(mat4 matrix, const float given[3], float w, const char *name,
                                  vec3 result, mw_error *error);

#endif
