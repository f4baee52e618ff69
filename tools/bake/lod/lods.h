/* Levels of detail (LODs): simpler versions of the meshes, for a character that is far away.
 * Each keeps a subset of the full mesh's vertices, and may stray from its surface by a distance
 * called its allowance. */
#ifndef TOOLS_BAKE_LOD_LODS_H
#define TOOLS_BAKE_LOD_LODS_H

#include "tools/bake/mesh/model.h"
#include "tools/base/report.h"

typedef struct lod_level {
    model_triangles *triangles; /* per mesh */
    uint32_t *binding_map;      /* the binding that stands in for each */
    double error;
} lod_level;

typedef struct lod_chain {
    uint32_t count;
    lod_level levels[MWF_MAX_LODS]; /* the first is the full mesh */
} lod_chain;

/* Makes up to `lod_count` levels, and at least the first. Their allowances are shares of the
 * `diagonal` of the rest pose. */
lod_chain lods_build(const model *baked, uint32_t lod_count, double diagonal, arena *memory,
                     report *log);

#endif
