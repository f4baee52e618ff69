/* Bends a leg onto a place for its foot. */
#ifndef MW_BLEND_SPACE_LEG_H
#define MW_BLEND_SPACE_LEG_H

#include "runtime/pose/frame.h"

/* Unlike mw_pose_reach, this needs no ankle below the knee: some rigs hang feet from the root. */
typedef struct mw_gait_leg {
    mw_frame target; /* for the ankle, in model space */
    mwf_foot foot;
    vec3 shin_end; /* in the knee's space */
} mw_gait_leg;

/* How far the hip must come down along `up_axis` for the leg to reach. */
float mw_leg_measure_overreach(const mw_pose *pose, mw_gait_leg *leg, int up_axis);

void mw_leg_reach(mw_pose *pose, mw_gait_leg *leg);

#endif
