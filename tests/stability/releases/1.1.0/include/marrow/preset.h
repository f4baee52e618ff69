/* Morph presets: lists of weights that give characters of one asset their own faces and builds.
 * Nothing here allocates or locks. For a crowd, see mw_crowd_set_preset. */
#ifndef MARROW_PRESET_H
#define MARROW_PRESET_H

#include <marrow/pose.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mw_morph_weight {
    uint32_t morph;
    float weight; /* finite; 1 is fully applied */
} mw_morph_weight;

/* Sets the weights of the morphs that are listed, in order, and leaves the others as they were
 * sampled. It outdates nothing, and a call that fails changes nothing. */
MW_API mw_status mw_pose_apply_preset(mw_pose *pose, const mw_morph_weight *weights, uint32_t count,
                                      mw_error *error);

#ifdef __cplusplus
}
#endif

#endif
