/* Poses and skins a tidy scene, plainly and in double precision. This defines the right answer:
 * the baker's error bound and the kernels' tests are measured against it. */
#ifndef TOOLS_SCENE_EVALUATE_H
#define TOOLS_SCENE_EVALUATE_H

#include "tools/scene/between.h"

/* A node's world transform in two parts: world = unscaled * scale. */
typedef struct scene_split_world {
    affine unscaled;
    vec3d inherited_scale; /* what came from above without passing through `unscaled` */
    vec3d scale;           /* that, times the node's own */
} scene_split_world;

typedef struct scene_pose {
    const scene *source;
    transform *locals;     /* per node */
    double *morph_weights; /* per morph */
    affine *worlds;        /* per node */
    scene_split_world *splits;
    affine *skin_matrices; /* per binding of the mesh last skinned */
    transform *skin_parts; /* the same, taken apart, if that mesh has dual quaternions */
} scene_pose;

/* A corner as it is shaded. */
typedef struct scene_corner {
    vec3d position;
    vec3d normal;
    vec3d tangent;
    double handedness;
} scene_corner;

/* Starts in the rest pose. */
scene_pose scene_pose_create(const scene *source, arena *memory);

/* A NULL clip is the rest pose. */
void scene_pose_set_frame(scene_pose *pose, const scene_clip *clip, uint32_t frame);
void scene_pose_set_moment(scene_pose *pose, const scene_clip *clip, scene_moment at);

/* Visits the rest pose, then every frame of every clip. Start with a zeroed walk. */
typedef struct scene_walk {
    const scene_clip *clip; /* NULL at rest */
    uint32_t frame;
    bool started;
} scene_walk;
bool scene_pose_next(scene_pose *pose, scene_walk *walk);

/* Brings `worlds` up to date after a change to `locals`. */
void scene_pose_update(scene_pose *pose);
/* The same for one node, whose parent is up to date. */
void scene_pose_update_node(scene_pose *pose, uint32_t index);

/* Per node, its matrix in the space of the mesh that binds the most nodes, as it was when that was
 * skinned; all zero for a node that the mesh does not bind. Each is mirrored if it is at rest. */
const affine *scene_bind_pose(const scene *source, const scene_pose *rest, arena *memory);

/* How much of a shape applies when its morph has `morph_weight`. */
double scene_shape_weight(const scene_mesh *mesh, uint32_t shape, double morph_weight);

/* The weights at which a shape has faded to nothing on either side of its full weight. Where no
 * shape lies on one side, the line from the other side carries on. */
void scene_shape_span(const scene_mesh *mesh, uint32_t shape, double *below, double *above);

/* Fills `skin_matrices` and `skin_parts` for a mesh. */
void scene_prepare_mesh(scene_pose *pose, const scene_mesh *mesh);

/* Skins one point of the prepared mesh. `shaped` is its position with the shapes added. */
vec3d scene_skin_point(const scene_pose *pose, const scene_mesh *mesh, uint32_t point,
                       vec3d shaped);

/* Writes the mesh's `point_count` points. */
void scene_skin_points(scene_pose *pose, const scene_mesh *mesh, vec3d *points);

/* Writes three corners a triangle. With `exact_normals`, normals use the blended matrix's inverse
 * transpose; otherwise the matrix itself, which is the convention where no scale distorts. */
void scene_skin_corners(scene_pose *pose, const scene_mesh *mesh, bool exact_normals,
                        scene_corner *corners);

#endif
