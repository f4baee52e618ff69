/* The two-bone solver, for foot planting. */
#ifndef MW_IK_TWO_BONE_H
#define MW_IK_TWO_BONE_H

#include "runtime/ik/chain.h"

/* Like mw_pose_reach without a pole, but brings `tip`, a point in the middle joint's space, to the
 * target. A limb that is nearly straight bends so that its middle goes `forward`. The joints have
 * been checked. */
mw_status mw_two_bone_carry(mw_pose *pose, uint32_t start_joint, uint32_t middle_joint, vec3 tip,
                            vec3 target, vec3 forward, const mw_matrix *root, mw_error *error);

#endif
