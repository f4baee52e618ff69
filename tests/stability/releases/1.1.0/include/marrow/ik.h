/* Finding where joints are, and turning them to reach or face a target. Nothing here allocates,
 * locks or keeps state, and a call that fails changes nothing.
 *
 * The solvers read and write the local stage, so call them before mw_pose_compute, or in a crowd's
 * MW_EDIT_LOCAL callback. Targets and poles are in the space that `root` leads to; NULL is model
 * space. `weight` runs from 0, which changes nothing, to 1. */
#ifndef MARROW_IK_H
#define MARROW_IK_H

#include <marrow/pose.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Sockets ---- */

/* Where to draw an attachment: the joint's matrix from the model stage, times `offset` unless that
 * is NULL. A socket has one at every LOD; a joint that the LOD leaves out is an error. */
MW_API mw_status mw_pose_get_socket(const mw_pose *pose, uint32_t joint, const mw_matrix *offset,
                                    mw_matrix *matrix, mw_error *error);

/* One joint's matrix from the local stage, for the cost of its ancestors alone. */
MW_API mw_status mw_pose_locate_joint(const mw_pose *pose, uint32_t joint, const mw_matrix *root,
                                      mw_matrix *matrix, mw_error *error);

/* ---- Two bones: an arm or a leg ---- */

enum {
    /* Bends the middle joint towards `pole`. Otherwise the limb swings the shortest way. */
    MW_REACH_USE_POLE = 1,
    /* Keeps the end joint facing as it did, as a planted foot should. */
    MW_REACH_KEEP_END_ROTATION = 2
};

typedef struct mw_reach_options {
    uint32_t struct_size;
    uint32_t flags; /* MW_REACH_ */
    /* Each lies below the one before. Joints between them, such as twist bones, stay rigid. */
    uint32_t start_joint;
    uint32_t middle_joint;
    uint32_t end_joint;
    float target[3];
    float pole[3]; /* a point */
} mw_reach_options;

/* Turns the start and middle joints to bring the end joint to the target. Bones never stretch: a
 * target that is too far or too near gets the limb straight or folded, and pointing at it.
 * `miss`, unless NULL, gets the distance that is left. Uneven scale is exact above the start joint
 * and approximate within the limb. */
MW_API mw_status mw_pose_reach(mw_pose *pose, const mw_reach_options *options,
                               const mw_matrix *root, float weight, float *miss, mw_error *error);

/* ---- Aiming: a head, an eye or a weapon ---- */

enum {
    /* `forward` and `up` are given in model space at the rest pose, not in the joint's own axes. */
    MW_AIM_REST_AXES = 1
};

typedef struct mw_aim_options {
    uint32_t struct_size;
    uint32_t flags; /* MW_AIM_ */
    uint32_t joint;
    float target[3];
    float forward[3];  /* the axis to point at the target; required */
    float up[3];       /* unless zero, the joint rolls until this axis leans... */
    float pole[3];     /* ...in this direction */
    float max_radians; /* the furthest that it may turn; 0: no limit */
} mw_aim_options;

/* Turns one joint. A target on the joint itself changes nothing. To share a turn along a spine, aim
 * each joint in order from the lowest, with rising weights. */
MW_API mw_status mw_pose_aim(mw_pose *pose, const mw_aim_options *options, const mw_matrix *root,
                             float weight, mw_error *error);

#ifdef __cplusplus
}
#endif

#endif
