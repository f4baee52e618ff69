/* Foot locking. A blend space holds a planted foot at a steady velocity, but not while the stride
 * changes or the body turns. So a foot on the ground is held where it is, and when the animation
 * has left it too far behind, it takes a short step to catch up. */
#ifndef TOWN_FEET_H
#define TOWN_FEET_H

#include "cast.h"

#include <marrow/blend_space.h>

/* How a foot differs from the animation's, on the stage's floor. */
typedef struct foot_lock {
    vec2s offset;
    float twist_radians;
    float lift;
    float step_left; /* of a step to catch up, from 1 down to 0 */
    vec2s prints[2]; /* where its heel and ball were last shown */
} foot_lock;

/* Starts zeroed. */
typedef struct foot_locks {
    foot_lock feet[2];
    float heading;
    float drop; /* of the hips */
    bool has_begun;
} foot_locks;

/* What the body is doing in the pose that is edited. */
typedef struct body_motion {
    mw_matrix root;
    float heading;
    mw_blend_space gait;
} body_motion;

/* Both are for a local edit: the first while the pose still stands on a level floor, and the second
 * once its feet are planted on the hills. */
void feet_follow(const mw_edit *edit, const cast *troupe, const body_motion *body,
                 foot_locks *locks);
void feet_place(const mw_edit *edit, const cast *troupe, const mw_matrix *root, foot_locks *locks);

#endif
