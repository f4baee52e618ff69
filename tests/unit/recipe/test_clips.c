/* Choosing and cutting clips, events and additive references. Clips have 30 frames a second. */
#include "tests/unit/recipe/fixture.h"

static void assert_same_points(const vec3d *a, const vec3d *b) {
    for (uint32_t i = 0; i < 100; i++)
        assert_near(vec3d_distance(a[i], b[i]), 0, 1e-12);
}

static void listed_clips_are_kept_in_the_recipes_order_under_their_new_names(void **state) {
    (void)state;
    rig *made = draft((rig_options){.clip_count = 3});
    const vec3d *expected = source_points(made, &made->source.clips[2], 7);
    apply_recipe(made, "{'clips': {'run': {'take': 'clip2', 'loop': true}, 'clip0': {}}}");
    assert_same_points(source_points(made, &made->source.clips[0], 7), expected);
    rig_bake(made);
    assert_int_equal(mw_asset_get_info(made->asset)->clip_count, 2);
    assert_string_equal(mw_asset_get_clip(made->asset, 0)->name, "run");
    assert_int_equal(mw_asset_get_clip(made->asset, 0)->flags, MW_CLIP_LOOPS);
    assert_string_equal(mw_asset_get_clip(made->asset, 1)->name, "clip0");
    assert_int_equal(mw_asset_get_clip(made->asset, 1)->flags, 0);
    rig_destroy(made);
}

static void other_takes_keep_their_places_when_asked_for(void **state) {
    (void)state;
    rig *made = draft((rig_options){.clip_count = 3});
    apply_recipe(made, "{'clips': {'run': {'take': 'clip1'}}, 'keep_other_takes': true}");
    const char *const names[] = {"clip0", "run", "clip2"};
    assert_int_equal(made->source.clip_count, 3);
    for (uint32_t i = 0; i < 3; i++)
        assert_string_equal(made->source.clips[i].name, names[i]);
    rig_destroy(made);
}

static void a_range_counts_frames_as_the_timeline_does(void **state) {
    (void)state;
    rig *made = draft((rig_options){.morph_count = 2});
    made->source.clips[0].start_seconds = 100 / 30.0;
    scene_clip take = made->source.clips[0];
    apply_recipe(made, "{'clips': {'a': {'frames': [104, 110]}, 'b': {'frames': [119, 119]}}}");
    const scene_clip *clips = made->source.clips;
    assert_int_equal(clips[0].frame_count, 7);
    assert_near(clips[0].duration_seconds, 0.2, 1e-12);
    for (uint32_t frame = 0; frame < 7; frame++)
        assert_same_points(source_points(made, &clips[0], frame),
                           source_points(made, &take, 4 + frame));
    assert_int_equal(clips[1].frame_count, 1);
    assert_same_points(source_points(made, &clips[1], 0), source_points(made, &take, 19));
    rig_destroy(made);
}

static void a_cut_between_frames_blends_them_unless_the_key_is_held(void **state) {
    (void)state;
    rig *made = draft((rig_options){.frame_count = 4});
    transform samples[4];
    uint8_t holds[4] = {0, SCENE_HOLD_TRANSLATION, 0, 0};
    for (int i = 0; i < 4; i++) {
        samples[i] = TRANSFORM_IDENTITY;
        samples[i].translation.x = i * i;
    }
    made->source.clips[0].tracks[0] = (scene_track){0, 4, samples, holds};
    made->source.clips[0].track_count = 1;
    apply_recipe(made, "{'clips': {'a': {'frames': [0.25, 2.25]}}}");
    const scene_track *track = made->source.clips[0].tracks;
    assert_int_equal(track->sample_count, 3);
    assert_near(track->samples[0].translation.x, 0.25, 1e-9);
    assert_near(track->samples[1].translation.x, 1, 1e-9);
    assert_near(track->samples[2].translation.x, 5.25, 1e-9);
    assert_int_equal(track->holds[1], SCENE_HOLD_TRANSLATION);
    rig_destroy(made);
}

static void events_are_timed_from_the_cut_and_sorted(void **state) {
    (void)state;
    rig *made = draft((rig_options){0});
    made->source.clips[0].start_seconds = -10 / 30.0;
    apply_recipe(made, "{'clips': {'a': {'frames': [-6, 9], "
                       "'events': {'step': [9, -6], 'shout': [0, 9]}}}}");
    rig_bake(made);
    const mw_event_info expected[] = {{"step", .time_seconds = 0},
                                      {"shout", .time_seconds = 0.2},
                                      {"step", .time_seconds = 0.5},
                                      {"shout", .time_seconds = 0.5}};
    assert_int_equal(mw_asset_get_clip(made->asset, 0)->event_count, 4);
    for (uint32_t i = 0; i < 4; i++) {
        assert_string_equal(mw_asset_get_event(made->asset, 0, i)->name, expected[i].name);
        assert_near(mw_asset_get_event(made->asset, 0, i)->time_seconds, expected[i].time_seconds,
                    1e-12);
    }
    rig_destroy(made);
}

static void an_additive_clip_is_measured_from_the_pose_that_it_names(void **state) {
    (void)state;
    rig *made = draft((rig_options){.clip_count = 2, .morph_count = 1});
    const scene_clip *takes = made->source.clips;
    const vec3d *expected[] = {source_points(made, &takes[0], 3), source_points(made, NULL, 0),
                               source_points(made, &takes[1], 12),
                               source_points(made, &takes[0], 5)};
    apply_recipe(made, "{'clips': {'a': {'take': 'clip0', 'frames': [3, 9], 'additive': true},"
                       "'b': {'take': 'clip0', 'additive': 'rest'},"
                       "'c': {'take': 'clip0', 'additive': {'clip': 'clip1', 'frame': 12}},"
                       "'d': {'take': 'clip1', 'additive': {'clip': 'a', 'frame': 5}}}}");
    rig_bake(made);
    for (uint32_t i = 0; i < 4; i++) {
        assert_same_points(source_points(made, made->source.clips[i].reference, 0), expected[i]);
        assert_true(mw_asset_get_clip(made->asset, i)->flags & MW_CLIP_ADDITIVE);
    }
    rig_destroy(made);
}

static void a_bad_recipe_is_refused_with_its_cause_and_the_nearest_name(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"[]", "must be an object"},
        {"{'tolerence': '1mm'}", "no key \"tolerence\"; did you mean \"tolerance\"?"},
        {"{'tolerance': 1}", "\"tolerance\" takes a length with its unit"},
        {"{'lods': 9}", "from 1 to 8, not 9"},
        {"{'lods': 1.5}", "a whole number"},
        {"{'units': 'cubits'}", "\"units\" takes m, cm"},
        {"{'skinning': 'dual_quaternion'}", "did you mean \"dual-quaternion\"?"},
        {"{'model': 'a', 'characters': ['b']}", "give only one"},
        {"{'clips': ['clip0']}", "\"clips\" takes an object"},
        {"{'clips': {'clip0': {'loops': true}}}", "clip \"clip0\": there is no key \"loops\""},
        {"{'clips': {'clip0': {'loop': 1}}}", "true or false, not 1"},
        {"{'clips': {'Clip1': {}}}", "no take \"Clip1\"; did you mean \"clip1\"?"},
        {"{'clips': {'clip0': {'frames': [5, 2]}}}", "the first frame and the last"},
        {"{'clips': {'clip0': {'frames': [5, 20]}}}", "frame 20 is outside \"clip0\""},
        {"{'clips': {'clip0': {'frames': [5, 9], 'events': {'a': [4]}}}}", "has frames 5 to 9"},
        {"{'clips': {'clip0': {'events': {'a': 4}}}}", "a list of frames"},
        {"{'clips': {'clip0': {'root_motion': ['jaw']}}}", "did you mean \"yaw\"?"},
        {"{'clips': {'clip0': {'additive': {'clip': 'clip'}}}}", "did you mean \"clip0\"?"},
        {"{'clips': {'clip0': {'additive': 'clip1'}}}", "\"additive\" takes true"},
        {"{'clips': {'clip1': {'take': 'clip0'}}, 'keep_other_takes': true}", "rename one"},
        {"{'root_joint': 'jont3'}", "did you mean \"joint3\"?"},
        {"{'sockets': ['Joint12']}", "did you mean \"joint12\"?"},
        {"{'sockets': 'joint1'}", "a list of names"},
        {"{'masks': {'m': {'joints': {'joint1': 2}}}}", "from 0 to 1, not 2"},
        {"{'masks': {'m': {'morphs': {'smile': 1}}}}", "mask \"m\": there is no morph \"smile\""},
        {"{'exclude_meshes': ['mesh']}", "did you mean \"mesh0\"?"},
        {"{'exclude_meshes': ['mesh0']}", "every mesh is left out"},
        {"{'meshes': []}", "at least one name"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig *made = draft((rig_options){.clip_count = 2});
        require(!try_recipe(made, cases[i][0]), "%s is accepted", cases[i][0]);
        assert_contains(report_find(&made->log, REPORT_ERROR, ""), cases[i][1]);
        rig_destroy(made);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(listed_clips_are_kept_in_the_recipes_order_under_their_new_names),
        cmocka_unit_test(other_takes_keep_their_places_when_asked_for),
        cmocka_unit_test(a_range_counts_frames_as_the_timeline_does),
        cmocka_unit_test(a_cut_between_frames_blends_them_unless_the_key_is_held),
        cmocka_unit_test(events_are_timed_from_the_cut_and_sorted),
        cmocka_unit_test(an_additive_clip_is_measured_from_the_pose_that_it_names),
        cmocka_unit_test(a_bad_recipe_is_refused_with_its_cause_and_the_nearest_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
