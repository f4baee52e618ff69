/* What came after the first release for a playable character: blend_space.h, transition.h, and the
 * additions to the animator, blends and events. */
#include "program.h"

#if MW_VERSION_NUMBER >= 1001000
#include <marrow/blend_space.h>
#include <marrow/curve.h>
#include <marrow/transition.h>

static void check_stance(void *count, const mw_event *event) {
    assert_string_equal(event->payload, "left");
    NEAR(event->duration_seconds, 0.6, 1e-6);
    NEAR(event->value, 2, 0);
    ++*(int *)count;
}

static void check_space(const mw_asset *asset) {
    mw_blend_space space = {.index = mw_asset_find_blend_space(asset, "move"), .position = {2}};
    mw_blend_space_info info = {.struct_size = sizeof info};
    mw_blend_point point = {.struct_size = sizeof point};
    mw_foot_state foot = {.struct_size = sizeof foot};
    mw_clip_moment moments[MW_BLEND_SPACE_CLIPS];
    uint32_t count;
    mw_motion motion;
    OK(mw_asset_read_blend_space(asset, space.index, &info, &error));
    OK(mw_asset_read_blend_point(asset, space.index, 2, &point, &error));
    OK(mw_blend_space_advance(asset, &space, 0.1, NULL, NULL, &motion, &error));
    OK(mw_blend_space_get_moments(asset, &space, moments, &count, &error));
    OK(mw_blend_space_read_foot(asset, &space, 0, &foot, &error));
    OK(mw_pose_sample_blend_space(make_pose(asset), &space, make_pose(asset), &error));
    assert_true(info.foot_count == 2 && count == 2 && foot.is_planted);
    NEAR(point.position[0], 2.7, 1e-3);
    NEAR(motion.translation[2], 0.2, 1e-4);

    mw_animator animator;
    OK(mw_animator_init(&animator, asset, &error));
    OK(mw_animator_play_blend_space(&animator, NULL, space.index, space.position, &error));
    OK(mw_animator_set_blend_position(&animator, 0, point.position, &error));
    OK(mw_animator_get_blend_space(&animator, 0, &space, &error));
    NEAR(space.position[0], point.position[0], 0);

    int heard = 0;
    mw_play_options walk = {.struct_size = sizeof walk, .clip = mw_asset_find_clip(asset, "walk")};
    OK(mw_animator_play(&animator, &walk, &error));
    OK(mw_animator_list_active_events(&animator, check_stance, &heard, &error));
    OK(mw_clip_list_active_events(asset, walk.clip, MW_WRAP_LOOP, 0.5, check_stance, &heard,
                                  &error));
    assert_int_equal(heard, 2);
}

static void a_blend_space_plays_in_the_files_that_have_one(void **state) {
    (void)state;
    assert_int_equal(mw_asset_count_blend_spaces(ranger.asset), 0);
    assert_string_equal(mw_asset_get_event(ranger.asset, ranger.walk, 0)->payload, "");
    mw_asset *asset;
    mw_status status = mw_asset_open_file("gaits.marrow", NULL, &asset, &error);
    if (status == MW_ERROR_SYSTEM)
        skip();
    OK(status);
    check_space(asset);
    mw_asset_close(asset);
}

static void a_transition_starts_at_the_old_pose_and_is_saved(void **state) {
    (void)state;
    size_t size_bytes = mw_transition_size_bytes(ranger.asset);
    mw_load_options options = {.struct_size = sizeof options};
    OK(mw_transition_init(ranger.asset, allocate(1, size_bytes), size_bytes, &options.transition,
                          &error));
    mw_moving_pose from = {ranger.other, NULL, 0};
    mw_moving_pose to = {ranger.pose, NULL, 0};
    OK(mw_pose_sample(ranger.other, ranger.jog, 0.2, &error));
    OK(mw_pose_set_rest(ranger.pose, &error));
    OK(mw_transition_begin(options.transition, &from, &to, 1, &error));
    OK(mw_pose_apply_transition(ranger.pose, options.transition, 0, &error));
    assert_same_vertices(ranger.pose, ranger.other, 1e-5);

    mw_animator animator;
    mw_pose *poses[] = {ranger.pose, ranger.scratch[0], ranger.scratch[1]};
    OK(mw_animator_init(&animator, ranger.asset, &error));
    OK(mw_animator_transition_from_pose(&animator, &from, 1, options.transition, poses, &error));
    OK(mw_animator_transition_from(&animator, &animator, 2, options.transition, poses, &error));
    OK(mw_animator_save(&animator, NULL, 0, &size_bytes, &error));
    void *bytes = allocate(1, size_bytes);
    OK(mw_animator_save(&animator, bytes, size_bytes, &size_bytes, &error));
    OK(mw_animator_load(&animator, ranger.asset, bytes, size_bytes, &options, &error));
    OK(mw_animator_set_asset(&animator, ranger.asset, &error));
    assert_ptr_equal(mw_animator_get_transition(&animator), options.transition);
    OK(mw_animator_evaluate(&animator, 0, ranger.pose, ranger.scratch, &error));
    assert_same_vertices(ranger.pose, ranger.other, 1e-5);
}

static void a_whole_layer_in_model_space_gives_its_source(void **state) {
    (void)state;
    uint32_t count = ranger.info->joint_count;
    float *weights = allocate(count, sizeof *weights);
    mw_mask mask = {weights, NULL, count, 0};
    OK(mw_mask_set_branch(ranger.asset, weights, count, 0, 1, &error));
    OK(mw_pose_sample(ranger.other, ranger.jog, 0.2, &error));
    OK(mw_pose_set_rest(ranger.pose, &error));
    OK(mw_pose_layer_in_model_space(ranger.pose, ranger.other, 1, NULL, &error));
    OK(mw_pose_add_in_model_space(ranger.pose, ranger.other, ranger.other, 1, &mask, &error));
    OK(mw_pose_compute_model(ranger.pose, 0, NULL, &error));
    OK(mw_pose_set_from_model(ranger.pose, NULL, mw_pose_get_model(ranger.pose), count, NULL,
                              &error));
    assert_same_vertices(ranger.pose, ranger.other, 1e-5);

    mw_animator animator;
    mw_play_options jog = {
        .struct_size = sizeof jog, .clip = ranger.jog, .time_seconds = 0.2, .layer = 1};
    mw_clip_moment moment = {ranger.jog, 1, 0.2};
    float values[2];
    OK(mw_animator_init(&animator, ranger.asset, &error));
    OK(mw_animator_play(&animator, &jog, &error));
    OK(mw_animator_set_layer_mask(&animator, 1, &mask, 1, &error));
    OK(mw_animator_set_layer_space(&animator, 1, MW_LAYER_MODEL, &error));
    OK(mw_animator_get_curve(&animator, "effort", &values[0], &error));
    OK(mw_blend_sample_curve(ranger.asset, &moment, 1, "effort", &values[1], &error));
    NEAR(values[0], values[1], 1e-7);
}

int test_player(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blend_space_plays_in_the_files_that_have_one),
        cmocka_unit_test(a_transition_starts_at_the_old_pose_and_is_saved),
        cmocka_unit_test(a_whole_layer_in_model_space_gives_its_source),
    };
    return cmocka_run_group_tests(tests, open_ranger, close_ranger);
}
#endif
