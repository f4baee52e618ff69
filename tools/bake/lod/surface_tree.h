/* Distances from points to a triangle mesh that is posed again and again, through a tree of boxes.
 * The tree is built once, and only its boxes follow the pose. */
#ifndef TOOLS_BAKE_LOD_SURFACE_TREE_H
#define TOOLS_BAKE_LOD_SURFACE_TREE_H

#include "tools/scene/scene.h"

typedef struct surface_tree {
    const vec3d *points;
    const uint32_t *corners; /* of `points`, three to a triangle */
    uint32_t triangle_count; /* not 0 */
    uint32_t *order;         /* of the triangles; each node of the tree has a range of it */
    box *boxes;              /* the halves of node i are 2i and 2i + 1, and the root is 1 */
} surface_tree;

/* Keeps both arrays. */
surface_tree surface_tree_create(const vec3d *points, const uint32_t *corners,
                                 uint32_t triangle_count, arena *memory);

/* Call it after the points have moved. */
void surface_tree_refit(surface_tree *tree);

/* The squared distance from the surface, or anything up to `enough` if it is within that.
 * `triangle` is tried first, and is given the nearest that was found. */
double surface_tree_measure(const surface_tree *tree, vec3d point, double enough,
                            uint32_t *triangle);

double squared_distance_to_edge(vec3d point, vec3d start, vec3d end);
double squared_distance_to_triangle(vec3d point, const vec3d corners[3]);

#endif
