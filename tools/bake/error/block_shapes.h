/* The baked shapes, by block. The skinning kernel searches every shape for the blocks that it is
 * given, which suits a whole mesh. Given only one block's own shapes, it finds the same sums at
 * once. */
#ifndef TOOLS_BAKE_ERROR_BLOCK_SHAPES_H
#define TOOLS_BAKE_ERROR_BLOCK_SHAPES_H

#include "tools/base/arena.h"
#include "tools/base/runtime_internals.h"

/* Block i has shapes [first[i], first[i + 1]), in their order, each cut down to its one entry. */
typedef struct block_shapes {
    uint32_t *first;
    mwf_shape *shapes;
    uint32_t *blocks; /* these two are per entry, and so lie together for each block */
    mwf_vertex_block *deltas;
    bool *is_telling; /* per block: a few, which between them show every shape clearly */
} block_shapes;

/* Of LOD 0. */
block_shapes block_shapes_create(const mw_asset *asset, arena *memory);

/* Skins the positions of blocks [first, end), to the bit as mw_skin_positions would. */
void block_shapes_skin(const block_shapes *index, const mw_asset *asset, const mw_skin_job *posed,
                       uint32_t first, uint32_t end, float (*positions)[3]);

/* Skins one block with only shapes [first, end) of the index, which are its own. */
void block_shapes_skin_with(const block_shapes *index, const mw_asset *asset,
                            const mw_skin_job *posed, uint32_t first, uint32_t end,
                            float (*positions)[3]);

#endif
