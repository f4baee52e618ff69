/* Where the source puts any point on any frame of a segment. The poses are worked out at once, and
 * points only when they are asked for. */
#ifndef TOOLS_BAKE_ERROR_REFERENCE_H
#define TOOLS_BAKE_ERROR_REFERENCE_H

#include "tools/scene/evaluate.h"

typedef struct point_delta {
    uint32_t shape;
    vec3d delta;
} point_delta;

/* A mesh's shapes, by point. Point i has deltas [first[i], first[i + 1]), in order of shape. */
typedef struct point_deltas {
    uint32_t *first;
    point_delta *deltas;
} point_deltas;

/* One for each mesh. */
point_deltas *point_deltas_create(const scene *source, arena *memory);

typedef struct posed_mesh {
    const scene_mesh *source;
    const point_deltas *deltas;
    scene_pose pose; /* only its skin matrices and parts */
    double *shape_weights;
} posed_mesh;

/* Keeps what each mesh needs of `pose`. */
posed_mesh *reference_pose_meshes(scene_pose *pose, const point_deltas *deltas, arena *memory);

/* What scene_skin_points would give for that point. */
vec3d reference_point(const posed_mesh *mesh, uint32_t point);

#endif
