/* The one-sided Hausdorff distance from points to a triangle mesh, which is a LOD's error. */
#ifndef TOOLS_BAKE_LOD_SURFACE_DISTANCE_H
#define TOOLS_BAKE_LOD_SURFACE_DISTANCE_H

#include "tools/scene/scene.h"

typedef struct surface {
    const vec3d *vertices;
    const uint32_t *indices;
    uint32_t triangle_count; /* not 0 */
} surface;

/* How far the farthest of `points` is from the surface, or `at_least` if that is more. `hints` has
 * a triangle for each point; zero them at first, and keep them for other poses of one surface. */
double surface_distance(const surface *to, const vec3d *points, uint32_t point_count,
                        uint32_t *hints, double at_least);

#endif
