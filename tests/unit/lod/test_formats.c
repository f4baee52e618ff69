/* The LOD groups that formats have of their own. */
#include "tests/unit/import/fbx_draft.h"
#include "tests/unit/lod/played.h"

/* Each level is a triangle at its own height along z. */
static void assert_levels(const char *path, const char *recipe_text, uint32_t count,
                          const double *heights) {
    rig *made = prepare_file(path, recipe_text);
    rig_bake(made);
    assert_null(report_find(&made->log, REPORT_WARNING, ""));
    assert_non_null(report_find(&made->log, REPORT_NOTE, "levels of detail"));
    assert_int_equal(mw_asset_get_info(made->asset)->lod_count, count);
    assert_int_equal(mw_asset_get_info(made->asset)->mesh_count, 1);
    mw_pose *pose = rig_pose(made, made->asset);
    for (uint32_t lod = 0; lod < count; lod++) {
        played_lod played = played_create(made, made->asset, lod);
        assert_ok(mw_pose_set_rest(pose, NULL));
        played_skin(&played, pose);
        assert_int_equal(played.info->index_count, 3);
        assert_near(played_corner(&played, 0)->position[2], heights[lod], 1e-4);
        double gap = heights[lod] - heights[0];
        assert_true(played.info->error_meters >= gap - 1e-4);
        assert_true(played.info->error_meters <= 1.3 * gap);
    }
    rig_destroy(made);
}

#define FLAT_TRIANGLE "Vertices: [0,0,0, 1,0,0, 0,1,0] PolygonVertexIndex: [0,1,-3]\n"

static void an_fbx_groups_children_are_its_levels_in_order_of_connection(void **state) {
    fbx_draft draft = draft_begin(state);
    int group = draft_object(&draft, "Model", "body", "LodGroup", 0, "", "");
    int near = draft_model(&draft, "near", group, "");
    draft_geometry(&draft, draft_model(&draft, "skin", near, ""), FLAT_TRIANGLE);
    draft_geometry(&draft,
                   draft_model(&draft, "z", group, "Lcl Translation=0,0,0.01; Visibility=0"),
                   FLAT_TRIANGLE);
    draft_geometry(&draft, draft_model(&draft, "a", group, "Lcl Translation=0,0,0.03"),
                   FLAT_TRIANGLE);
    assert_levels(draft_write(&draft, "a.fbx"), "{'lod_names':false}", 3,
                  (double[]){0, 0.01, 0.03});
}

static void fbx_6100_has_lod_groups_too(void **state) {
    const char *text =
        "; FBX 6.1.0 project file\nFBXHeaderExtension: {\nFBXVersion: 6100\n}\nObjects: {\n"
        "Model: 'Model::far', 'Mesh' {\nVertices: 0,0,2,100,0,2,0,100,2\n"
        "PolygonVertexIndex: 0,1,-3\n}\n"
        "Model: 'Model::near', 'Mesh' {\nVertices: 0,0,0,100,0,0,0,100,0\n"
        "PolygonVertexIndex: 0,1,-3\n}\n"
        "Model: 'Model::body', 'LodGroup' {\n}\n}\nConnections: {\n"
        "Connect: 'OO', 'Model::body', 'Model::Scene'\n"
        "Connect: 'OO', 'Model::near', 'Model::body'\n"
        "Connect: 'OO', 'Model::far', 'Model::body'\n}\nTakes: {\n}\n";
    assert_levels(write_text(*state, "a.fbx", replace_all(*state, text, "'", "\"")), "{}", 2,
                  (double[]){0, 0.02});
}

/* The counts are those of the file's PolygonVertexIndex arrays. */
static void mayas_own_groups_become_three_lods(void **state) {
    (void)state;
    rig *made = prepare_file(model_path("ufbx/maya_lod_group_7500_ascii.fbx"), "{}");
    rig_bake(made);
    static const uint32_t triangles[] = {144, 70, 32};
    assert_int_equal(mw_asset_get_info(made->asset)->lod_count, COUNT_OF(triangles));
    assert_int_equal(mw_asset_get_info(made->asset)->mesh_count, 2);
    for (uint32_t lod = 0; lod < COUNT_OF(triangles); lod++)
        assert_int_equal(mw_asset_get_lod(made->asset, lod)->index_count, 3 * triangles[lod]);
    rig_destroy(made);
}

static const char *write_nodes(void **state, const char *nodes) {
    fixture *test = *state;
    if (!test->accessor_count)
        ADD_FLOATS(test, "VEC3", 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    return write_gltf(test, "a.gltf",
                      arena_format(&test->memory,
                                   "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
                                   "'scenes':[{'nodes':[0]}],'nodes':[%s]",
                                   nodes));
}

static void gltf_nodes_are_levels_by_name(void **state) {
    assert_levels(write_nodes(state, "{'children':[1,2]},{'name':'a_LOD0','mesh':0},"
                                     "{'name':'a_LOD1','mesh':0,'translation':[0,0,0.01]}"),
                  "{}", 2, (double[]){0, 0.01});
}

static void msft_lod_nodes_stand_where_the_node_that_lists_them_does(void **state) {
    assert_levels(write_nodes(state, "{'children':[1],'translation':[0,0,1]},"
                                     "{'mesh':0,'extensions':{'MSFT_lod':{'ids':[3,2]}}},"
                                     "{'mesh':0,'translation':[0,0,0.03]},"
                                     "{'children':[4]},{'mesh':0,'translation':[0,0,0.01]}"),
                  "{}", 3, (double[]){1, 1.01, 1.03});
}

static void msft_lod_must_list_other_nodes(void **state) {
    assert_refused(*state, write_nodes(state, "{'mesh':0,'extensions':{'MSFT_lod':{'ids':[0]}}}"),
                   "MSFT_lod");
    assert_refused(*state, write_nodes(state, "{'mesh':0,'extensions':{'MSFT_lod':{'ids':[1]}}}"),
                   "MSFT_lod");
}

static void levels_that_stand_side_by_side_are_warned_of(void **state) {
    rig *made = prepare_file(write_nodes(state, "{'mesh':0,'extensions':{'MSFT_lod':{'ids':[1]}}},"
                                                "{'mesh':0,'translation':[2,0,0]}"),
                             "{}");
    rig_bake(made);
    assert_non_null(report_find(&made->log, REPORT_WARNING, "far from each other"));
    rig_destroy(made);
}

static void a_group_inside_another_keeps_its_first_level(void **state) {
    rig *made =
        prepare_file(write_nodes(state, "{'children':[1],'extensions':{'MSFT_lod':{'ids':[3]}}},"
                                        "{'mesh':0,'extensions':{'MSFT_lod':{'ids':[2]}}},"
                                        "{'mesh':0,'name':'inner'},{'mesh':0}"),
                     "{}");
    rig_bake(made);
    assert_non_null(report_find(&made->log, REPORT_WARNING, "mesh 'inner'"));
    for (uint32_t lod = 0; lod < 2; lod++)
        assert_int_equal(mw_asset_get_lod(made->asset, lod)->index_count, 3);
    rig_destroy(made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(an_fbx_groups_children_are_its_levels_in_order_of_connection),
        FIXTURE_TEST(fbx_6100_has_lod_groups_too),
        FIXTURE_TEST(mayas_own_groups_become_three_lods),
        FIXTURE_TEST(gltf_nodes_are_levels_by_name),
        FIXTURE_TEST(msft_lod_nodes_stand_where_the_node_that_lists_them_does),
        FIXTURE_TEST(msft_lod_must_list_other_nodes),
        FIXTURE_TEST(levels_that_stand_side_by_side_are_warned_of),
        FIXTURE_TEST(a_group_inside_another_keeps_its_first_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
