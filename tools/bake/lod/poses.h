/* The poses in which LODs are made and measured. A character may play clips that its bake has not
 * seen, so most of them are random, and span what joints can do. */
#ifndef TOOLS_BAKE_LOD_POSES_H
#define TOOLS_BAKE_LOD_POSES_H

#include "tools/bake/lod/frames.h"
#include "tools/bake/mesh/model.h"

/* The rest pose, then `random_count` random poses, then frames of the clips. */
typedef struct lod_poses {
    const model *baked;
    uint32_t count;
    uint32_t random_count;
    const clip_frame *frames;
    double *ranges; /* per node: the most that it turns, in radians */

    /* The pose last set. */
    scene_pose pose;
    affine *palette;
    uint32_t point_count;
    uint32_t *first_points; /* per mesh: where its points begin */
    vec3d *points;
} lod_poses;

/* `frame_count` is as lod_choose_frames takes it. */
lod_poses lod_poses_create(const model *baked, uint32_t random_count, uint32_t frame_count,
                           arena *memory);

/* Sets `pose` and `palette`. */
void lod_poses_set(lod_poses *poses, uint32_t index);

/* Brings `points` up to date with `pose`. */
void lod_poses_skin(lod_poses *poses);

/* How far a point moves from its place in `points` when its bindings go through `binding_map`. */
vec3d lod_poses_fold_shift(const lod_poses *poses, point_origin origin,
                           const uint32_t *binding_map);

#endif
