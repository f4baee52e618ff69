/* One grid for every mesh: points that meet in the source still meet. */
#include "tools/bake/mesh/model.h"

#include <stdlib.h>
#include <string.h>

/* The step, as a share of the tolerance. Rounding then uses at most a tenth of it. */
#define STEP_SHARE (1.0 / 8)

/* Each active shape adds rounding of its own. Returns the most that are active on one mesh. */
static double most_shape_weight(const scene *source, arena *scratch) {
    double most = 0;
    scene_pose pose = scene_pose_create(source, scratch);
    for (scene_walk walk = {0}; source->morph_count && scene_pose_next(&pose, &walk);)
        for (uint32_t i = 0; i < source->mesh_count; i++) {
            const scene_mesh *mesh = &source->meshes[i];
            double sum = 0;
            for (uint32_t k = 0; k < mesh->shape_count; k++)
                sum += fabs(scene_shape_weight(mesh, k, pose.morph_weights[mesh->shapes[k].morph]));
            most = fmax(most, sum);
        }
    return most;
}

static void choose_grid(model *baked, arena *scratch) {
    box bounds = BOX_EMPTY;
    double longest_delta = 0;
    for (uint32_t i = 0; i < baked->source->mesh_count; i++) {
        const model_mesh *mesh = &baked->meshes[i];
        for (uint32_t k = 0; k < mesh->source->point_count; k++)
            box_include(&bounds, mesh->points[k].position);
        for (uint32_t k = 0; k < mesh->source->shape_count; k++) {
            const scene_shape *shape = &mesh->source->shapes[k];
            for (uint32_t n = 0; n < shape->point_count; n++)
                longest_delta = fmax(
                    longest_delta,
                    vec3d_length(affine_direction(&mesh->to_model, shape->position_deltas[n])));
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        float origin = (float)box_center(&bounds).at[axis];
        baked->info->grid_origin[axis] = origin;
        longest_delta =
            fmax(longest_delta, fmax(bounds.max.at[axis] - origin, origin - bounds.min.at[axis]));
    }
    double stretch = 1;
    for (uint32_t i = 0; i < baked->binding_count; i++)
        stretch = fmax(stretch, baked->bindings[i].stretch);
    double step =
        STEP_SHARE * baked->tolerance / stretch / (1 + most_shape_weight(baked->source, scratch));
    baked->info->grid_step = (float)fmax(fmax(step, longest_delta / (MWF_GRID_MAX - 2)), 1e-30);
}

typedef struct placed_point {
    double key; /* its distance along a direction that no modeller lines things up with */
    point_origin origin;
} placed_point;

static int compare_places(const void *left, const void *right) {
    const placed_point *a = left;
    const placed_point *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    if (a->origin.mesh != b->origin.mesh)
        return a->origin.mesh < b->origin.mesh ? -1 : 1;
    return a->origin.point < b->origin.point ? -1 : a->origin.point > b->origin.point;
}

/* Two meshes longest_delta a shared point through different matrices, so they agree only to float
 * precision, and could round to different steps. */
static void close_seams(model *baked, arena *scratch) {
    const vec3d direction = vec3d_normalize(vec3d_make(0.4142135624, 0.7320508076, 0.2360679775));
    placed_point *places = NULL;
    size_t count = 0;
    for (uint32_t i = 0; i < baked->source->mesh_count; i++)
        for (uint32_t k = 0; k < baked->meshes[i].source->point_count; k++)
            *ARENA_PUSH(scratch, places, count) =
                (placed_point){vec3d_dot(baked->meshes[i].points[k].position, direction), {i, k}};
    if (!places)
        return;
    qsort(places, count, sizeof *places, compare_places);
    double radius = baked->info->grid_step / 4;
    for (size_t i = 1; i < count; i++) {
        vec3d *position =
            &baked->meshes[places[i].origin.mesh].points[places[i].origin.point].position;
        for (size_t k = i; k-- > 0 && places[i].key - places[k].key <= radius;) {
            vec3d other =
                baked->meshes[places[k].origin.mesh].points[places[k].origin.point].position;
            if (vec3d_distance(*position, other) <= radius) {
                *position = other;
                break;
            }
        }
    }
}

void model_place_points(model *baked) {
    arena scratch = arena_beside(baked->memory);
    choose_grid(baked, &scratch);
    close_seams(baked, &scratch);
    arena_free(&scratch);
    const mwf_info *info = baked->info;
    for (uint32_t i = 0; i < baked->source->mesh_count; i++)
        for (uint32_t k = 0; k < baked->meshes[i].source->point_count; k++) {
            model_point *point = &baked->meshes[i].points[k];
            for (int axis = 0; axis < 3; axis++)
                point->steps[axis] = (int32_t)lround(
                    (point->position.at[axis] - info->grid_origin[axis]) / info->grid_step);
        }
}
