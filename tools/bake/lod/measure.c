/* The Hausdorff distance, sampled at the vertices of both surfaces and at the centres of the LOD's
 * triangles. Only the maximum is wanted, so a point is done as soon as any triangle is nearer than
 * that, which nearly always holds for the one that was nearest in the pose before. */
#include "tools/bake/lod/measure.h"

#include "tools/bake/lod/poses.h"
#include "tools/bake/lod/surface_tree.h"

#define RANDOM_POSES 160u
#define CLIP_FRAMES 96u
#define MARGIN 1.15      /* for the poses between those tried */
#define ROUNDING_STEPS 4 /* of the grid, for what the file rounds */

typedef struct posed_level {
    const lod_level *level;
    uint32_t point_count;
    point_origin *origins;
    vec3d *points;
    surface_tree surface;
    uint32_t *from_full; /* per point of LOD 0: a triangle here that is near it */
    uint32_t *to_full;   /* per point and then per triangle here: a triangle of LOD 0 */
    double squared_error;
} posed_level;

static void pose_points(posed_level *posed, const lod_poses *poses) {
    for (uint32_t i = 0; i < posed->point_count; i++) {
        point_origin origin = posed->origins[i];
        posed->points[i] =
            vec3d_add(poses->points[poses->first_points[origin.mesh] + origin.point],
                      lod_poses_fold_shift(poses, origin, posed->level->binding_map));
    }
}

static posed_level start_level(const lod_level *level, const lod_poses *poses, arena *scratch) {
    const model *baked = poses->baked;
    posed_level posed = {.level = level};
    uint32_t *numbers = ARENA_NEW(scratch, uint32_t, poses->point_count); /* 0, or 1 + each's */
    uint32_t *corners = NULL;
    uint32_t corner_count = 0;
    for (uint32_t mesh = 0; mesh < baked->source->mesh_count; mesh++)
        for (uint32_t i = 0; i < 3 * level->triangles[mesh].count; i++) {
            uint32_t vertex = level->triangles[mesh].indices[i];
            uint32_t point = baked->welded.meshes[mesh].vertices[vertex].point;
            uint32_t *number = &numbers[poses->first_points[mesh] + point];
            if (!*number) {
                *ARENA_PUSH(scratch, posed.origins, posed.point_count) =
                    (point_origin){mesh, point};
                *number = posed.point_count;
            }
            *ARENA_PUSH(scratch, corners, corner_count) = *number - 1;
        }
    posed.points = ARENA_NEW(scratch, vec3d, posed.point_count);
    pose_points(&posed, poses);
    posed.surface = surface_tree_create(posed.points, corners, corner_count / 3, scratch);
    posed.from_full = ARENA_NEW(scratch, uint32_t, poses->point_count);
    posed.to_full = ARENA_NEW(scratch, uint32_t, (size_t)posed.point_count + corner_count / 3);
    return posed;
}

static void measure_point(const surface_tree *to, vec3d point, uint32_t *hint, double *farthest) {
    double gap = surface_tree_measure(to, point, *farthest, hint);
    *farthest = gap > *farthest && gap < HUGE_VAL ? gap : *farthest;
}

static void measure_level(posed_level *posed, const posed_level *full) {
    double *farthest = &posed->squared_error;
    for (uint32_t i = 0; i < full->point_count; i++)
        measure_point(&posed->surface, full->points[i], &posed->from_full[i], farthest);
    uint32_t *hint = posed->to_full;
    for (uint32_t i = 0; i < posed->point_count; i++)
        measure_point(&full->surface, posed->points[i], hint++, farthest);
    for (uint32_t i = 0; i < posed->surface.triangle_count; i++) {
        vec3d center = {{0, 0, 0}};
        for (uint32_t k = 0; k < 3; k++)
            center =
                vec3d_add_scaled(center, posed->points[posed->surface.corners[3 * i + k]], 1.0 / 3);
        measure_point(&full->surface, center, hint++, farthest);
    }
}

void lods_measure(const model *baked, lod_chain *chain) {
    arena scratch = arena_beside(&baked->source->memory);
    lod_poses poses = lod_poses_create(baked, RANDOM_POSES, CLIP_FRAMES, &scratch);
    posed_level posed[MWF_MAX_LODS];
    for (uint32_t i = 0; i < poses.count; i++) {
        lod_poses_set(&poses, i);
        lod_poses_skin(&poses);
        for (uint32_t lod = 0; lod < chain->count; lod++) {
            if (i == 0)
                posed[lod] = start_level(&chain->levels[lod], &poses, &scratch);
            pose_points(&posed[lod], &poses);
            surface_tree_refit(&posed[lod].surface);
            if (lod == 0)
                continue;
            measure_level(&posed[lod], &posed[0]);
            double error = sqrt(posed[lod].squared_error);
            chain->levels[lod].error = fmax(MARGIN * error + ROUNDING_STEPS * baked->grid.step,
                                            chain->levels[lod - 1].error);
            if (i == 0)
                chain->levels[lod].rest_error = fmax(error, chain->levels[lod - 1].rest_error);
        }
    }
    arena_free(&scratch);
}
