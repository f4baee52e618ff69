/* Morph shapes, for importers and scene_tidy. */
#ifndef TOOLS_SCENE_TIDY_SHAPES_H
#define TOOLS_SCENE_TIDY_SHAPES_H

#include "tools/base/report.h"
#include "tools/scene/scene.h"

/* An empty shape, complete at weight 1, with room for all three deltas of `point_count` points. */
scene_shape shapes_make_room(uint32_t point_count, arena *scratch);

/* Lists a point in such a shape, unless its deltas are all zero. */
void shapes_add_point(scene_shape *found, uint32_t point, vec3d position_delta, vec3d normal_delta,
                      vec3d tangent_delta);

/* Adds a copy of such a shape, without the deltas that no point has. Its gaps are in `memory`. */
void shapes_add(scene_mesh *mesh, const scene_shape *found, arena *memory);

/* Sorts the shapes and their points, drops points that do not move, and works out the turns of
 * normals and tangents. `is_faceted` is from surface_tidy_normals. Tidy shapes are left alone. */
void shapes_tidy(scene_mesh *mesh, const bool *is_faceted, arena *memory, arena *scratch,
                 report *log);

#endif
