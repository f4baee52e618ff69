/* Checking, tidying and converting a unit square that faces +z. */
#include "tests/unit/import/fixture.h"

#include "tools/scene/check.h"
#include "tools/scene/space.h"
#include "tools/scene/tidy/tidy.h"

#define KEEP(test, type, ...)                                                                      \
    arena_copy(&(test)->memory, (type[]){__VA_ARGS__}, 1, sizeof((type[]){__VA_ARGS__}))

/* Its node is 1 up; a second node is at (4, 0, 0), turned a quarter about y. */
static scene_mesh *make_square(fixture *test) {
    scene *made = &test->result;
    made->node_count = 2;
    made->nodes = KEEP(
        test, scene_node, {"a", SCENE_NONE, .rest = {{{0, 1, 0}}, {{0, 0, 0, 1}}, {{1, 1, 1}}}},
        {"b", SCENE_NONE, .rest = {{{4, 0, 0}}, {{0, sqrt(0.5), 0, sqrt(0.5)}}, {{1, 1, 1}}}});
    made->mesh_count = 1;
    made->meshes = ARENA_NEW(&test->memory, scene_mesh, 2);
    *made->meshes = (scene_mesh){
        .name = "square",
        .geometry_to_node = AFFINE_IDENTITY,
        .point_count = 4,
        .points = KEEP(test, vec3d, {{0, 0, 0}}, {{1, 0, 0}}, {{1, 1, 0}}, {{0, 1, 0}}),
        .triangle_count = 2,
        .corner_points = KEEP(test, uint32_t, 0, 1, 2, 0, 2, 3)};
    return made->meshes;
}

static const scene_mesh *tidy(fixture *test) {
    assert_true(scene_check(&test->result, &test->log));
    scene_tidy(&test->result, &test->log);
    return test->result.meshes;
}

static void weights_are_merged_and_normalised_and_none_means_the_node(void **state) {
    fixture *test = *state;
    scene_mesh *mesh = make_square(test);
    mesh->binding_count = 3;
    mesh->bindings =
        KEEP(test, scene_binding, {0, AFFINE_IDENTITY}, {1, AFFINE_IDENTITY}, {1, AFFINE_IDENTITY});
    mesh->first_influence = KEEP(test, uint32_t, 0, 4, 4, 4, 4);
    mesh->influences = KEEP(test, scene_influence, {1, 2}, {0, 2}, {2, -1}, {1, 4});
    assert_int_equal(tidy(test)->first_influence[1], 2);
    assert_int_equal(test->result.meshes->binding_count, 3);
    assert_vector(posed_corner(test, 0, 0, -1), 3, 0.25, 0);
    assert_vector(posed_corner(test, 0, 1, -1), 1, 1, 0);
}

static void tangents_follow_u_and_flip_where_the_texture_is_mirrored(void **state) {
    fixture *test = *state;
    scene_mesh *mesh = make_square(test);
    mesh->uv_set_count = 1;
    mesh->uvs[0] = KEEP(test, float, 0, 0, 1, 0, 1, 1, 0, 0, 1, 1, 1, 0);
    const scene_mesh *done = tidy(test);
    assert_vector(vec3d_from_floats(done->normals[4]), 0, 0, 1);
    assert_vector(vec3d_from_floats(done->tangents[0]), 1, 0, 0);
    assert_vector(vec3d_from_floats(done->tangents[3]), 0, 1, 0);
    assert_near(done->tangents[0][3], 1, 0);
    assert_near(done->tangents[3][3], -1, 0);
}

static void shapes_are_sorted_and_turn_their_neighbours_normals(void **state) {
    fixture *test = *state;
    scene_mesh *mesh = make_square(test);
    test->result.morph_count = 1;
    test->result.morphs = KEEP(test, scene_morph, {"tilt", 0});
    mesh->shape_count = 2;
    mesh->shapes = KEEP(test, scene_shape,
                        {.full_weight = 1,
                         .point_count = 2,
                         .points = KEEP(test, uint32_t, 3, 2),
                         .position_deltas = KEEP(test, vec3d, {{0, 0, 1}}, {{0, 0, 1}})},
                        {.full_weight = 0.5,
                         .point_count = 1,
                         .points = KEEP(test, uint32_t, 1),
                         .position_deltas = KEEP(test, vec3d, {{0, 0, 0}})});
    const scene_shape *shapes = tidy(test)->shapes;
    assert_int_equal(shapes[0].point_count, 0);
    assert_int_equal(shapes[1].point_count, 2);
    assert_memory_equal(shapes[1].points, ((uint32_t[]){2, 3}), 2 * sizeof(uint32_t));
    assert_int_equal(shapes[1].turn_count, 6);
    for (uint32_t i = 0; i < 6; i++)
        assert_vector(vec3d_from_floats(shapes[1].turns[i].normal_delta), 0, -sqrt(0.5),
                      sqrt(0.5) - 1);
}

static void empty_meshes_go_and_clip_names_become_unique(void **state) {
    fixture *test = *state;
    make_square(test)[1] = (scene_mesh){.name = "spline"};
    test->result.mesh_count = 2;
    const char *names[] = {"run", "run", "run_2", ""};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        *ARENA_PUSH(&test->memory, test->result.clips, test->result.clip_count) =
            (scene_clip){.name = names[i], .frames_per_second = 30, .frame_count = 1};
    tidy(test);
    assert_int_equal(test->result.mesh_count, 1);
    assert_said(test, REPORT_NOTE, "'spline'");
    assert_string_equal(test->result.clips[1].name, "run_3");
    assert_string_equal(test->result.clips[3].name, "clip_3");
}

static void bad_indices_parents_and_numbers_are_refused(void **state) {
    fixture *test = *state;
    make_square(test)->corner_points[5] = 4;
    assert_false(scene_check(&test->result, &test->log));
    make_square(test)->points[3].z = 1e39;
    assert_false(scene_check(&test->result, &test->log));
    make_square(test)->node = 2;
    assert_false(scene_check(&test->result, &test->log));
    make_square(test);
    test->result.nodes[0].parent = 1;
    assert_false(scene_check(&test->result, &test->log));
    assert_said(test, REPORT_ERROR, "cyclic");
}

static void left_handed_axes_and_units_convert_and_keep_the_front(void **state) {
    fixture *test = *state;
    make_square(test)->node = 1;
    tidy(test);
    scene_scale_lengths(&test->result, 2);
    /* Point 2 was at (4, 1, -1); it is now the second corner. */
    scene_convert_axes(&test->result, vec3d_make(1, 0, 0), vec3d_make(0, 0, 1),
                       vec3d_make(0, 1, 0));
    assert_vector(posed_corner(test, 0, 1, -1), 8, -2, 2);
    vec3d origin = posed_corner(test, 0, 0, -1);
    assert_vector(vec3d_cross(vec3d_subtract(posed_corner(test, 0, 1, -1), origin),
                              vec3d_subtract(posed_corner(test, 0, 2, -1), origin)),
                  4, 0, 0);
    assert_vector(vec3d_from_floats(test->result.meshes->normals[0]), 0, 0, -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(weights_are_merged_and_normalised_and_none_means_the_node),
        FIXTURE_TEST(tangents_follow_u_and_flip_where_the_texture_is_mirrored),
        FIXTURE_TEST(shapes_are_sorted_and_turn_their_neighbours_normals),
        FIXTURE_TEST(empty_meshes_go_and_clip_names_become_unique),
        FIXTURE_TEST(bad_indices_parents_and_numbers_are_refused),
        FIXTURE_TEST(left_handed_axes_and_units_convert_and_keep_the_front),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
