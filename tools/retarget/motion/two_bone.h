/* Bends a leg so that its ankle reaches a place. */
#ifndef TOOLS_RETARGET_MOTION_TWO_BONE_H
#define TOOLS_RETARGET_MOTION_TWO_BONE_H

#include "tools/retarget/avatar/avatar.h"

/* The farthest that the ankle may be taken from the hip: halfway from where it is to a locked knee,
 * near which the least stretch would snap the knee straight. */
double two_bone_longest(const avatar_leg *leg, const joint_pose *pose);

/* As near as that allows. The foot keeps its frame, and the knee its side. */
void two_bone_reach(const avatar *body, const avatar_leg *leg, vec3d goal, joint_pose *pose);

#endif
