/* A LOD's error: how far its surface and LOD 0's get from each other while posed. */
#ifndef TOOLS_BAKE_LOD_MEASURE_H
#define TOOLS_BAKE_LOD_MEASURE_H

#include "tools/bake/lod/lods.h"

/* Sets each level's errors, which are never less than those of the level before. */
void lods_measure(const model *baked, lod_chain *chain);

#endif
