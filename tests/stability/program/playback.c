/* motion.h and animator.h. */
#include "program.h"

#define WALK_SECONDS (32 / 30.0)
#define WALK_METERS_PER_SECOND 1.2

#if MW_VERSION_NUMBER >= 1001000
#include <marrow/curve.h>

/* The jog's curve is its own time, in the files of releases that have curves. */
static void a_curve_is_read_by_name(void **state) {
    (void)state;
    uint32_t effort = mw_clip_find_curve(ranger.asset, ranger.jog, "effort");
    float value;
    OK(mw_clip_sample_curve(ranger.asset, ranger.jog, effort, 0.25, &value, &error));
    NEAR(value, mw_clip_get_curve_name(ranger.asset, ranger.jog, 0) ? 0.25 : 0, 1e-4);
}
#endif

static void count_footstep(void *count, const mw_event *event) {
    assert_string_equal(event->name, "footstep");
    assert_int_equal(event->clip, ranger.walk);
    ++*(int *)count;
}

static mw_layer_state read_layer(const mw_animator *animator, uint32_t layer) {
    mw_layer_state state = {.struct_size = sizeof state};
    OK(mw_animator_read_layer(animator, layer, &state, &error));
    return state;
}

static void a_walk_steps_and_travels(void **state) {
    (void)state;
    double seconds;
    OK(mw_clip_wrap_time(ranger.asset, ranger.walk, MW_WRAP_LOOP, 2, &seconds, &error));
    NEAR(seconds, 2 - WALK_SECONDS, 1e-6);
    NEAR(mw_asset_get_clip(ranger.asset, ranger.walk)->travel_per_second, WALK_METERS_PER_SECOND,
         1e-4);

    mw_step step = {.clip = ranger.walk, .wrap = MW_WRAP_LOOP, .to_seconds = 2};
    int footsteps = 0;
    OK(mw_step_deliver_events(ranger.asset, &step, true, count_footstep, &footsteps, &error));
    assert_int_equal(footsteps, 4);

    mw_motion motions[2] = {{{0, 0, 0}, 0}};
    const float weights[] = {1, 1};
    mw_motion half;
    OK(mw_step_get_motion(ranger.asset, &step, &motions[1], &error));
    OK(mw_motion_blend(motions, weights, 2, &half, &error));
    mw_placement place = {.heading_radians = atan2f(1, 0)};
    mw_matrix root;
    OK(mw_placement_move(&place, ranger.asset, &half, &error));
    OK(mw_placement_get_matrix(&place, ranger.asset, &root, &error));
    NEAR(root.rows[0][3], WALK_METERS_PER_SECOND, 1e-3);
    NEAR(root.rows[0][2], 1, 1e-4);

#if MW_VERSION_NUMBER >= 1001000
    const double camera[3] = {1e9, 0, 0};
    mw_world_placement far_off = {{1e9, 0, 0}, atan2(1, 0)};
    OK(mw_world_placement_move(&far_off, ranger.asset, &half, &error));
    OK(mw_world_placement_get_matrix(&far_off, ranger.asset, camera, &root, &error));
    NEAR(root.rows[0][3], WALK_METERS_PER_SECOND, 1e-3);
#endif
}

static void an_animator_plays_a_clip(void **state) {
    (void)state;
    mw_animator animator;
    mw_play_options play = {.struct_size = sizeof play, .clip = ranger.walk};
    OK(mw_animator_init(&animator, ranger.asset, &error));
    OK(mw_animator_play(&animator, &play, &error));
    OK(mw_animator_set_time(&animator, 0, 0.2, &error));
    OK(mw_animator_set_speed(&animator, 0, 2, &error));
    int footsteps = 0;
    mw_motion motion;
    OK(mw_animator_advance(&animator, 0.25, count_footstep, &footsteps, &motion, &error));
    assert_int_equal(footsteps, 1);
    NEAR(motion.translation[2], 0.5 * WALK_METERS_PER_SECOND, 1e-3);

    uint32_t clip;
    double seconds;
    assert_true(mw_animator_get_single_clip(&animator, 0, &clip, &seconds));
    assert_int_equal(clip, ranger.walk);
    NEAR(seconds, 0.7, 1e-6);
    OK(mw_animator_evaluate(&animator, 0.05, ranger.pose, ranger.scratch, &error));
    OK(mw_pose_sample(ranger.other, ranger.walk, 0.8, &error));
    assert_same_vertices(ranger.pose, ranger.other, 1e-5);
}

static void an_animator_blends_and_layers(void **state) {
    (void)state;
    mw_animator animator;
    mw_play_options body = {.struct_size = sizeof body};
    mw_play_options arm = {.struct_size = sizeof arm, .clip = ranger.wave, .layer = 1};
    mw_clip_weight gait[] = {{ranger.walk, 3}, {ranger.jog, 1}};
    OK(mw_animator_init(&animator, ranger.asset, &error));
    OK(mw_animator_play_blend(&animator, &body, gait, 2, &error));
    assert_int_equal(read_layer(&animator, 0).clip, ranger.walk);
    gait[1].weight = 9;
    OK(mw_animator_set_blend(&animator, 0, gait, 2, &error));
    assert_int_equal(read_layer(&animator, 0).clip, ranger.jog);
    OK(mw_animator_set_layer(&animator, 1, ranger.upper_body, 0.5f, &error));
    OK(mw_animator_play(&animator, &arm, &error));
    OK(mw_animator_evaluate(&animator, 0.5, ranger.pose, ranger.scratch, &error));

    mw_mask mask;
    const mw_clip_moment wave = {ranger.wave, 0.5f, 0.5};
    double phase = 0.5 / read_layer(&animator, 0).duration_seconds;
    OK(mw_mask_from_asset(ranger.asset, ranger.upper_body, &mask, &error));
    OK(mw_pose_blend_in_phase(ranger.other, gait, 2, phase, ranger.scratch[0], &error));
    OK(mw_pose_add_clip(ranger.other, &wave, &mask, ranger.scratch[0], &error));
    assert_same_vertices(ranger.pose, ranger.other, 1e-5);

    OK(mw_animator_stop(&animator, 1, 0, &error));
    assert_int_equal(read_layer(&animator, 1).clip, MW_NONE);
}

static void a_copy_of_an_animator_moves_to_another_asset(void **state) {
    (void)state;
    mw_asset *other;
    OK(mw_asset_open_file("dual.marrow", NULL, &other, &error));
    mw_animator animator;
    mw_animator copy;
    mw_play_options play = {.struct_size = sizeof play, .clip = ranger.jog, .time_seconds = 0.5};
    OK(mw_animator_init(&animator, ranger.asset, &error));
    OK(mw_animator_play(&animator, &play, &error));
    mw_animator_copy(&copy, &animator);
    OK(mw_animator_retarget(&copy, other, &error));
    assert_ptr_equal(mw_animator_get_asset(&animator), ranger.asset);
    assert_ptr_equal(mw_animator_get_asset(&copy), other);
    assert_int_equal(read_layer(&copy, 0).clip, mw_asset_find_clip(other, "jog"));
    NEAR(read_layer(&copy, 0).time_seconds, 0.5, 1e-6);
    mw_asset_close(other);
}

int test_playback(void) {
    const struct CMUnitTest tests[] = {
#if MW_VERSION_NUMBER >= 1001000
        cmocka_unit_test(a_curve_is_read_by_name),
#endif
        cmocka_unit_test(a_walk_steps_and_travels),
        cmocka_unit_test(an_animator_plays_a_clip),
        cmocka_unit_test(an_animator_blends_and_layers),
        cmocka_unit_test(a_copy_of_an_animator_moves_to_another_asset),
    };
    return cmocka_run_group_tests(tests, open_ranger, close_ranger);
}
