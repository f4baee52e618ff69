#include "tools/scene/tidy/shapes.h"

#include "tools/scene/tidy/turns.h"

#include <stdlib.h>

scene_shape shapes_make_room(uint32_t point_count, arena *scratch) {
    return (scene_shape){.full_weight = 1,
                         .points = ARENA_NEW(scratch, uint32_t, point_count),
                         .position_deltas = ARENA_NEW(scratch, vec3d, point_count),
                         .normal_deltas = ARENA_NEW(scratch, vec3d, point_count),
                         .tangent_deltas = ARENA_NEW(scratch, vec3d, point_count)};
}

void shapes_add_point(scene_shape *found, uint32_t point, vec3d position_delta, vec3d normal_delta,
                      vec3d tangent_delta) {
    if (vec3d_length(position_delta) + vec3d_length(normal_delta) + vec3d_length(tangent_delta) ==
        0)
        return;
    uint32_t at = found->point_count++;
    found->points[at] = point;
    found->position_deltas[at] = position_delta;
    found->normal_deltas[at] = normal_delta;
    found->tangent_deltas[at] = tangent_delta;
}

void shapes_add(scene_mesh *mesh, const scene_shape *found, arena *memory) {
    uint32_t with_normals = mesh->point_count;
    uint32_t with_tangents = mesh->point_count;
    for (uint32_t i = 0; i < found->gap_count; i++) {
        const scene_shape_gap *gap = &found->gaps[i];
        with_normals -= gap->lacks_normals ? gap->end_point - gap->first_point : 0;
        with_tangents -= gap->lacks_tangents ? gap->end_point - gap->first_point : 0;
    }
    uint32_t count = found->point_count;
    scene_shape *shape = ARENA_PUSH(memory, mesh->shapes, mesh->shape_count);
    *shape = *found;
    shape->points = arena_copy(memory, found->points, count, sizeof(uint32_t));
    shape->position_deltas = arena_copy(memory, found->position_deltas, count, sizeof(vec3d));
    shape->normal_deltas =
        with_normals ? arena_copy(memory, found->normal_deltas, count, sizeof(vec3d)) : NULL;
    shape->tangent_deltas =
        with_tangents ? arena_copy(memory, found->tangent_deltas, count, sizeof(vec3d)) : NULL;
}

static int compare_keys(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static void add_delta(vec3d *sums, uint32_t to, const vec3d *deltas, uint32_t from) {
    if (sums && deltas)
        sums[to] = vec3d_add(sums[to], deltas[from]);
}

static bool has_delta(const vec3d *deltas, uint32_t index) {
    return deltas && vec3d_length(deltas[index]) > 0;
}

/* A copy whose points ascend and all change. A point that is listed twice gets both deltas. */
static scene_shape sort_points(const scene_shape *shape, arena *scratch) {
    uint32_t count = 0;
    uint64_t *keys = ARENA_NEW(scratch, uint64_t, shape->point_count);
    for (uint32_t i = 0; i < shape->point_count; i++)
        if (has_delta(shape->position_deltas, i) || has_delta(shape->normal_deltas, i) ||
            has_delta(shape->tangent_deltas, i))
            keys[count++] = (uint64_t)shape->points[i] << 32 | i;
    qsort(keys, count, sizeof *keys, compare_keys);
    scene_shape sorted = *shape;
    sorted.point_count = 0;
    sorted.points = ARENA_NEW(scratch, uint32_t, count);
    sorted.position_deltas = ARENA_NEW(scratch, vec3d, count);
    sorted.normal_deltas = shape->normal_deltas ? ARENA_NEW(scratch, vec3d, count) : NULL;
    sorted.tangent_deltas = shape->tangent_deltas ? ARENA_NEW(scratch, vec3d, count) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t from = (uint32_t)keys[i];
        if (i == 0 || keys[i] >> 32 != keys[i - 1] >> 32)
            sorted.points[sorted.point_count++] = shape->points[from];
        uint32_t to = sorted.point_count - 1;
        add_delta(sorted.position_deltas, to, shape->position_deltas, from);
        add_delta(sorted.normal_deltas, to, shape->normal_deltas, from);
        add_delta(sorted.tangent_deltas, to, shape->tangent_deltas, from);
    }
    return sorted;
}

static scene_shape tidy_shape(turn_finder *finder, const scene_shape *shape, arena *memory) {
    arena scratch = arena_beside(memory);
    scene_shape sorted = sort_points(shape, &scratch);
    turns_find(finder, &sorted, memory);
    uint32_t count = 0;
    for (uint32_t i = 0; i < sorted.point_count; i++)
        if (has_delta(sorted.position_deltas, i)) {
            sorted.points[count] = sorted.points[i];
            sorted.position_deltas[count++] = sorted.position_deltas[i];
        }
    scene_shape tidy = {.morph = shape->morph,
                        .full_weight = shape->full_weight,
                        .point_count = count,
                        .points = arena_copy(memory, sorted.points, count, sizeof(uint32_t)),
                        .position_deltas =
                            arena_copy(memory, sorted.position_deltas, count, sizeof(vec3d)),
                        .turn_count = sorted.turn_count,
                        .turns = sorted.turns};
    arena_free(&scratch);
    return tidy;
}

typedef struct ranked_shape {
    scene_shape shape;
    uint32_t rank; /* keeps the sort stable */
} ranked_shape;

static int compare_shapes(const void *left, const void *right) {
    const ranked_shape *a = left;
    const ranked_shape *b = right;
    if (a->shape.morph != b->shape.morph)
        return a->shape.morph < b->shape.morph ? -1 : 1;
    if (a->shape.full_weight != b->shape.full_weight)
        return a->shape.full_weight < b->shape.full_weight ? -1 : 1;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

void shapes_tidy(scene_mesh *mesh, const bool *is_faceted, arena *memory, arena *scratch,
                 report *log) {
    uint32_t count = mesh->shape_count;
    if (!count || mesh->corner_wedges)
        return;
    ranked_shape *sorted = ARENA_NEW(scratch, ranked_shape, count);
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = (ranked_shape){mesh->shapes[i], i};
    qsort(sorted, count, sizeof *sorted, compare_shapes);
    turn_finder *finder = turns_start(mesh, is_faceted, memory, scratch);
    mesh->shapes = NULL;
    mesh->shape_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        scene_shape *shape = &sorted[i].shape;
        if (i && shape->morph == sorted[i - 1].shape.morph &&
            shape->full_weight == sorted[i - 1].shape.full_weight) {
            report_warn(log,
                        "mesh '%s' has two shapes at weight %g of one morph, and the second is "
                        "dropped; give it a weight of its own",
                        mesh->name, shape->full_weight);
            continue;
        }
        *shape = tidy_shape(finder, shape, memory);
        *ARENA_PUSH(memory, mesh->shapes, mesh->shape_count) = *shape;
    }
}
