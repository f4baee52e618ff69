/* Rounds every position to one integer grid, as fine as the tolerance needs. All meshes share
 * it, so points that meet in the source still meet. */
#ifndef TOOLS_BAKE_MESH_GRID_H
#define TOOLS_BAKE_MESH_GRID_H

#include "tools/bake/mesh/bindings.h"

typedef struct grid_point {
    vec3d position;   /* unrounded, but moved onto any point that it nearly touches */
    int32_t steps[3]; /* from the grid's origin */
} grid_point;

typedef struct position_grid {
    float origin[3];
    float step;
    grid_point **points; /* per mesh, per point of the source */
} position_grid;

position_grid mesh_place_on_grid(const bound_model *bound, double tolerance, arena *memory);

/* Where the runtime finds a point. */
static inline vec3d grid_position(const position_grid *grid, const grid_point *point) {
    vec3d steps = vec3d_make(point->steps[0], point->steps[1], point->steps[2]);
    return vec3d_add_scaled(vec3d_from_floats(grid->origin), steps, grid->step);
}

#endif
