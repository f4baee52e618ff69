/* An upper bound on the error of a cluster of vertices, without skinning them. On one frame, the
 * runtime's matrices and shape weights differ a little from the source's: that is the pose
 * error. From it, and the cluster's centre, radius and weights, follows the most that any of its
 * vertices can be off. */
#ifndef TOOLS_BAKE_ERROR_CLUSTER_BOUND_H
#define TOOLS_BAKE_ERROR_CLUSTER_BOUND_H

#include "tools/bake/error/clusters.h"
#include "tools/bake/skeleton/rig.h"

#include <marrow/pose.h>

typedef struct binding_error {
    affine exact; /* the source's matrix, acting on the model's space */
    affine error; /* the runtime's, less that */
    /* No vector grows by more than these under the two matrices. */
    double exact_gain;
    double error_gain;
    double translation_length; /* at least the length of the runtime's translation */
} binding_error;

typedef struct shape_error {
    double size; /* the larger of the source's weight and the runtime's */
    double miss; /* at least their difference */
} shape_error;

typedef struct mesh_error {
    binding_error *bindings;
    shape_error *shapes;
} mesh_error;

typedef struct pose_error {
    const cluster_forest *forest;
    const rig *skeleton;
    const mwf_info *info;
    mesh_error *meshes;
} pose_error;

pose_error pose_error_create(const cluster_forest *forest, const rig *skeleton,
                             const mw_asset *asset, arena *memory);

/* Give the source's frame first, then the runtime's. */
void pose_error_set_source(pose_error *frame, const posed_mesh *meshes);
void pose_error_set_played(pose_error *frame, const posed_mesh *meshes, const mw_pose *pose);

/* No vertex of the cluster measures further off than this, rounding included. May be NaN. */
double cluster_bound_error(const pose_error *frame, const cluster *vertices);

/* Nor does the source give any a larger coordinate than this. Needs only pose_error_set_source. */
double cluster_bound_coordinate(const pose_error *frame, const cluster *vertices);

#endif
