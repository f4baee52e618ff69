/* What a shape does to normals and tangents: the file's deltas, or else what follows from the
 * moved surface. */
#ifndef TOOLS_SCENE_TIDY_TURNS_H
#define TOOLS_SCENE_TIDY_TURNS_H

#include "tools/scene/scene.h"

/* A fan is the corners around one place that are shaded as one smooth surface: they move alike in
 * every shape and have one normal, whatever seams run between them. A wedge is the corners of a
 * fan that share a point and a tangent too. */
typedef struct wedge_map {
    uint32_t fan_count;
    uint32_t *corner_fans;
    uint32_t wedge_count;
    uint32_t *corner_wedges;
    uint32_t *first_corners; /* per wedge */
} wedge_map;

/* The mesh's normals and tangents are tidy. A corner that `is_faceted` has a fan to itself. */
wedge_map wedges_find(const scene_mesh *mesh, const bool *is_faceted, arena *scratch);

typedef struct turn_finder turn_finder;

/* Sets the mesh's wedges, in `memory`. The finder lives in `scratch`. */
turn_finder *turns_start(scene_mesh *mesh, const bool *is_faceted, arena *memory, arena *scratch);

/* Sets the turns of a shape of that mesh, whose points ascend. It costs in proportion to what the
 * shape moves, not to the mesh. */
void turns_find(turn_finder *finder, scene_shape *shape, arena *memory);

#endif
