/* The evaluator defines the right answer for every other test, so here it meets values that were
 * worked out on paper. */
#include "tests/support/test.h"
#include "tools/scene/evaluate.h"
#include "tools/system/program_heap.h"

#define assert_at(actual, ...)                                                                     \
    assert_near(vec3d_distance(actual, vec3d_make(__VA_ARGS__)), 0, 1e-12)

#define QUARTER_TURN_ABOUT_Z ((quatd){{0, 0, sqrt(0.5), sqrt(0.5)}})

/* A shoulder at the origin, an elbow at (1, 0, 0), and one point at (2, 0, 0) that they share. */
typedef struct arm {
    scene source;
    scene_mesh mesh;
    scene_node nodes[2];
    scene_influence influences[2];
    scene_morph morph;
} arm;

static int set_up(void **state) {
    static vec3d point = {{2, 0, 0}};
    static uint32_t first_influence[] = {0, 2};
    static uint32_t corner_points[3];
    static float normals[3][3] = {{1, 1, 0}};
    static float tangents[3][4] = {{1, -1, 0, 1}};
    static scene_binding bindings[] = {{0, {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}}},
                                       {1, {{{1, 0, 0, -1}, {0, 1, 0, 0}, {0, 0, 1, 0}}}}};
    static arm a;
    a = (arm){.source = {.memory = program_arena(),
                         .node_count = 2,
                         .nodes = a.nodes,
                         .mesh_count = 1,
                         .meshes = &a.mesh,
                         .morph_count = 1,
                         .morphs = &a.morph},
              .mesh = {.point_count = 1,
                       .points = &point,
                       .first_influence = first_influence,
                       .influences = a.influences,
                       .binding_count = 2,
                       .bindings = bindings,
                       .triangle_count = 1,
                       .corner_points = corner_points,
                       .normals = normals,
                       .tangents = tangents},
              .nodes = {{.parent = SCENE_NONE, .rest = TRANSFORM_IDENTITY},
                        {.parent = 0, .rest = TRANSFORM_IDENTITY}},
              .influences = {{0, 0.5}, {1, 0.5}}};
    a.nodes[1].rest.translation.x = 1;
    *state = &a;
    return 0;
}

static scene_corner evaluate(const arm *a, bool exact_normals) {
    arena memory = program_arena();
    scene_pose pose = scene_pose_create(&a->source, &memory);
    scene_corner corners[3];
    scene_skin_corners(&pose, &a->mesh, exact_normals, corners);
    arena_free(&memory);
    return corners[0];
}

static void a_linear_blend_lies_on_the_chord(void **state) {
    arm *a = *state;
    assert_at(evaluate(a, false).position, 2, 0, 0);
    a->nodes[1].rest.rotation = QUARTER_TURN_ABOUT_Z;
    assert_at(evaluate(a, false).position, 1.5, 0.5, 0);
    assert_at(evaluate(a, false).normal, 0, 1, 0);
    assert_at(evaluate(a, false).tangent, 1, 0, 0);
}

static void a_dual_quaternion_blend_lies_on_the_arc_whatever_the_sign(void **state) {
    arm *a = *state;
    static double share;
    a->mesh.dual_quaternion_shares = &share;
    a->nodes[1].rest.rotation = quatd_scale(QUARTER_TURN_ABOUT_Z, -1);
    share = 1;
    assert_at(evaluate(a, false).position, 1 + sqrt(0.5), sqrt(0.5), 0);
    share = 0.5;
    assert_at(evaluate(a, false).position, 1.25 + sqrt(0.125), 0.25 + sqrt(0.125), 0);
}

static void exact_normals_stay_square_to_a_stretched_or_mirrored_surface(void **state) {
    arm *a = *state;
    a->nodes[0].rest.scale.x = 2;
    assert_at(evaluate(a, true).normal, 1 / sqrt(5), 2 / sqrt(5), 0);
    assert_at(evaluate(a, true).tangent, 2 / sqrt(5), -1 / sqrt(5), 0);
    assert_near(evaluate(a, true).handedness, 1, 0);
    a->nodes[0].rest.scale.x = -1;
    assert_at(evaluate(a, true).position, -2, 0, 0);
    assert_at(evaluate(a, true).normal, -sqrt(0.5), sqrt(0.5), 0);
    assert_near(evaluate(a, true).handedness, -1, 0);
}

/* The forearm points along y, and the shoulder scales x by 2 and y by 3. */
static void each_kind_of_inheritance_scales_the_forearm_in_its_own_way(void **state) {
    arm *a = *state;
    a->influences[0].weight = 0;
    a->influences[1].weight = 1;
    a->nodes[0].rest.scale = vec3d_make(2, 3, 1);
    a->nodes[1].rest.rotation = QUARTER_TURN_ABOUT_Z;
    assert_at(evaluate(a, true).position, 2, 3, 0);
    a->nodes[1].inheritance = SCENE_INHERIT_COMPONENTWISE;
    assert_at(evaluate(a, true).position, 2, 2, 0);
    a->nodes[1].inheritance = SCENE_INHERIT_WITHOUT_PARENT;
    assert_at(evaluate(a, true).position, 2, 1, 0);
}

static void a_morph_passes_through_its_in_between_and_carries_on(void **state) {
    arm *a = *state;
    static uint32_t point;
    static vec3d deltas[] = {{{0, 1, 0}}, {{0, 0, 1}}};
    static scene_shape shapes[] = {
        {.full_weight = 0.5, .point_count = 1, .points = &point, .position_deltas = &deltas[0]},
        {.full_weight = 1, .point_count = 1, .points = &point, .position_deltas = &deltas[1]}};
    static const double cases[][3] = {{-0.5, -1, 0},    {0.25, 0.5, 0}, {0.5, 1, 0},
                                      {0.75, 0.5, 0.5}, {1, 0, 1},      {1.5, -1, 2}};
    a->mesh.shape_count = 2;
    a->mesh.shapes = shapes;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        a->morph.rest_weight = cases[i][0];
        assert_at(evaluate(a, false).position, 2, cases[i][1], cases[i][2]);
    }
}

#define FRESH_TEST(name) cmocka_unit_test_setup(name, set_up)

int main(void) {
    const struct CMUnitTest tests[] = {
        FRESH_TEST(a_linear_blend_lies_on_the_chord),
        FRESH_TEST(a_dual_quaternion_blend_lies_on_the_arc_whatever_the_sign),
        FRESH_TEST(exact_normals_stay_square_to_a_stretched_or_mirrored_surface),
        FRESH_TEST(each_kind_of_inheritance_scales_the_forearm_in_its_own_way),
        FRESH_TEST(a_morph_passes_through_its_in_between_and_carries_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
