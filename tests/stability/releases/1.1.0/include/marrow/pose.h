/* Posing one character, in the caller's memory. Nothing here allocates, locks or keeps global
 * state, so any number of threads may each work on a pose of their own.
 *
 * A pose goes through three stages:
 *   local    each joint relative to its parent, and the morph weights   (sample, blend, set)
 *   model    each joint relative to the character                       (mw_pose_compute_model)
 *   palette  the matrices that skin the mesh                            (mw_pose_compute_palette)
 * Changing a stage outdates the later ones, and using an outdated stage is MW_ERROR_STATE.
 * Sampling does not depend on what the pose held before, so one pose can serve many characters. */
#ifndef MARROW_POSE_H
#define MARROW_POSE_H

#include <marrow/asset.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mw_pose mw_pose;

/* The memory that a pose of this asset needs; 0 if `asset` is NULL. */
MW_API size_t mw_pose_size_bytes(const mw_asset *asset);

/* Makes a pose in `memory`, which may have any alignment, and sets it to the rest pose. There is
 * nothing to destroy: free the memory when done. Do not move or copy the memory. */
MW_API mw_status mw_pose_init(const mw_asset *asset, void *memory, size_t size_bytes,
                              mw_pose **pose, mw_error *error);

/* ---- The local stage ---- */

/* Sets the pose that the model was saved in. */
MW_API mw_status mw_pose_set_rest(mw_pose *pose, mw_error *error);

/* Sets the pose of a clip at a time, which is clamped to the clip. Any order of times costs the
 * same. Frames are joined the short way, and rotations at an even pace.
 * A time within 0.001 frame of a frame is that frame. NaN is an error. */
MW_API mw_status mw_pose_sample(mw_pose *pose, uint32_t clip, double time_seconds, mw_error *error);

/* Copies the local stage between two poses of one asset. */
MW_API mw_status mw_pose_copy(mw_pose *pose, const mw_pose *source, mw_error *error);

MW_API mw_status mw_pose_get_local(const mw_pose *pose, uint32_t joint, mw_transform *transform,
                                   mw_error *error);
/* The rotation is normalised for you. A zero rotation, or a value that is not finite, is an error.
 */
MW_API mw_status mw_pose_set_local(mw_pose *pose, uint32_t joint, const mw_transform *transform,
                                   mw_error *error);

/* The reverse of mw_pose_compute_model: sets the joints that put `count` of them at these matrices,
 * such as a ragdoll's. NULL `joints` are the first `count`, and `matrices` may then be the pose's
 * own. Other joints keep their local transforms, as does one below a scale of zero. Shear is lost,
 * but every joint is at its matrix's place. */
MW_API mw_status mw_pose_set_from_model(mw_pose *pose, const uint32_t *joints,
                                        const mw_matrix *matrices, uint32_t count,
                                        const mw_matrix *root, mw_error *error);

/* One weight for each morph; 1 is fully applied. NULL if `pose` is. */
MW_API const float *mw_pose_get_morph_weights(const mw_pose *pose);
/* Joints do not depend on morphs, so this outdates nothing. */
MW_API mw_status mw_pose_set_morph_weight(mw_pose *pose, uint32_t morph, float weight,
                                          mw_error *error);

/* ---- The model stage ---- */

/* Multiplies down the hierarchy, for the joints that `lod` needs. With a `root` matrix, this stage
 * and everything after it are in the space that `root` leads to; NULL keeps model space. */
MW_API mw_status mw_pose_compute_model(mw_pose *pose, uint32_t lod, const mw_matrix *root,
                                       mw_error *error);

/* A matrix for each joint of the LOD, sockets included; NULL if the stage is outdated. */
MW_API const mw_matrix *mw_pose_get_model(const mw_pose *pose);

/* The same matrices, to overwrite (from a ragdoll, say). This outdates the palette. */
MW_API mw_matrix *mw_pose_edit_model(mw_pose *pose);

/* ---- The palette stage ---- */

MW_API mw_status mw_pose_compute_palette(mw_pose *pose, mw_error *error);

/* mw_pose_compute_model, then mw_pose_compute_palette. */
MW_API mw_status mw_pose_compute(mw_pose *pose, uint32_t lod, const mw_matrix *root,
                                 mw_error *error);

/* The LOD's `palette_count` matrices, three vec4 each, for a vertex shader; NULL if outdated. */
MW_API const mw_matrix *mw_pose_get_palette(const mw_pose *pose);

/* A palette matrix taken apart: it stretches, then moves rigidly. */
typedef struct mw_dual_quaternion {
    float real[4]; /* x, y, z, w */
    float dual[4];
    mw_matrix stretch; /* its translation is zero */
} mw_dual_quaternion;

/* One for each palette matrix; NULL if outdated or without MW_ASSET_HAS_DUAL_QUATERNIONS.
 * An uneven root matrix would skew a shader's blend of these: pass none, and apply it afterwards.
 */
MW_API const mw_dual_quaternion *mw_pose_get_dual_quaternions(const mw_pose *pose);

/* A box that holds every vertex that mw_skin would write. It costs about as much as the palette,
 * except with dual quaternions, whose bulges can only be found by skinning the positions. */
MW_API mw_status mw_pose_compute_bounds(const mw_pose *pose, mw_bounds *bounds, mw_error *error);

#ifdef __cplusplus
}
#endif

#endif
