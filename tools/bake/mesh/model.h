/* A character's meshes at full detail: what the four mesh passes made, side by side. Later steps
 * only read it. */
#ifndef TOOLS_BAKE_MESH_MODEL_H
#define TOOLS_BAKE_MESH_MODEL_H

#include "tools/bake/mesh/weights.h"
#include "tools/bake/mesh/weld.h"

typedef struct model {
    const scene *source;
    bound_model bound;
    position_grid grid;
    rounded_weights weights;
    welded_model welded;
} model;

/* Names one point of the source. */
typedef struct point_origin {
    uint32_t mesh;
    uint32_t point;
} point_origin;

#endif
