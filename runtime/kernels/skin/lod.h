/* One level of detail, as typed pointers into the file. Opening an asset fills it in. */
#ifndef MW_KERNELS_SKIN_LOD_H
#define MW_KERNELS_SKIN_LOD_H

#include "format/format.h"

#include <marrow/asset.h>

typedef struct mw_lod {
    mw_lod_info info;
    uint32_t block_count;
    uint32_t shape_count;
    const uint32_t *block_starts;
    const uint16_t *block_bindings;
    const void *weights;
    const mwf_vertex_block *vertices;
    const uint32_t *tangents;    /* or NULL */
    const uint16_t *dual_shares; /* or NULL */
    const void *uvs[MWF_MAX_UV_SETS];
    const uint8_t *colors[MWF_MAX_COLOR_SETS];
    const int8_t *fine_colors[MWF_MAX_COLOR_SETS]; /* each may be NULL */
    const mwf_shape *shapes;
    const uint32_t *shape_blocks;
    const mwf_vertex_block *shape_deltas;
    const uint32_t *shape_tangents; /* or NULL */
    mw_mesh_info *meshes;
    mw_submesh_info *submeshes;
} mw_lod;

#endif
