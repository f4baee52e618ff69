#include "tools/bake/mesh/grid.h"

#include "format/format.h"

#include <stdlib.h>
#include <string.h>

/* The step, as a share of the tolerance. Rounding then uses about a tenth of it at most, and
 * clips get the rest: at 1/2, those of KayKit's Mage are 3% larger. */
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

static position_grid choose_grid(const bound_model *bound, double tolerance, arena *scratch) {
    position_grid grid = {0};
    box bounds = BOX_EMPTY;
    double longest_delta = 0;
    for (uint32_t i = 0; i < bound->source->mesh_count; i++) {
        const bound_mesh *mesh = &bound->meshes[i];
        for (uint32_t k = 0; k < mesh->source->point_count; k++)
            box_include(&bounds, mesh->positions[k]);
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
        grid.origin[axis] = origin;
        longest_delta =
            fmax(longest_delta, fmax(bounds.max.at[axis] - origin, origin - bounds.min.at[axis]));
    }
    double stretch = 1;
    for (uint32_t i = 0; i < bound->binding_count; i++)
        stretch = fmax(stretch, bound->bindings[i].stretch);
    double step =
        STEP_SHARE * tolerance / stretch / (1 + most_shape_weight(bound->source, scratch));
    grid.step = (float)fmax(fmax(step, longest_delta / (MWF_GRID_MAX - 2)), 1e-30);
    return grid;
}

typedef struct placed_point {
    double key; /* its distance along a direction that no modeller lines things up with */
    uint32_t mesh;
    uint32_t point;
} placed_point;

static int compare_places(const void *left, const void *right) {
    const placed_point *a = left;
    const placed_point *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    if (a->mesh != b->mesh)
        return a->mesh < b->mesh ? -1 : 1;
    return a->point < b->point ? -1 : a->point > b->point;
}

/* Two meshes arrive at a shared point through different matrices, so they agree only to float
 * precision, and could round to different steps. */
static void close_seams(const bound_model *bound, position_grid *grid, arena *scratch) {
    const vec3d direction = vec3d_normalize(vec3d_make(0.4142135624, 0.7320508076, 0.2360679775));
    placed_point *places = NULL;
    size_t count = 0;
    for (uint32_t i = 0; i < bound->source->mesh_count; i++)
        for (uint32_t k = 0; k < bound->meshes[i].source->point_count; k++)
            *ARENA_PUSH(scratch, places, count) =
                (placed_point){vec3d_dot(grid->points[i][k].position, direction), i, k};
    if (!places)
        return;
    qsort(places, count, sizeof *places, compare_places);
    double radius = grid->step / 4;
    for (size_t i = 1; i < count; i++) {
        vec3d *position = &grid->points[places[i].mesh][places[i].point].position;
        for (size_t k = i; k-- > 0 && places[i].key - places[k].key <= radius;) {
            vec3d other = grid->points[places[k].mesh][places[k].point].position;
            if (vec3d_distance(*position, other) <= radius) {
                *position = other;
                break;
            }
        }
    }
}

position_grid mesh_place_on_grid(const bound_model *bound, double tolerance, arena *memory) {
    const scene *source = bound->source;
    arena scratch = arena_beside(memory);
    position_grid grid = choose_grid(bound, tolerance, &scratch);
    grid.points = ARENA_NEW(memory, grid_point *, source->mesh_count);
    for (uint32_t i = 0; i < source->mesh_count; i++) {
        grid.points[i] = ARENA_NEW(memory, grid_point, source->meshes[i].point_count);
        for (uint32_t k = 0; k < source->meshes[i].point_count; k++)
            grid.points[i][k].position = bound->meshes[i].positions[k];
    }
    close_seams(bound, &grid, &scratch);
    arena_free(&scratch);
    for (uint32_t i = 0; i < source->mesh_count; i++)
        for (uint32_t k = 0; k < source->meshes[i].point_count; k++) {
            grid_point *point = &grid.points[i][k];
            for (int axis = 0; axis < 3; axis++)
                point->steps[axis] =
                    (int32_t)lround((point->position.at[axis] - grid.origin[axis]) / grid.step);
        }
    return grid;
}
