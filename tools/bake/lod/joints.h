/* Drops joints from a LOD. At a distance, a finger may as well follow the hand. */
#ifndef TOOLS_BAKE_LOD_JOINTS_H
#define TOOLS_BAKE_LOD_JOINTS_H

#include "tools/bake/lod/poses.h"

/* Maps each binding to an ancestor's, where that moves no point of `triangles`, which is per mesh,
 * further than `allowance` in any of the poses. */
uint32_t *lod_fold_bindings(lod_poses *poses, const model_triangles *triangles, double allowance,
                            arena *memory);

#endif
