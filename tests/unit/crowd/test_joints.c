/* An engine's own skeleton, from a result's joints and the asset's bindings. Expected values are
 * the scene evaluator's. */
#include "tests/unit/crowd/fixture.h"

#define FRAME 6u
#define FRAME_SECONDS (FRAME / 30.0)

static rig *actor; /* its last LOD leaves joints out */
static scene_pose expected;

static int set_up(void **state) {
    (void)state;
    actor = rig_draft(&(rig_options){.joint_count = 12, .mesh_count = 2, .point_count = 40});
    actor->source.meshes[0].absent_lods = 2;
    actor->source.meshes[1].absent_lods = 1;
    actor->source.meshes[1].first_influence = NULL;
    actor->source.meshes[1].node = 1;
    rig_bake(actor);
    expected = scene_pose_create(&actor->source, &actor->source.memory);
    scene_pose_set_frame(&expected, &actor->source.clips[0], FRAME);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    rig_destroy(actor);
    return 0;
}

static mw_crowd *make_actors(void) {
    return make_crowd((mw_crowd_options){.assets = (const mw_asset *[]){actor->asset}});
}

static mw_instance add_actor(mw_crowd *crowd, uint32_t flags, mw_detail detail) {
    mw_instance_options options = {
        .asset = actor->asset, .flags = flags | MW_INSTANCE_SHOW_AT_ONCE, .detail = detail};
    return add_playing(crowd, options, 0, FRAME_SECONDS);
}

static void assert_joints(const mw_result *result, double shift) {
    assert_int_equal(result->joint_count, 12);
    for (uint32_t node = 0; node < 12; node++) {
        uint32_t joint = mw_asset_find_joint(actor->asset, actor->source.nodes[node].name);
        for (int i = 0; i < 12; i++)
            assert_near(result->joints[joint].rows[i / 4][i % 4],
                        expected.worlds[node].rows[i / 4][i % 4] + (i == 3 ? shift : 0), 2e-3);
    }
}

static void a_result_holds_every_joint_at_every_lod(void **state) {
    (void)state;
    assert_true(mw_asset_get_lod(actor->asset, 1)->joint_count < 12);
    for (uint32_t i = 0; i < 8; i++) {
        mw_crowd *crowd = make_actors();
        mw_detail detail = {.lod = i % 2, .is_shared = i / 2 % 2};
        uint32_t flags = i / 4 ? MW_INSTANCE_PALETTE : 0;
        mw_instance without = add_actor(crowd, flags, detail);
        mw_instance with = add_actor(crowd, flags | MW_INSTANCE_JOINTS, detail);
        assert_ok(mw_crowd_update(crowd, 0, &error));
        assert_null(result_of(crowd, without)->joints);
        assert_int_equal(result_of(crowd, without)->joint_count, 0);
        assert_joints(result_of(crowd, with), 0);
        assert_shows(result_of(crowd, with), 0, FRAME_SECONDS);
        mw_crowd_destroy(crowd);
    }
}

static void shift_joints(const mw_edit *edit) {
    for (uint32_t joint = 0; joint < 12; joint++)
        mw_pose_edit_model(edit->pose)[joint].rows[0][3] += 1;
}

static void joints_include_the_root_matrix_and_the_model_edit(void **state) {
    (void)state;
    mw_crowd *crowd = make_actors();
    mw_instance id = add_actor(crowd, MW_INSTANCE_JOINTS, (mw_detail){.lod = 1});
    const mw_matrix root = {{{1, 0, 0, 10}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    assert_ok(mw_crowd_set_root(crowd, id, &root, &error));
    assert_ok(mw_crowd_set_edit(crowd, id, MW_EDIT_MODEL, shift_joints, NULL, 0, &error));
    assert_ok(mw_crowd_update(crowd, 0, &error));
    assert_joints(result_of(crowd, id), 11);
    mw_crowd_destroy(crowd);
}

static vec3d transform_point(const mw_matrix *matrix, vec3d point) {
    vec3d moved;
    for (int i = 0; i < 3; i++)
        moved.at[i] = vec3d_dot(vec3d_from_floats(matrix->rows[i]), point) + matrix->rows[i][3];
    return moved;
}

static void joints_and_bindings_are_enough_to_skin_the_mesh(void **state) {
    (void)state;
    mw_crowd *crowd = make_actors();
    mw_instance id = add_actor(crowd, MW_INSTANCE_JOINTS | MW_INSTANCE_PALETTE, (mw_detail){0});
    assert_ok(mw_crowd_update(crowd, 0, &error));
    static float positions[256][3], bindings[256][4], weights[256][4];
    mw_influence_options influences = {.struct_size = sizeof influences,
                                       .joints = {{bindings, sizeof bindings, 0, 0}},
                                       .weights = {{weights, sizeof weights, 0, 0}}};
    assert_ok(mw_asset_unpack_influences(actor->asset, &influences, NULL, &error));
    assert_ok(mw_asset_unpack(actor->asset, 0, MW_ATTRIBUTE_POSITION, 0,
                              &(mw_stream){positions, sizeof positions, 0, 0}, &error));
    vec3d points[40];
    scene_skin_points(&expected, &actor->source.meshes[0], points);
    const rig_vertex *origins = rig_vertices(actor, 0);
    for (uint32_t i = 0; i < mw_asset_get_lod(actor->asset, 0)->vertex_count; i++) {
        vec3d sum = {0};
        for (int k = 0; k < 4; k++) {
            const mw_binding_info *binding =
                mw_asset_get_binding(actor->asset, (uint32_t)bindings[i][k]);
            vec3d local = transform_point(&binding->inverse_bind, vec3d_from_floats(positions[i]));
            vec3d posed = transform_point(&result_of(crowd, id)->joints[binding->joint], local);
            sum = vec3d_add_scaled(sum, posed, weights[i][k]);
        }
        assert_near(vec3d_distance(sum, points[origins[i].point]), 0,
                    mw_asset_get_info(actor->asset)->tolerance_meters);
    }
    assert_null(mw_asset_get_binding(actor->asset, mw_asset_get_info(actor->asset)->palette_count));
    assert_null(mw_asset_get_binding(NULL, 0));
    mw_crowd_destroy(crowd);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_result_holds_every_joint_at_every_lod),
        cmocka_unit_test(joints_include_the_root_matrix_and_the_model_edit),
        cmocka_unit_test(joints_and_bindings_are_enough_to_skin_the_mesh),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
