/* Undoes a recipe's choice of axes, for what shows or exports a baked file. */
#ifndef TOOLS_SCENE_BAKED_AXES_H
#define TOOLS_SCENE_BAKED_AXES_H

#include "tools/scene/math.h"

#include <marrow/asset.h>

/* From a baked file's axes back to the importers': right-handed, with Y up and the front at +Z. */
static inline affine scene_axes_from_baked(const mw_asset_info *info) {
    bool is_z_up = info->flags & MW_ASSET_Z_UP;
    vec3d up = vec3d_make(0, !is_z_up, is_z_up);
    vec3d front = vec3d_from_floats(info->forward);
    vec3d side =
        info->flags & MW_ASSET_LEFT_HANDED ? vec3d_cross(front, up) : vec3d_cross(up, front);
    return (affine){
        {{side.x, side.y, side.z, 0}, {up.x, up.y, up.z, 0}, {front.x, front.y, front.z, 0}}};
}

#endif
