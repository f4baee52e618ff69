/* Numbers the bindings. The palette is the array of matrices that skinning reads, one for each
 * binding in use. Those that more LODs need come first, so a distant character computes only a
 * prefix of it. */
#ifndef TOOLS_BAKE_LOD_PALETTE_H
#define TOOLS_BAKE_LOD_PALETTE_H

#include "tools/bake/lod/lods.h"

typedef struct palette_order {
    uint32_t *entries; /* per binding: its place in the palette, or SCENE_NONE if no LOD uses it */
    uint32_t lod_sizes[MWF_MAX_LODS]; /* how many entries each LOD needs; the first needs all */
    uint32_t *node_lod_counts;        /* per node: how many LODs, from the first, bind it */
} palette_order;

palette_order palette_arrange(const model *baked, const lod_chain *lods, arena *memory);

#endif
