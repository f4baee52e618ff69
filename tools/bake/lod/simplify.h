/* Collapses edges one at a time, the cheapest first. Each LOD is a stop along the way. */
#ifndef TOOLS_BAKE_LOD_SIMPLIFY_H
#define TOOLS_BAKE_LOD_SIMPLIFY_H

#include "tools/bake/lod/collapse.h"

typedef struct simplifier {
    collapser work;
    collapse *choices; /* per place */
    bool *is_stale;    /* per place: its choice is a guess at the cost, and must be made again */
    uint32_t *queue;   /* of places: a binary heap by cost */
    uint32_t *slots;   /* per place: where it is in the queue */
    double reached;    /* the highest cost paid so far */
} simplifier;

simplifier simplifier_create(working_mesh *mesh, arena *memory);

/* Stops at `triangle_count`, or sooner if every collapse would cost `limit` or more. */
void simplifier_run(simplifier *state, uint32_t triangle_count, double limit);

#endif
