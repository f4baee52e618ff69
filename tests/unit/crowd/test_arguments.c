/* Bad arguments and stale ids get an error that says why, and change nothing. */
#include "tests/unit/crowd/fixture.h"

#define assert_refused(call, expected, words)                                                      \
    do {                                                                                           \
        mw_error error = {0};                                                                      \
        assert_int_equal(call, expected);                                                          \
        assert_int_equal(error.status, expected);                                                  \
        assert_contains(error.message, words);                                                     \
    } while (0)

static void bad_crowd_options_are_named(void **state) {
    (void)state;
    lazy_scheduler lazy;
    lazy_scheduler_init(&lazy);
    mw_pool *pool = make_pool(0);
    const struct {
        mw_crowd_options options;
        const char *words;
    } cases[] = {
        {{.capacity = MW_CROWD_MAX_INSTANCES + 1}, "capacity"},
        {{.assets = (const mw_asset *[]){NULL}}, "assets[0]"},
        {{.layout = 99}, "layout"},
        {{.pool = pool, .scheduler = &lazy.scheduler}, "not both"},
        {{.scheduler = &(mw_scheduler){.thread_count = 1}}, "sizeof(mw_scheduler)"},
        {{.scheduler = &(mw_scheduler){sizeof(mw_scheduler), .thread_count = 1}}, "submit"},
        {{.change_counter_base = UINT64_C(1) << 63}, "change_counter_base"},
        {{.flags = 2}, "unknown flag"},
        {{.arena_bytes = UINT64_MAX}, "arena_bytes"},
        {{.max_pose_bytes = UINT64_MAX}, "max_pose_bytes"},
        {{.buffers = &(mw_allocator){0}}, "release"},
        {{.frames_in_flight = 33}, "frames_in_flight"},
        {{.stores = 3}, "stores"},
        {{.share_step_seconds = NAN}, "share_step_seconds"},
        {{.share_step_seconds = -1}, "share_step_seconds"},
        {{.skin_flags = MW_SKIN_STREAMING}, "skin_flags"},
        {{.reserved = 1}, "reserved"},
        {{.max_mesh_count = UINT32_MAX}, "max_mesh_count"},
        {{.max_preset_morphs = UINT32_MAX}, "max_preset_morphs"},
        {{.max_edit_state_bytes = UINT64_MAX}, "max_edit_state_bytes"},
    };
    mw_crowd *crowd = (mw_crowd *)pool;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        mw_crowd_options options = complete_options(cases[i].options);
        assert_refused(mw_crowd_create(&options, &crowd, &error), MW_ERROR_ARGUMENT,
                       cases[i].words);
        assert_null(crowd);
    }
    mw_crowd_options bare = {.capacity = 1};
    assert_refused(mw_crowd_create(&bare, &crowd, &error), MW_ERROR_ARGUMENT, "struct_size");
    bare.struct_size = sizeof bare;
    assert_refused(mw_crowd_create(&bare, &crowd, &error), MW_ERROR_ARGUMENT, "asset_count");
    assert_refused(mw_crowd_create(NULL, &crowd, &error), MW_ERROR_ARGUMENT, "capacity");
    assert_refused(mw_crowd_create(&bare, NULL, &error), MW_ERROR_ARGUMENT, "NULL");
    mw_pool_destroy(pool);
}

static void a_refused_instance_takes_no_place(void **state) {
    (void)state;
    rig *large = rig_create(&(rig_options){.joint_count = 100, .point_count = 400});
    mw_crowd *crowd =
        make_crowd((mw_crowd_options){.capacity = 1, .layout = MW_LAYOUT_PACKED_TANGENT});
    const mw_asset *asset = hero->asset;
    mw_play_options play = {.struct_size = sizeof play, .clip = 3};
    const struct {
        mw_instance_options options;
        mw_status status;
        const char *words;
    } cases[] = {
        {{.asset = NULL}, MW_ERROR_ARGUMENT, "asset"},
        {{.asset = asset, .flags = 32}, MW_ERROR_ARGUMENT, "flag"},
        {{.asset = asset, .play = &play}, MW_ERROR_ARGUMENT, "clip 3"},
        {{.asset = asset, .detail.lod = 1}, MW_ERROR_ARGUMENT, "LOD 1"},
        {{.asset = asset, .detail.interval = 33}, MW_ERROR_ARGUMENT, "interval"},
        {{.asset = asset, .detail.interval = 3, .lifetime_frames = 2}, MW_ERROR_ARGUMENT, "expire"},
        {{.asset = asset, .detail.importance = 256}, MW_ERROR_ARGUMENT, "importance"},
        {{.asset = asset, .lifetime_frames = 33}, MW_ERROR_ARGUMENT, "lifetime_frames"},
        {{.asset = large->asset}, MW_ERROR_LIMIT, "max_pose_bytes"},
        {{.asset = giant->asset}, MW_ERROR_MISMATCH, "tangents"},
    };
    mw_instance instance = {1, 1};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        mw_instance_options options = cases[i].options;
        options.struct_size = sizeof options;
        assert_refused(mw_crowd_add(crowd, &options, &instance, &error), cases[i].status,
                       cases[i].words);
        assert_int_equal(instance.generation, 0);
    }
    mw_instance_options options = {.struct_size = sizeof options, .asset = asset};
    assert_ok(mw_crowd_add(crowd, &options, &instance, &error));
    assert_refused(mw_crowd_add(crowd, &options, &(mw_instance){0}, &error), MW_ERROR_LIMIT,
                   "capacity");
    run_frames(crowd, 2);
    assert_int_equal(result_of(crowd, instance)->clip, MW_NONE);
    mw_crowd_destroy(crowd);
    rig_destroy(large);
}

static void check_every_call_refuses(mw_crowd *crowd, mw_instance id, mw_status status) {
    const char *words = crowd ? "removed" : "NULL";
    assert_refused(mw_crowd_remove(crowd, id, &error), status, words);
    assert_refused(mw_crowd_get_motion(crowd, id, &(mw_motion){0}, &error), status, words);
    assert_refused(mw_crowd_set_visible(crowd, id, false, &error), status, words);
    assert_refused(mw_crowd_refresh(crowd, id, &error), status, words);
    assert_refused(mw_crowd_set_detail(crowd, id, &(mw_detail){0}, &error), status, words);
    assert_refused(mw_crowd_set_root(crowd, id, NULL, &error), status, words);
    assert_refused(mw_crowd_set_mesh_visible(crowd, id, 0, false, &error), status, words);
    assert_refused(mw_crowd_set_asset(crowd, id, hero->asset, &error), status, words);
    assert_refused(mw_crowd_set_edit(crowd, id, MW_EDIT_LOCAL, NULL, NULL, 0, &error), status,
                   words);
    assert_refused(mw_crowd_set_edit_state(crowd, id, NULL, 0, &error), status, words);
    assert_refused(mw_crowd_set_preset(crowd, id, NULL, 0, &error), status, words);
    assert_null(mw_crowd_get_animator(crowd, id));
    assert_null(mw_crowd_get_result(crowd, id));
}

static void a_stale_id_never_reaches_the_instance_that_took_its_place(void **state) {
    (void)state;
    mw_crowd *crowd = make_crowd((mw_crowd_options){.capacity = 1});
    check_every_call_refuses(crowd, (mw_instance){0}, MW_ERROR_STATE);
    mw_instance stale = add_at_interval(crowd, 1);
    run_frames(crowd, 2);
    assert_ok(mw_crowd_remove(crowd, stale, &error));
    check_every_call_refuses(crowd, (mw_instance){0, stale.generation + 1}, MW_ERROR_STATE);
    mw_instance heir = add_playing(crowd, (mw_instance_options){0}, 1, 0);
    assert_null(mw_crowd_get_result(crowd, heir));
    run_frames(crowd, 1);
    assert_null(mw_crowd_get_result(crowd, heir));
    check_every_call_refuses(crowd, stale, MW_ERROR_STATE);
    check_every_call_refuses(crowd, (mw_instance){UINT32_MAX, 1}, MW_ERROR_STATE);
    run_frames(crowd, 1);
    assert_shows(result_of(crowd, heir), 1, 2 * STEP);
    mw_crowd_destroy(crowd);
}

static void a_null_crowd_is_refused(void **state) {
    (void)state;
    check_every_call_refuses(NULL, (mw_instance){0, 1}, MW_ERROR_ARGUMENT);
    assert_refused(mw_crowd_update(NULL, 0, &error), MW_ERROR_ARGUMENT, "NULL");
    assert_refused(mw_crowd_finish(NULL, &error), MW_ERROR_ARGUMENT, "NULL");
    assert_refused(mw_crowd_set_budget(NULL, 0, &error), MW_ERROR_ARGUMENT, "NULL");
    assert_refused(mw_crowd_add(NULL, NULL, NULL, &error), MW_ERROR_ARGUMENT, "NULL");
    assert_refused(mw_crowd_read_statistics(NULL, NULL, &error), MW_ERROR_ARGUMENT, "NULL");
    assert_false(mw_crowd_uses_asset(NULL, hero->asset));
    assert_null(mw_result_get_socket(NULL, 0));
    assert_false(mw_result_is_mesh_hidden(NULL, 0));
    mw_crowd_destroy(NULL);
}

static void a_bad_value_changes_nothing(void **state) {
    (void)state;
    mw_crowd *crowd = make_crowd((mw_crowd_options){0});
    mw_instance id = add_at_interval(crowd, 1);
    const mw_status bad = MW_ERROR_ARGUMENT;
    char input[MW_CROWD_MAX_EDIT_BYTES + 1] = {0};
    assert_refused(mw_crowd_update(crowd, NAN, &error), bad, "finite");
    assert_refused(mw_crowd_update(crowd, INFINITY, &error), bad, "finite");
    assert_refused(mw_crowd_update(crowd, -1, &error), bad, "negative");
    assert_refused(mw_crowd_set_detail(crowd, id, NULL, &error), bad, "NULL");
    assert_refused(mw_crowd_set_detail(crowd, id, &(mw_detail){9, 5, 0, 1}, &error), bad, "LOD 9");
    assert_refused(mw_crowd_set_root(crowd, id, &(mw_matrix){{{NAN}}}, &error), bad, "finite");
    assert_refused(mw_crowd_set_mesh_visible(crowd, id, 3, false, &error), bad, "mesh 3");
    assert_refused(mw_crowd_set_asset(crowd, id, NULL, &error), bad, "NULL");
    assert_refused(mw_crowd_set_edit(crowd, id, 2, NULL, NULL, 0, &error), bad, "stage");
    assert_refused(mw_crowd_set_edit(crowd, id, 0, NULL, NULL, 4, &error), bad, "NULL");
    assert_refused(mw_crowd_set_edit(crowd, id, 0, NULL, input, sizeof input, &error), bad, "128");
    assert_refused(mw_crowd_set_edit_state(crowd, id, NULL, 1, &error), MW_ERROR_LIMIT,
                   "max_edit_state_bytes");
    assert_refused(mw_crowd_get_motion(crowd, id, NULL, &error), bad, "NULL");
    assert_refused(mw_crowd_read_statistics(crowd, &(mw_crowd_statistics){0}, &error), bad,
                   "struct_size");
    run_frames(crowd, 2);
    assert_shows(result_of(crowd, id), 0, 2 * STEP);
    mw_crowd_destroy(crowd);
}

static void an_animator_moved_to_another_asset_by_hand_is_reported(void **state) {
    (void)state;
    mw_crowd *crowd = make_crowd((mw_crowd_options){0});
    mw_instance id = add_playing(crowd, (mw_instance_options){.detail.is_shared = 1}, 0, 0);
    assert_ok(mw_animator_retarget(mw_crowd_get_animator(crowd, id), giant->asset, &error));
    run_frames(crowd, 1);
    assert_int_equal(mw_crowd_update(crowd, STEP, NULL), MW_ERROR_MISMATCH);
    assert_null(mw_crowd_get_result(crowd, id));
    mw_crowd_destroy(crowd);
}

static void meshes_past_the_crowds_room_cannot_be_hidden(void **state) {
    (void)state;
    rig *made = rig_create(&(rig_options){.joint_count = 4, .mesh_count = 65, .point_count = 3});
    mw_crowd *crowd = make_crowd(
        (mw_crowd_options){.assets = (const mw_asset *[]){made->asset}, .max_mesh_count = 1});
    mw_instance id = add_playing(crowd, (mw_instance_options){.asset = made->asset}, 0, 0);
    assert_ok(mw_crowd_set_mesh_visible(crowd, id, 63, false, &error));
    assert_ok(mw_crowd_set_mesh_visible(crowd, id, 64, true, &error));
    assert_refused(mw_crowd_set_mesh_visible(crowd, id, 64, false, &error), MW_ERROR_LIMIT, "64");
    run_frames(crowd, 2);
    assert_int_equal(result_of(crowd, id)->hidden_meshes, (uint64_t)1 << 63);
    assert_shows(result_of(crowd, id), 0, 2 * STEP);
    mw_crowd_destroy(crowd);
    rig_destroy(made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_crowd_options_are_named),
        cmocka_unit_test(a_refused_instance_takes_no_place),
        cmocka_unit_test(a_stale_id_never_reaches_the_instance_that_took_its_place),
        cmocka_unit_test(a_null_crowd_is_refused),
        cmocka_unit_test(a_bad_value_changes_nothing),
        cmocka_unit_test(an_animator_moved_to_another_asset_by_hand_is_reported),
        cmocka_unit_test(meshes_past_the_crowds_room_cannot_be_hidden),
    };
    return cmocka_run_group_tests(tests, make_rigs, free_rigs);
}
