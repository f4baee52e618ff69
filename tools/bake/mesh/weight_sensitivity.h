/* A lever is how far apart two bindings ever put a point: at rest, or on any frame of any clip. */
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
