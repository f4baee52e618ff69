/* Rounds each skin weight as coarsely as the tolerance allows, and drops those that round to
 * zero.
 *
 * A point's heaviest influence takes up whatever the others gain or lose, so the weights sum to
 * exactly one. Rounding a weight then moves the point by the change times that weight's
 * sensitivity (weight_sensitivity.h). */
#ifndef TOOLS_BAKE_MESH_WEIGHTS_H
#define TOOLS_BAKE_MESH_WEIGHTS_H

#include "tools/bake/mesh/grid.h"

typedef struct rounded_weights {
    bool is_wide;           /* 16 bits cannot meet the tolerance, so the file needs floats */
    point_weights **points; /* per mesh, per point of the source */
} rounded_weights;

rounded_weights mesh_round_weights(const bound_model *bound, const position_grid *grid,
                                   double tolerance, arena *memory);

#endif
