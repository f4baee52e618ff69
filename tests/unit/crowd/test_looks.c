/* Morph presets and hidden meshes, which set instances apart and keep them sharing. */
#include "tests/unit/crowd/fixture.h"
#include "tests/unit/runtime/refusal.h"

#define MESH_COUNT 140u

static rig *faces;    /* four morphs, which its clip moves */
static rig *wardrobe; /* many meshes, and morphs in the opposite order but for "morph0" */

static int set_up(void **state) {
    (void)state;
    faces = rig_create(&(rig_options){.joint_count = 4, .point_count = 30, .morph_count = 4});
    wardrobe = rig_draft(&(rig_options){.joint_count = 2,
                                        .mesh_count = MESH_COUNT,
                                        .point_count = 9,
                                        .morph_count = 3,
                                        .frame_count = 2});
    static const char *const names[] = {"morph3", "morph2", "morph1"};
    for (int i = 0; i < 3; i++)
        wardrobe->source.morphs[i].name = names[i];
    wardrobe->source.meshes[0].name = "mesh100";
    wardrobe->source.meshes[100].name = "mesh0";
    rig_bake(wardrobe);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    rig_destroy(faces);
    rig_destroy(wardrobe);
    return 0;
}

static mw_crowd *make_town(uint32_t max_mesh_count) {
    return make_crowd(
        (mw_crowd_options){.assets = (const mw_asset *[]){faces->asset, wardrobe->asset},
                           .asset_count = 2,
                           .max_mesh_count = max_mesh_count,
                           .max_preset_morphs = 3});
}

static mw_instance add_sharing(mw_crowd *crowd, const rig *who, uint32_t flags) {
    mw_instance_options options = {
        .asset = who->asset, .flags = flags | MW_INSTANCE_SINGLE_BUFFERED, .detail.is_shared = 1};
    return add_playing(crowd, options, 0, 0);
}

/* Against the scene's evaluator, on the clip's first frame. */
static void assert_has_face(const float (*vertices)[6], const mw_morph_weight face[2]) {
    scene_pose expected = scene_pose_create(&faces->source, &faces->source.memory);
    scene_pose_set_frame(&expected, &faces->source.clips[0], 0);
    for (int i = 0; i < 2; i++)
        expected.morph_weights[face[i].morph] = face[i].weight;
    vec3d points[30];
    scene_skin_points(&expected, &faces->source.meshes[0], points);
    const rig_vertex *origins = rig_vertices(faces, 0);
    for (uint32_t i = 0; i < mw_asset_get_lod(faces->asset, 0)->vertex_count; i++)
        assert_near(vec3d_distance(vec3d_from_floats(vertices[i]), points[origins[i].point]), 0,
                    mw_asset_get_info(faces->asset)->tolerance_meters);
}

static void four_presets_make_four_results_however_many_wear_them(void **state) {
    (void)state;
    static const mw_morph_weight presets[4][2] = {
        {{0, 1}, {1, 0}}, {{0, 1}, {1, 0.5f}}, {{0, 1}, {2, 0.5f}}, {{3, -0.25f}, {2, 0}}};
    mw_crowd *crowd = make_town(0);
    mw_instance ids[40];
    for (uint32_t i = 0; i < 40; i++) {
        const mw_morph_weight *preset = presets[i % 4];
        mw_morph_weight reordered[] = {{preset[0].morph, 9}, preset[1], preset[0]};
        ids[i] = add_sharing(crowd, faces, 0);
        assert_ok(mw_crowd_set_preset(crowd, ids[i], i < 20 ? preset : reordered, i < 20 ? 2 : 3,
                                      &error));
    }
    assert_ok(mw_crowd_update(crowd, 0, &error));
    assert_int_equal(statistics_of(crowd).updated_count, 4);
    assert_int_equal(statistics_of(crowd).shared_count, 36);
    for (uint32_t i = 0; i < 40; i++)
        assert_has_face(result_of(crowd, ids[i])->vertices, presets[i % 4]);
    mw_crowd_destroy(crowd);
}

static void double_a_weight(const mw_edit *edit) {
    mw_pose_set_morph_weight(edit->pose, 1, 2 * mw_pose_get_morph_weights(edit->pose)[1], NULL);
}

static void a_preset_is_copied_at_launch_and_comes_before_an_edit(void **state) {
    (void)state;
    lazy_scheduler lazy;
    lazy_scheduler_init(&lazy);
    mw_crowd *crowd = make_crowd((mw_crowd_options){.assets = (const mw_asset *[]){faces->asset},
                                                    .scheduler = &lazy.scheduler,
                                                    .max_preset_morphs = 2});
    mw_instance id = add_playing(crowd, (mw_instance_options){.asset = faces->asset}, 0, 0);
    assert_ok(mw_crowd_set_preset(crowd, id, (mw_morph_weight[]){{0, 1}, {1, 0.25f}}, 2, &error));
    assert_ok(mw_crowd_set_edit(crowd, id, MW_EDIT_LOCAL, double_a_weight, NULL, 0, &error));
    assert_ok(mw_crowd_update(crowd, 0, &error));
    assert_ok(mw_crowd_set_preset(crowd, id, &(mw_morph_weight){3, 1}, 1, &error));
    assert_ok(mw_crowd_update(crowd, 0, &error));
    assert_has_face(result_of(crowd, id)->vertices, (mw_morph_weight[]){{0, 1}, {1, 0.5f}});
    mw_crowd_destroy(crowd);
}

static void a_bad_preset_changes_nothing(void **state) {
    (void)state;
    mw_crowd *crowd = make_town(0);
    mw_instance id = add_sharing(crowd, faces, 0);
    mw_pose *pose = sample_looped(faces->asset, 0, 0);
    const mw_morph_weight unknown[] = {{0, 1}, {4, 1}};
    const mw_morph_weight endless[] = {{0, 1}, {2, NAN}};
    const mw_morph_weight four[4] = {{0, 1}};
    assert_refused(mw_crowd_set_preset(crowd, id, unknown, 2, &error), "no morph 4");
    assert_refused(mw_crowd_set_preset(crowd, id, endless, 2, &error), "\"morph2\" is not finite");
    assert_refused(mw_crowd_set_preset(crowd, id, NULL, 1, &error), "NULL");
    assert_fails(mw_crowd_set_preset(crowd, id, four, 4, &error), MW_ERROR_LIMIT,
                 "max_preset_morphs");
    assert_refused(mw_pose_apply_preset(pose, unknown, 2, &error), "no morph 4");
    assert_refused(mw_pose_apply_preset(pose, endless, 2, &error), "not finite");
    assert_refused(mw_pose_apply_preset(NULL, four, 1, &error), "NULL");
    assert_ok(mw_crowd_update(crowd, 0, &error));
    assert_ok(mw_pose_compute(pose, 0, NULL, &error));
    assert_matches_pose(result_of(crowd, id), pose, MW_LAYOUT_POSITION_NORMAL);
    assert_shows(result_of(crowd, id), 0, 0);
    mw_crowd_destroy(crowd);
}

static void any_mesh_of_many_can_be_hidden(void **state) {
    (void)state;
    mw_crowd *crowd = make_town(0);
    mw_instance id = add_sharing(crowd, wardrobe, 0);
    uint32_t shown_count = 0;
    for (uint32_t mesh = 0; mesh < MESH_COUNT; mesh++) {
        assert_ok(mw_crowd_set_mesh_visible(crowd, id, mesh, mesh % 3 == 2, &error));
        shown_count +=
            mesh % 3 == 2 ? mw_asset_get_mesh(wardrobe->asset, 0, mesh)->vertex_count : 0;
    }
    assert_ok(mw_crowd_update(crowd, 0, &error));
    assert_int_equal(statistics_of(crowd).vertices_launched, shown_count);
    const mw_result *result = result_of(crowd, id);
    assert_int_equal(result->hidden_meshes, 0xB6DB6DB6DB6DB6DBu);
    for (uint32_t mesh = 0; mesh < 300; mesh++)
        assert_int_equal(mw_result_is_mesh_hidden(result, mesh),
                         mesh < MESH_COUNT && mesh % 3 != 2);
    assert_shows(result, 0, 0);
    mw_crowd_destroy(crowd);
}

static void instances_share_exactly_when_they_look_alike(void **state) {
    (void)state;
    mw_crowd *crowd = make_town(0);
    mw_instance ids[] = {add_sharing(crowd, wardrobe, 0), add_sharing(crowd, wardrobe, 0)};
    static const struct {
        uint32_t who, mesh; /* MW_NONE: the preset */
        bool has_it, are_alike;
    } steps[] = {{0, 130, true, false},     {1, 131, true, false},      {1, 130, true, false},
                 {1, 131, false, true},     {0, MW_NONE, true, false},  {1, 130, false, false},
                 {1, MW_NONE, true, false}, {0, 130, false, true},      {0, 70, true, false},
                 {1, 70, true, true},       {0, MW_NONE, false, false}, {1, MW_NONE, false, true}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        mw_instance id = ids[steps[i].who];
        if (steps[i].mesh == MW_NONE)
            assert_ok(
                mw_crowd_set_preset(crowd, id, &(mw_morph_weight){1, 1}, steps[i].has_it, &error));
        else
            assert_ok(
                mw_crowd_set_mesh_visible(crowd, id, steps[i].mesh, !steps[i].has_it, &error));
        assert_ok(mw_crowd_update(crowd, 0, &error));
        assert_int_equal(result_of(crowd, ids[0]) == result_of(crowd, ids[1]), steps[i].are_alike);
    }
    mw_crowd_destroy(crowd);
}

static void a_look_follows_an_instance_to_another_asset_by_name(void **state) {
    (void)state;
    for (uint32_t room = 100; room <= 101; room++) {
        mw_crowd *crowd = make_town(room);
        mw_instance id = add_sharing(crowd, faces, MW_INSTANCE_PALETTE);
        const mw_morph_weight face[] = {{0, 5}, {1, 6}, {3, 7}};
        assert_ok(mw_crowd_set_preset(crowd, id, face, 3, &error));
        assert_ok(mw_crowd_set_mesh_visible(crowd, id, 0, false, &error));
        bool fits = room == 101;
        assert_int_equal(mw_crowd_set_asset(crowd, id, wardrobe->asset, NULL),
                         fits ? MW_OK : MW_ERROR_LIMIT);
        assert_ok(mw_crowd_update(crowd, 0, &error));
        const mw_result *result = result_of(crowd, id);
        assert_int_equal(mw_result_is_mesh_hidden(result, 0), !fits);
        assert_int_equal(mw_result_is_mesh_hidden(result, 100), fits);
        assert_near(result->morph_weights[0], fits ? 7 : 5, 0);
        assert_near(result->morph_weights[fits ? 2 : 1], 6, 0);
        mw_crowd_destroy(crowd);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(four_presets_make_four_results_however_many_wear_them),
        cmocka_unit_test(a_preset_is_copied_at_launch_and_comes_before_an_edit),
        cmocka_unit_test(a_bad_preset_changes_nothing),
        cmocka_unit_test(any_mesh_of_many_can_be_hidden),
        cmocka_unit_test(instances_share_exactly_when_they_look_alike),
        cmocka_unit_test(a_look_follows_an_instance_to_another_asset_by_name),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
