/* Writes a character's meshes at every LOD, with its palette and materials. */
#ifndef TOOLS_BAKE_WRITE_MODEL_H
#define TOOLS_BAKE_WRITE_MODEL_H

#include "tools/bake/lod/palette.h"
#include "tools/bake/skeleton/rig.h"
#include "tools/bake/write/sections.h"

/* Gives the source point behind each vertex that it stores for LOD 0, or NULL if a file cannot hold
 * the meshes. */
const point_origin *write_model(const model *baked, const lod_chain *lods,
                                const palette_order *palette, const rig *skeleton, sections *file,
                                report *log);

#endif
