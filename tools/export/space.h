/* From an asset's units and axes to glTF's: metres, right-handed, Y up, facing +Z. This undoes what
 * the recipe did: every joint is mirrored back, and only the roots are turned, so joints keep their
 * own axes.
 */
#ifndef TOOLS_EXPORT_SPACE_H
#define TOOLS_EXPORT_SPACE_H

#include "tools/scene/math.h"

#include <marrow/asset.h>

typedef struct export_space {
    affine axes;   /* for directions in model space */
    quatd turn;    /* what `axes` does after the mirror */
    double unit;   /* in metres */
    double z_sign; /* -1 mirrors */
    bool flips_v;  /* glTF's runs down the image */
} export_space;

export_space export_space_of(const mw_asset_info *info);

/* A position or a delta in model space. */
vec3d export_space_point(const export_space *space, vec3d point);

transform export_space_local(const export_space *space, const mw_transform *local, bool is_root);
affine export_space_inverse_bind(const export_space *space, const mw_matrix *inverse_bind);
transform export_space_motion(const export_space *space, const mw_motion *motion);

#endif
