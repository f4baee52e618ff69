/* Points that lie close together are pulled furthest apart in the same few poses. So each pair of
 * bindings divides its points again and again, and a part keeps only the poses that can beat the
 * longest at its centre. The lengths are those that trying every pose would give. */
#include "tools/bake/mesh/weight_sensitivity.h"

#include <stdlib.h>

#define BATCH_BYTES (32u << 20) /* of palettes at a time */
#define FEW_QUERIES 16u
#define FEW_POSES 2u
#define MAX_DEPTH 48u
#define TERM_COUNT 10

/* A sensitivity's square in one pose is a sum of terms times these powers of the point. */
typedef union quadratic {
    struct {
        double xx, yy, zz, yz, zx, xy, x, y, z, one;
    };
    double at[TERM_COUNT];
} quadratic;

static int compare_pairs(const void *left, const void *right) {
    const uint32_t *a = ((const sensitivity_query *)left)->bindings;
    const uint32_t *b = ((const sensitivity_query *)right)->bindings;
    int side = a[0] == b[0];
    return (a[side] > b[side]) - (a[side] < b[side]);
}

static quadratic describe_pose(const affine *first, const affine *second) {
    vec3d x = vec3d_subtract(affine_column(second, 0), affine_column(first, 0));
    vec3d y = vec3d_subtract(affine_column(second, 1), affine_column(first, 1));
    vec3d z = vec3d_subtract(affine_column(second, 2), affine_column(first, 2));
    vec3d t = vec3d_subtract(affine_column(second, 3), affine_column(first, 3));
    return (quadratic){{vec3d_dot(x, x), vec3d_dot(y, y), vec3d_dot(z, z), 2 * vec3d_dot(y, z),
                        2 * vec3d_dot(z, x), 2 * vec3d_dot(x, y), 2 * vec3d_dot(x, t),
                        2 * vec3d_dot(y, t), 2 * vec3d_dot(z, t), vec3d_dot(t, t)}};
}

static quadratic powers_of(vec3d p) {
    return (quadratic){
        {p.x * p.x, p.y * p.y, p.z * p.z, p.y * p.z, p.z * p.x, p.x * p.y, p.x, p.y, p.z, 1}};
}

static inline double evaluate(const quadratic *a, const quadratic *b) {
    return (a->xx * b->xx + a->zz * b->zz + a->zx * b->zx + a->x * b->x + a->z * b->z) +
           (a->yy * b->yy + a->yz * b->yz + a->xy * b->xy + a->y * b->y + a->one * b->one);
}

/* Raises `*squared_length` to that of the longest pose, and gives that pose. */
static size_t find_longest(const quadratic *poses, size_t count, vec3d point,
                           double *squared_length) {
    quadratic powers = powers_of(point);
    size_t best = 0;
    for (size_t i = 0; i < count; i++) {
        double squared = evaluate(&poses[i], &powers);
        if (squared > *squared_length) {
            *squared_length = squared;
            best = i;
        }
    }
    return best;
}

/* Expands the difference of the two about the centre `c`, and bounds it term by term. */
static bool can_beat(const quadratic *pose, const quadratic *rival, const quadratic *c,
                     const quadratic *extent) {
    quadratic d;
    for (int i = 0; i < TERM_COUNT; i++)
        d.at[i] = pose->at[i] - rival->at[i];
    quadratic most = {{(d.xx + fabs(d.xx)) / 2, (d.yy + fabs(d.yy)) / 2, (d.zz + fabs(d.zz)) / 2,
                       fabs(d.yz), fabs(d.zx), fabs(d.xy),
                       fabs(d.x + 2 * d.xx * c->x + d.xy * c->y + d.zx * c->z),
                       fabs(d.y + 2 * d.yy * c->y + d.yz * c->z + d.xy * c->x),
                       fabs(d.z + 2 * d.zz * c->z + d.zx * c->x + d.yz * c->y), evaluate(&d, c)}};
    return evaluate(&most, extent) > 0;
}

/* Moves the poses that can be the longest anywhere in `bounds` to the front, and counts them. */
static size_t keep_possible_longest(quadratic *poses, size_t count, const box *bounds) {
    quadratic center = powers_of(box_center(bounds));
    quadratic extent = powers_of(vec3d_subtract(bounds->max, box_center(bounds)));
    size_t best = find_longest(poses, count, box_center(bounds), &(double){0});
    quadratic rival = poses[best];
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (i == best || can_beat(&poses[i], &rival, &center, &extent)) {
            quadratic moved = poses[i];
            poses[i] = poses[kept];
            poses[kept++] = moved;
        }
    return kept;
}

static void narrow_down(sensitivity_query *queries, size_t count, quadratic *poses,
                        size_t pose_count, uint32_t depth) {
    if (count <= FEW_QUERIES || pose_count <= FEW_POSES || depth == MAX_DEPTH) {
        for (size_t i = 0; i < count; i++)
            find_longest(poses, pose_count, queries[i].position, queries[i].squared_length);
        return;
    }
    box bounds = BOX_EMPTY;
    for (size_t i = 0; i < count; i++)
        box_include(&bounds, queries[i].position);
    /* One halving rules out too few to pay for the test. */
    if (depth % 2 == 0)
        pose_count = keep_possible_longest(poses, pose_count, &bounds);
    int axis = box_longest_axis(&bounds);
    double middle = box_center(&bounds).at[axis];
    size_t below = 0;
    for (size_t i = 0; i < count; i++)
        if (queries[i].position.at[axis] < middle) {
            sensitivity_query moved = queries[i];
            queries[i] = queries[below];
            queries[below++] = moved;
        }
    narrow_down(queries, below, poses, pose_count, depth + 1);
    narrow_down(queries + below, count - below, poses, pose_count, depth + 1);
}

/* `matrices` has a row of `row_length` for each binding, and `pose_count` of each are filled. */
static void measure_batch(sensitivity_query *queries, size_t count, const affine *matrices,
                          size_t row_length, quadratic *poses, size_t pose_count) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_pairs(&queries[first], &queries[end]) == 0)
            end++;
        const uint32_t *bindings = queries[first].bindings;
        for (size_t i = 0; i < pose_count; i++)
            poses[i] = describe_pose(&matrices[bindings[0] * row_length + i],
                                     &matrices[bindings[1] * row_length + i]);
        narrow_down(queries + first, end - first, poses, pose_count, 0);
    }
}

static size_t choose_batch_poses(const bound_model *bound) {
    size_t total = 1;
    for (uint32_t i = 0; i < bound->source->clip_count; i++)
        total += bound->source->clips[i].frame_count;
    size_t most = 1 + BATCH_BYTES / (bound->binding_count * sizeof(affine));
    return total < most ? total : most;
}

void weight_sensitivity_measure(const bound_model *bound, sensitivity_query *queries,
                                size_t count) {
    if (count == 0)
        return;
    for (sensitivity_query *one = queries; one < queries + count; one++)
        if (one->bindings[0] > one->bindings[1])
            *one = (sensitivity_query){
                one->position, {one->bindings[1], one->bindings[0]}, one->squared_length};
    qsort(queries, count, sizeof *queries, compare_pairs);
    arena scratch = arena_beside(&bound->source->memory);
    size_t batch_poses = choose_batch_poses(bound);
    affine *palette = ARENA_NEW(&scratch, affine, bound->binding_count);
    affine *matrices = ARENA_NEW(&scratch, affine, batch_poses * bound->binding_count);
    quadratic *poses = ARENA_NEW(&scratch, quadratic, batch_poses);
    scene_pose pose = scene_pose_create(bound->source, &scratch);
    scene_walk walk = {0};
    for (bool has_more = scene_pose_next(&pose, &walk); has_more;) {
        size_t filled = 0;
        for (; has_more && filled < batch_poses; filled++) {
            mesh_pose_palette(bound, &pose, palette);
            for (uint32_t i = 0; i < bound->binding_count; i++)
                matrices[i * batch_poses + filled] = palette[i];
            has_more = scene_pose_next(&pose, &walk);
        }
        measure_batch(queries, count, matrices, batch_poses, poses, filled);
    }
    arena_free(&scratch);
}
