/* Spring bones: joints of hair, capes and tails that swing as the character moves, and keep out of
 * its body. The baker takes them from the recipe or from a VRM file.
 *
 * Their state is plain bytes in the caller's memory, one block for each character. It holds no
 * pointer, so it can be copied, saved and rolled back. Nothing here allocates or locks, and the
 * same state and inputs give the same bits. */
#ifndef MARROW_SPRING_H
#define MARROW_SPRING_H

#include <marrow/pose.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The joint that a spring turns. MW_NONE if `asset` is NULL or `spring` is out of range, which is
 * how to count them. They ascend by joint. */
MW_API uint32_t mw_asset_get_spring_joint(const mw_asset *asset, uint32_t spring);

/* The memory that one character's state needs; 0 if `asset` is NULL or has no springs. */
MW_API size_t mw_spring_state_size_bytes(const mw_asset *asset);

typedef struct mw_spring_options {
    uint32_t struct_size;
    /* A long step is cut into parts of 1/60 s, but into no more than this many. Fewer cost less and
     * swing less; none is unstable. At most 1,024; 0: 16. */
    uint32_t max_substeps;
    /* Since the last update of this state: any finite time. With 0 the springs hold still. */
    double seconds;
    /* Aligned as a float. Zeroed memory starts the springs at rest in the pose, so zero it again
     * after a teleport or a change of asset. */
    void *state;
    size_t state_bytes;
    float wind[3];     /* the air's velocity, in the space that `root` leads to */
    uint32_t reserved; /* 0 */
} mw_spring_options;

/* Advances the springs, and turns their joints in the local stage. Call it once on each newly
 * animated pose: after IK, and before mw_pose_compute. An asset without springs is left alone.
 *
 * `root` places the character in the world, whose up axis is the asset's. The springs feel how it
 * changes, so pass it even if the pose is computed in model space. NULL stands still at the origin.
 * Even scale and mirrors are exact, and uneven scale is approximate. `weight` runs from 0, which
 * advances the springs but turns no joint, to 1.
 *
 * The state of another asset is MW_ERROR_MISMATCH. A failure leaves the local stage alone. If the
 * motion is not finite, as from a damaged state, the state is zeroed too. */
MW_API mw_status mw_pose_update_springs(mw_pose *pose, const mw_spring_options *options,
                                        const mw_matrix *root, float weight, mw_error *error);

#ifdef __cplusplus
}
#endif

#endif
