#include "tools/scene/shear.h"

/* Less than this is the rounding of a matrix that was stored as floats or short decimals. */
#define LEAST_SHEAR 2e-5

double shear_of(const affine *m) {
    double worst = 0;
    for (int i = 0; i < 3; i++)
        worst = fmax(worst, fabs(vec3d_dot(vec3d_normalize(affine_column(m, i)),
                                           vec3d_normalize(affine_column(m, (i + 1) % 3)))));
    return worst;
}

bool shear_split(const affine *m, transform *outer, transform *inner) {
    affine square = *m;
    bool shears = shear_of(m) > LEAST_SHEAR;
    *inner = TRANSFORM_IDENTITY;
    /* One-sided Jacobi: turn pairs of columns until all are square to each other. */
    for (int step = 0; shears && step < 60 && shear_of(&square) > 1e-14; step++) {
        int axis = step % 3;
        vec3d a = affine_column(&square, (axis + 1) % 3);
        vec3d b = affine_column(&square, (axis + 2) % 3);
        double radians = atan2(2 * vec3d_dot(a, b), vec3d_dot(a, a) - vec3d_dot(b, b)) / 2;
        transform turn = TRANSFORM_IDENTITY;
        turn.rotation = quatd_from_axis_angle(vec3d_make(axis == 0, axis == 1, axis == 2),
                                              remainder(radians, PI / 2));
        affine matrix = affine_from_transform(&turn);
        square = affine_multiply(&square, &matrix);
        inner->rotation = quatd_multiply(quatd_conjugate(turn.rotation), inner->rotation);
    }
    *outer = affine_to_transform(&square);
    return shears;
}

uint32_t shear_add_node(scene *result, const char *name, uint32_t parent, const affine *local) {
    arena *memory = &result->memory;
    scene_node node = {.name = name, .parent = parent};
    transform inner;
    if (shear_split(local, &node.rest, &inner)) {
        node.name = arena_format(memory, "%s" SCENE_HELPER_SUFFIX, name);
        *ARENA_PUSH(memory, result->nodes, result->node_count) = node;
        node = (scene_node){.name = name, .parent = result->node_count - 1, .rest = inner};
    }
    *ARENA_PUSH(memory, result->nodes, result->node_count) = node;
    return result->node_count - 1;
}
