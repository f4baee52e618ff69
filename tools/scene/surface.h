/* Normals and tangents, for scene_tidy. */
#ifndef TOOLS_SCENE_SURFACE_H
#define TOOLS_SCENE_SURFACE_H

#include "tools/scene/scene.h"

typedef struct surface_triangle {
    vec3d normal;     /* unit, or zero without area */
    vec3d edges[3];   /* from each corner to the next */
    double angles[3]; /* at each corner, in radians */
} surface_triangle;

/* `offsets` is NULL, or moves each of the mesh's points. */
surface_triangle surface_measure(const scene_mesh *mesh, uint32_t triangle, const vec3d *offsets);

/* Makes every normal unit. A missing or zero one becomes its triangle's; the result, in `scratch`,
 * says for each corner whether it did. */
bool *surface_tidy_normals(scene_mesh *mesh, arena *memory, arena *scratch);

/* Makes every tangent unit and square to its normal. A missing or useless one is made as
 * MikkTSpace does, from where its material reads the normal map, or else from UV set 0. Without UVs
 * there are none. */
void surface_tidy_tangents(scene_mesh *mesh, const scene_material *materials, arena *memory,
                           arena *scratch);

#endif
