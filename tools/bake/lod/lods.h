/* Levels of detail (LODs): simpler versions of the meshes, for a character that is far away.
 * They are the artist's, or are simplified from the last of those. */
#ifndef TOOLS_BAKE_LOD_LODS_H
#define TOOLS_BAKE_LOD_LODS_H

#include "tools/bake/mesh/model.h"
#include "tools/base/report.h"

typedef struct lod_level {
    model_triangles *triangles; /* per mesh of the scene */
    uint32_t *meshes;           /* per mesh of the file: the scene's that it is here */
    uint32_t *binding_map;      /* the binding that stands in for each */
    double error;
    double rest_error; /* in the rest pose alone */
} lod_level;

typedef struct lod_chain {
    uint32_t count;
    uint32_t mesh_count;            /* of the file */
    lod_level levels[MWF_MAX_LODS]; /* the first is the full mesh */
} lod_chain;

/* The artist's levels, and after them as many as make `lod_count`. `diagonal` is the rest pose's.
 * Simplified levels add vertices to `baked->welded`.
 */
lod_chain lods_build(model *baked, uint32_t lod_count, double diagonal, arena *memory, report *log);

/* One level that draws every mesh of the scene, whichever LODs it belongs to. */
lod_chain lods_unite(const model *baked, arena *memory);

#endif
