/* Cuts vertices into blocks of eight, which the runtime skins together. A block pays for every
 * binding that any of its vertices uses, so vertices are grouped to keep that list short. */
#ifndef TOOLS_BAKE_MESH_BLOCKS_H
#define TOOLS_BAKE_MESH_BLOCKS_H

#include "format/format.h"
#include "tools/scene/scene.h"

typedef struct block_vertex {
    uint32_t vertex;
    uint32_t influence_count;
    const scene_influence *influences; /* ascending */
    bool has_twin;                     /* another vertex, of any mesh, is at the same place */
} block_vertex;

typedef struct block {
    const block_vertex *lanes[MWF_LANES]; /* one that is not full repeats a vertex */
    uint32_t binding_count;
    uint32_t *bindings; /* ascending */
} block;

/* Blocks with fewer bindings come first, and equal lists are neighbours, so that the kernel's
 * branches are predictable. Vertices with the same bindings keep their order.
 *
 * The kernel blends from a block's last binding, so that decides how it rounds. A vertex with a
 * twin therefore only goes where the last binding is its own last, and the two cannot part. */
block *blocks_cut(const block_vertex *vertices, uint32_t count, uint32_t *block_count,
                  arena *memory);

#endif
