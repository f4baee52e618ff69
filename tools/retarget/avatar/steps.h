/* The steps of avatar_create, in its order. */
#ifndef TOOLS_RETARGET_AVATAR_STEPS_H
#define TOOLS_RETARGET_AVATAR_STEPS_H

#include "tools/retarget/avatar/avatar.h"

/* Sets `ground`, and moves `rest` into it. Until then the joints have their nodes' axes. */
void avatar_choose_ground(avatar *body);

/* Sets `stance` and `origin`, and makes each frame the identity in the stance. */
void avatar_choose_stance(avatar *body, const quatd *lent, arena *memory);

/* Gives a humanoid's limbs, hands and fingers the frames of a T. */
void avatar_align_limbs(avatar *body);

/* The lines across and along a humanoid's trunk, in some pose. */
typedef struct trunk_lines {
    vec3d hips;      /* from the right to the left */
    vec3d shoulders; /* the same */
    vec3d spine;     /* from the hips to the shoulders */
    vec3d legs;      /* from the ankles to the hips */
} trunk_lines;

trunk_lines avatar_trunk_lines(const avatar *body, const joint_pose *pose);

/* The widest angle between a limb's bone and the reflection of its twin. */
double avatar_unevenness(const avatar *body, const joint_pose *pose);

/* Whether a humanoid stands straight and evenly in that pose, whichever way up. */
bool avatar_stands(const avatar *body, const joint_pose *pose);

#endif
