/* A box around a posed character with dual quaternions, without skinning it. It is looser than
 * mw_pose_compute_bounds and needs a table, so it suits the many poses of whole clips. */
#ifndef MW_LINK_DUAL_BOUNDS_H
#define MW_LINK_DUAL_BOUNDS_H

#include "runtime/pose/pose.h"

typedef struct mw_dual_bounds {
    struct mw_influence_box *boxes;
    size_t count;
    size_t capacity;
} mw_dual_bounds;

/* Release it afterwards, after a failure too. */
mw_status mw_dual_bounds_create(const mw_asset *asset, mw_dual_bounds *table, mw_error *error);
void mw_dual_bounds_release(const mw_asset *asset, mw_dual_bounds *table);

/* The pose is at the palette stage of LOD 0, with no root matrix. */
mw_bounds mw_dual_bounds_compute(const mw_dual_bounds *table, const mw_pose *pose);

#endif
