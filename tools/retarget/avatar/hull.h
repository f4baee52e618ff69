/* A rough solid around the skin of one upright bone: a stack of convex slices. */
#ifndef TOOLS_RETARGET_AVATAR_HULL_H
#define TOOLS_RETARGET_AVATAR_HULL_H

#include "tools/retarget/avatar/cloud.h"

#define HULL_SLICES 6
#define HULL_SIDES 12

typedef struct skin_hull {
    uint32_t joint;
    vec3d center; /* in the joint's frame, like all else here */
    double half_height;
    double radius;                         /* the most of any slice */
    double walls[HULL_SLICES][HULL_SIDES]; /* how far each is from the centre line */
} skin_hull;

/* False if the points have no volume. */
bool hull_fit(const avatar *body, uint32_t joint, point_cloud cloud, skin_hull *hull);

/* False if nothing in that box can be inside it. */
bool hull_is_near(const skin_hull *hull, const joint_pose *pose, const box *bounds);

/* The way out for a place, away from the centre line, and as long as it is deep; zero outside. The
 * nearest way out would jump about, and might lead into the next bone. */
vec3d hull_escape(const skin_hull *hull, const joint_pose *pose, vec3d place);

#endif
