/* The first mesh pass: moves every mesh into one space, the model's.
 *
 * A binding is a joint together with an inverse bind matrix, and costs the runtime one matrix in
 * every pose. Each source mesh has a space of its own, often scaled or mirrored, so two meshes
 * bind one joint differently. Moving their points to where the skeleton shows them makes those
 * bindings equal, keeps distortion out of the matrices, and lets one grid serve every mesh. */
#ifndef TOOLS_BAKE_MESH_BINDINGS_H
#define TOOLS_BAKE_MESH_BINDINGS_H

#include "tools/scene/evaluate.h"

typedef struct model_binding {
    uint32_t node;
    affine inverse_bind;
    double stretch; /* the most that it enlarges anything, in any pose */
} model_binding;

/* What moves one point. */
typedef struct point_weights {
    uint32_t influence_count;
    scene_influence *influences; /* on the model's bindings, ascending */
} point_weights;

typedef struct bound_mesh {
    const scene_mesh *source;
    affine to_model;        /* from the source mesh's space */
    bool is_mirrored;       /* as it is seen, so its triangles must be turned over */
    vec3d *positions;       /* per point of the source */
    point_weights *weights; /* per point, not yet rounded */
} bound_mesh;

typedef struct bound_model {
    const scene *source;
    bound_mesh *meshes;
    uint32_t binding_count;
    model_binding *bindings;
    bool needs_exact_normals; /* some pose scales a binding unevenly, or mirrors it */
} bound_model;

/* Here and in the later passes, `tolerance` is in the scene's units. */
bound_model mesh_bind(const scene *source, double tolerance, arena *memory);

/* Fills `palette` with each binding's matrix in a pose. */
void mesh_pose_palette(const bound_model *bound, const scene_pose *pose, affine *palette);

/* Adds to a list that has room, keeping it ascending with one entry for each binding. */
void influences_add(scene_influence *influences, uint32_t *count, uint32_t binding, double weight);

#endif
