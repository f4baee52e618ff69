/* Inertial transitions. A fade plays the old animation and the new, and mixes them. A transition
 * cuts to the new one, notes how far the old pose was from it and how fast that gap was changing,
 * and lets the gap die away. So only the new animation is evaluated, the old may be anything (a
 * ragdoll, say), and neither positions nor velocities jump.
 *
 * Nothing here allocates or locks, and a call that fails changes nothing. */
#ifndef MARROW_TRANSITION_H
#define MARROW_TRANSITION_H

#include <marrow/animator.h>

/* An animator's transition carries this many curves over. Any more cut to their new values. */
#define MW_MAX_TRANSITION_CURVES 64u

#ifdef __cplusplus
extern "C" {
#endif

/* The gap, for each joint and morph, in the caller's memory. Any number of threads may read one. */
typedef struct mw_transition mw_transition;

/* The memory that a transition needs, which is about 160 bytes a joint; 0 if `asset` is NULL. */
MW_API size_t mw_transition_size_bytes(const mw_asset *asset);

/* Makes a transition that changes nothing, as mw_pose_init makes a pose. It serves any asset with
 * the same skeleton and as many morphs, such as this one linked to a library. */
MW_API mw_status mw_transition_init(const mw_asset *asset, void *memory, size_t size_bytes,
                                    mw_transition **transition, mw_error *error);

/* A pose, and how it is moving. */
typedef struct mw_moving_pose {
    const mw_pose *pose;
    const mw_pose *other; /* the same a moment earlier or later; NULL if it is still */
    double other_seconds; /* when that is: -1.0 / 60 for the frame before */
} mw_moving_pose;

/* Notes the gap from the new animation `to` to the old `from`, to be closed in `duration_seconds`.
 */
MW_API mw_status mw_transition_begin(mw_transition *transition, const mw_moving_pose *from,
                                     const mw_moving_pose *to, float duration_seconds,
                                     mw_error *error);

/* Adds what is left of the gap to the new animation's pose, `seconds` after the beginning. */
MW_API mw_status mw_pose_apply_transition(mw_pose *pose, const mw_transition *transition,
                                          double seconds, mw_error *error);

/* ---- On an animator ----
 *
 * The animator points to `transition` until it is over, and so does a copy of the animator. Give
 * each character its own. Beginning another overwrites it, which is how one is interrupted, so no
 * other thread may be evaluating a copy then: a crowd's workers have copies of their own.
 * `scratch` is three poses of the animator's asset, which are overwritten. */

/* Smooths over whatever has been done to `animator` since it was copied to `before`: a new play, a
 * jump in time, a layer's weight. Root motion and curves carry over too. */
MW_API mw_status mw_animator_transition_from(mw_animator *animator, const mw_animator *before,
                                             float duration_seconds, mw_transition *transition,
                                             mw_pose *const scratch[3], mw_error *error);

/* The same from any pose, such as a ragdoll's last. A pose has no root motion or curves, so those
 * change at once. Its poses may be among the scratch. */
MW_API mw_status mw_animator_transition_from_pose(mw_animator *animator, const mw_moving_pose *from,
                                                  float duration_seconds, mw_transition *transition,
                                                  mw_pose *const scratch[3], mw_error *error);

/* The transition that is under way, or NULL. */
MW_API const mw_transition *mw_animator_get_transition(const mw_animator *animator);

#ifdef __cplusplus
}
#endif

#endif
