/* Instances, visibility, and the warnings for what a glTF holds and marrow does not read. */
#include "tests/unit/import/fixture.h"

#define MESH(members) "'meshes':[{'name':'leaf','primitives':[{" members "}]}]"
#define TRIANGLE MESH("'attributes':{'POSITION':0}")
#define INSTANCES(attributes)                                                                      \
    "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{" attributes "}}}"
#define VISIBLE(flag) "'extensions':{'KHR_node_visibility':{'visible':" #flag "}}"
#define TWO_NODES ",'nodes':[{'mesh':0,'children':[1]},{'mesh':0}]"

static fixture *with_triangle(void **state) {
    ADD_FLOATS(*state, "VEC3", 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    return *state;
}

/* `warning` is NULL for no message at all. */
static void assert_warns_once(fixture *test, const char *members, const char *warning) {
    must_import(test, write_gltf(test, "a.gltf", members));
    require(test->log.message_count == (warning != NULL), "%u messages for %s",
            test->log.message_count, members);
    if (warning)
        assert_said(test, REPORT_WARNING, warning);
}

static void instances_become_copies_and_the_plain_mesh_is_not_drawn(void **state) {
    fixture *test = with_triangle(state);
    ADD_FLOATS(test, "VEC3", 3, 2, 0, 0, 4, 0, 0, 6, 0, 0);
    assert_warns_once(test,
                      TRIANGLE ",'extensionsRequired':['EXT_mesh_gpu_instancing'],"
                               "'nodes':[{'mesh':0," INSTANCES("'TRANSLATION':1") "}]",
                      NULL);
    assert_int_equal(test->result.mesh_count, 3);
    for (uint32_t i = 0; i < 3; i++)
        assert_vector(posed_corner(test, i, 0, -1), 2 + 2 * i, 0, 0);
}

static void an_instance_is_morphed_scaled_turned_and_moved_before_its_node(void **state) {
    fixture *test = with_triangle(state);
    ADD_FLOATS(test, "VEC3", 3, 0, 0, 0, 0, 0, 7);
    add_accessor(test, "'componentType':5120,'normalized':true,'type':'VEC4','count':2",
                 (int8_t[]){0, 0, 0, 127, 0, 0, 90, 90}, 8);
    ADD_FLOATS(test, "VEC3", 3, 1, 1, 1, -3, 1, 1);
    assert_warns_once(
        test,
        MESH("'attributes':{'POSITION':0},'targets':[{'POSITION':0}]") ",'nodes':[{'mesh':0,'"
                                                                       "weights':[1],'scale':[1,10,"
                                                                       "1]," INSTANCES(
                                                                           "'_ID':1,'TRANSLATION':"
                                                                           "1,'ROTATION':2,'SCALE':"
                                                                           "3") "}]",
        NULL);
    assert_int_equal(test->result.morph_count, 1);
    assert_vector(posed_corner(test, 0, 1, -1), 2, 0, 0);
    assert_vector(posed_corner(test, 1, 1, -1), 0, -60, 7);
}

static void instances_that_cannot_be_kept_warn_and_damaged_ones_are_refused(void **state) {
    fixture *test = with_triangle(state);
    ADD_FLOATS(test, "VEC3", 3, 1, 1, 1);
    assert_warns_once(test,
                      TRIANGLE ",'nodes':[{'mesh':0," INSTANCES("'SCALE':1,'_COLOR_0':1") "}]",
                      "colours of their own");
    assert_warns_once(test,
                      TRIANGLE ",'skins':[{'joints':[0]}],'nodes':[{'mesh':0,'skin':0," INSTANCES(
                          "'TRANSLATION':0") "}]",
                      "instances and a skin");
    assert_int_equal(test->result.mesh_count, 1);
    assert_refused(test,
                   write_gltf(test, "a.gltf",
                              TRIANGLE
                              ",'nodes':[{'mesh':0," INSTANCES("'TRANSLATION':0,'SCALE':1") "}]"),
                   "differ in length");
}

static void a_hidden_node_hides_all_below_it(void **state) {
    fixture *test = with_triangle(state);
    const scene *read = must_import(
        test, write_gltf(test, "a.gltf",
                         TRIANGLE ",'extensionsRequired':['KHR_node_visibility'],'nodes':["
                                  "{'mesh':0,'children':[1,3]," VISIBLE(
                                      true) "},"
                                            "{'mesh':0,'children':[2]," VISIBLE(
                                                false) "},"
                                                       "{'mesh':0," VISIBLE(true) "},{'mesh':0}]"));
    for (int i = 0; i < 4; i++)
        assert_int_equal(read->meshes[i].is_hidden, i == 1 || i == 2);
}

static void points_and_lines_warn_once_for_a_mesh(void **state) {
    fixture *test = with_triangle(state);
    for (int mode = 0; mode < 7; mode++)
        assert_warns_once(
            test,
            arena_format(
                &test->memory,
                MESH("'attributes':{'POSITION':0}},{'attributes':{'POSITION':0},'mode':%d},"
                     "{'attributes':{'POSITION':0},'mode':%d") TWO_NODES,
                mode, mode),
            mode < 4 ? "'leaf' has points or lines" : NULL);
}

static void morphed_uvs_and_colours_warn_unless_their_deltas_are_zero(void **state) {
    fixture *test = with_triangle(state);
    ADD_FLOATS(test, "VEC2", 2, 0, 0, 1, 0, 0, 1);
    ADD_FLOATS(test, "VEC2", 2, 0, 0, 0, 0, 0, 0);
    static const char *const cases[][2] = {{"'TEXCOORD_0':1", "UVs or colours"},
                                           {"'COLOR_0':0", "UVs or colours"},
                                           {"'TEXCOORD_0':2", NULL}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_warns_once(
            test,
            arena_format(&test->memory,
                         MESH("'attributes':{'POSITION':0,'TEXCOORD_0':1,'COLOR_0':0},"
                              "'targets':[{%s},{%s}]") TWO_NODES,
                         cases[i][0], cases[i][0]),
            cases[i][1]);
}

static void sets_past_the_limit_or_a_gap_warn_and_custom_attributes_do_not(void **state) {
    fixture *test = with_triangle(state);
    assert_warns_once(test,
                      MESH("'attributes':{'POSITION':0,'COLOR_0':0,'COLOR_1':0,'COLOR_2':0,"
                           "'COLOR_3':0,'COLOR_4':0}") TWO_NODES,
                      "keeps only");
    assert_warns_once(test, MESH("'attributes':{'POSITION':0,'COLOR_1':0}") TWO_NODES, "gap");
    assert_warns_once(test, MESH("'attributes':{'POSITION':0,'_HEAT':0}") TWO_NODES, NULL);
}

static void an_unread_extension_warns_if_used_and_is_refused_if_required(void **state) {
    static const char *const cases[][2] = {{"ACME_fur", "ACME_fur, which is not read"},
                                           {"KHR_node_visibility2", "KHR_node_visibility2"},
                                           {"VRMC_node_constraint", "its constraints"},
                                           {"VRMC_springBone", NULL},
                                           {"KHR_lights_punctual", NULL},
                                           {"KHR_xmp_json_ld", NULL},
                                           {"KHR_mesh_quantization", NULL}};
    fixture *test = with_triangle(state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *used =
            arena_format(&test->memory, TRIANGLE TWO_NODES ",'extensionsUsed':['%s']", cases[i][0]);
        const char *required = replace_all(test, used, "Used", "Required");
        assert_warns_once(test, used, cases[i][1]);
        if (cases[i][1])
            assert_refused(test, write_gltf(test, "a.gltf", required), cases[i][0]);
        else
            assert_warns_once(test, required, NULL);
    }
}

static void what_assimp_would_pass_over_warns(void **state) {
    fixture *test = with_triangle(state);
    test->options.importer = IMPORTER_ASSIMP;
    assert_warns_once(test, TRIANGLE TWO_NODES ",'extensionsUsed':['KHR_node_visibility']",
                      "KHR_node_visibility, which Assimp does not read");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(instances_become_copies_and_the_plain_mesh_is_not_drawn),
        FIXTURE_TEST(an_instance_is_morphed_scaled_turned_and_moved_before_its_node),
        FIXTURE_TEST(instances_that_cannot_be_kept_warn_and_damaged_ones_are_refused),
        FIXTURE_TEST(a_hidden_node_hides_all_below_it),
        FIXTURE_TEST(points_and_lines_warn_once_for_a_mesh),
        FIXTURE_TEST(morphed_uvs_and_colours_warn_unless_their_deltas_are_zero),
        FIXTURE_TEST(sets_past_the_limit_or_a_gap_warn_and_custom_attributes_do_not),
        FIXTURE_TEST(an_unread_extension_warns_if_used_and_is_refused_if_required),
        FIXTURE_TEST(what_assimp_would_pass_over_warns)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
