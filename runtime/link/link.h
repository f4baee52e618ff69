/* How a clip library's poses map onto a character. The baker measures libraries through this too.
 */
#ifndef MW_LINK_LINK_H
#define MW_LINK_LINK_H

#include "runtime/asset/asset.h"

/* In a library, this pose is nonzero in the slots that its clips set. A character keeps its own
 * rest value in the others. */
#define MW_LIBRARY_DRIVEN_POSE 1u

static inline bool mw_library_drives(const mw_asset *library, uint32_t slot) {
    return library->rest_pose[(size_t)MW_LIBRARY_DRIVEN_POSE * library->pose_slots + slot] != 0;
}

bool mw_library_drives_joint(const mw_asset *library, uint32_t joint);

/* The joint that holds this one's scale: the next, if the baker split it in two, or else itself. */
uint32_t mw_asset_scale_joint(const mw_asset *asset, uint32_t joint);

/* MW_OK if the two have the same units and axes. `kind` names the second in messages. */
mw_status mw_link_check_space(const mw_asset *character, const mw_asset *other, const char *kind,
                              mw_error *error);

/* Sets the bounds of the clips from `first_clip` on, by playing them. */
mw_status mw_link_bound_clips(mw_asset *asset, uint32_t first_clip, mw_error *error);

/* Gives each of the library's slots one of the character's, or its extra slot. Refuses a pair
 * whose skeletons or spaces disagree. */
mw_status mw_link_map(const mw_asset *character, const mw_asset *library, uint16_t *slot_map,
                      mw_error *error);

/* One of the library's poses in the character's slots. `to` has room for the extra slot. */
void mw_link_pose(const mw_asset *character, const mw_asset *library, const uint16_t *slot_map,
                  const float *from, float *to);

/* The two halves of mw_asset_link. The second finds the new clips' bounds or, if `status` or that
 * is a failure, closes what the first made. */
mw_status mw_link_join(const mw_asset *character, const mw_asset *library, mw_asset **linked,
                       mw_error *error);
mw_status mw_link_finish(mw_status status, const mw_asset *character, mw_asset **linked,
                         mw_error *error);

#endif
