/* How much a skin weight matters. Moving weight from one binding to another moves a point by
 * that weight times the distance between where the two bindings put it. The sensitivity is the
 * largest such distance, at rest or on any frame of any clip. If the upper arm and forearm never
 * put a point more than 5 cm apart, an error of 0.001 in its weight moves it 0.05 mm at most. */
#ifndef TOOLS_BAKE_MESH_WEIGHT_SENSITIVITY_H
#define TOOLS_BAKE_MESH_WEIGHT_SENSITIVITY_H

#include "tools/bake/mesh/bindings.h"

typedef struct sensitivity_query {
    vec3d position;
    uint32_t bindings[2];
    double *squared_length; /* starts at 0 */
} sensitivity_query;

/* Reorders `queries`. */
void weight_sensitivity_measure(const bound_model *bound, sensitivity_query *queries, size_t count);

#endif
