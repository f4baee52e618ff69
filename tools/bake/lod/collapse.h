/* What it costs to collapse an edge, as a distance, and the collapse itself. */
#ifndef TOOLS_BAKE_LOD_COLLAPSE_H
#define TOOLS_BAKE_LOD_COLLAPSE_H

#include "tools/bake/lod/working_mesh.h"

typedef struct collapse {
    uint32_t from;
    uint32_t to;
    double cost;   /* HUGE_VAL: `from` cannot go */
    bool is_rough; /* it was measured unposed, so it may cost more */
} collapse;

/* Room to work in. */
typedef struct collapser {
    working_mesh *mesh;
    uint32_t *removed; /* the places that the patch must stand for */
    uint32_t removed_count;
    struct patch_triangle *patch; /* the triangles around `to`, as they will be */
    uint32_t patch_count;
    uint32_t moved_count; /* the first of those, which are now at `from` */
    uint32_t *seam_ends;  /* the far ends of the seams and borders at `from` */
    uint32_t seam_count;
    uint32_t *edge_corners; /* per place, while seams are sought: a corner on the edge to it */
} collapser;

collapser collapser_create(working_mesh *mesh, arena *memory);

/* The cheapest way to remove a place. `is_rough` allows a rough answer, which is much quicker. */
collapse collapse_choose(collapser *work, uint32_t from, bool is_rough);

/* Nothing around `chosen.from` may have changed since it was chosen. Returns false, and does
 * nothing, if what was to stand for it has gone. */
bool collapse_apply(collapser *work, collapse chosen);

#endif
