/* Root motion, against a helix and straight lines in closed form. */
#include "tests/unit/playback/fixture.h"

static void assert_place(const mw_placement *place, scene_root_sample expected, double tolerance) {
    for (int axis = 0; axis < 3; axis++)
        assert_near(place->position[axis], expected.translation.at[axis], tolerance);
    assert_near(remainder(place->heading_radians - expected.yaw_radians, 2 * PI), 0, tolerance);
    assert_near(place->heading_radians, 0, PI + 1e-6);
}

/* A helix looks the same from every point on it, so a delta depends only on the step's length.
 * The times fall on frames. */
static void check_helix(stage *at, bool z_up) {
    const double steps[][2] = {{0.25, 1.5}, {1.875, 2.125}, {1.5, 2},    {2, 1.5},   {0.125, -0.25},
                               {0.5, 27},   {3, -41.375},   {-7, -6.75}, {0.5, 0.5}, {0, 2}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        mw_motion motion;
        mw_step step = {TURN, MW_WRAP_LOOP, steps[i][0], steps[i][1]};
        assert_ok(mw_step_get_motion(at->asset, &step, &motion, NULL));
        scene_root_sample expected = turn_at(steps[i][1] - steps[i][0], z_up);
        for (int axis = 0; axis < 3; axis++)
            assert_near(motion.translation[axis], expected.translation.at[axis], 1e-5);
        assert_near(motion.yaw_radians, expected.yaw_radians, 1e-5);
    }
    mw_placement place = {{0, 0, 0}, 0};
    stage_play(at, (mw_play_options){.clip = TURN});
    for (int frame = 0; frame < 435; frame++) {
        mw_motion motion = stage_advance(at, 1.0 / 60);
        assert_ok(mw_placement_move(&place, at->asset, &motion, NULL));
    }
    assert_place(&place, turn_at(7.25, z_up), 1e-4);

    mw_matrix matrix;
    assert_ok(mw_placement_get_matrix(&place, at->asset, &matrix, NULL));
    transform expected = TRANSFORM_IDENTITY;
    expected.translation = vec3d_from_floats(place.position);
    expected.rotation = quatd_from_axis_angle(vec3d_make(0, !z_up, z_up), place.heading_radians);
    affine rows = affine_from_transform(&expected);
    for (int i = 0; i < 12; i++)
        assert_near(matrix.rows[i / 4][i % 4], rows.rows[i / 4][i % 4], 1e-6);
}

static void motion_is_right_across_loops_for_any_up_axis_and_handedness(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        stage *at = stage_create(stage_draft((scene_space){.z_up = i & 1, .left_handed = i & 2}));
        check_helix(at, i & 1);
        stage_destroy(at);
    }
}

/* Ten minutes at 1.1 m/s and 60 Hz, round a circle and a half whose centre is 17 km out. */
static void a_world_placement_is_exact_far_from_the_origin(void **state) {
    stage *at = *state;
    const int count = 36000;
    const mw_motion step = {{0, 0, 1.1f / 60}, (float)(3 * PI / count)};
    mw_world_placement place = {{17000, 5, -17000}, 0};
    for (int i = 0; i < count; i++)
        assert_ok(mw_world_placement_move(&place, at->asset, &step, NULL));
    /* The sum of a regular polygon's sides. */
    double yaw = step.yaw_radians;
    double chord = step.translation[2] * sin(count * yaw / 2) / sin(yaw / 2);
    double x = 17000 + chord * sin((count - 1) * yaw / 2);
    double z = -17000 + chord * cos((count - 1) * yaw / 2);
    assert_near(hypot(place.position[0] - x, place.position[2] - z), 0, 1e-6);
    assert_near(place.heading_radians, remainder(count * yaw, 2 * PI), 1e-9);

    mw_matrix matrix;
    const double camera[3] = {x - 0.1234, 7, z + 3.0001};
    assert_ok(mw_world_placement_get_matrix(&place, at->asset, camera, &matrix, NULL));
    const double expected[3][4] = {{-1, 0, 0, 0.1234}, {0, 1, 0, -2}, {0, 0, -1, -3.0001}};
    for (int i = 0; i < 12; i++)
        assert_near(matrix.rows[i / 4][i % 4], expected[i / 4][i % 4], 2e-6);
    assert_ok(mw_world_placement_get_matrix(&place, at->asset, NULL, &matrix, NULL));
    assert_near(matrix.rows[0][3], x, 1e-3);

    mw_world_placement before = place;
    assert_refused(mw_world_placement_move(&place, at->asset, &(mw_motion){{0, NAN, 0}, 0}, NULL));
    assert_refused(mw_world_placement_move(NULL, at->asset, &step, NULL));
    assert_memory_equal(&place, &before, sizeof place);
    assert_refused(
        mw_world_placement_get_matrix(&place, at->asset, (double[]){0, 0, NAN}, &matrix, NULL));
}

static void a_clip_states_its_travel_and_its_pace_along_the_ground(void **state) {
    (void)state;
    for (int z_up = 0; z_up < 2; z_up++) {
        stage *at = stage_create(stage_draft((scene_space){.z_up = z_up}));
        const mw_clip_info *turn = mw_asset_get_clip(at->asset, TURN);
        for (int axis = 0; axis < 3; axis++)
            assert_near(turn->travel.translation[axis], turn_at(2, z_up).translation.at[axis],
                        1e-6);
        assert_near(turn->travel.yaw_radians, PI / 2, 1e-6);
        /* The chord of a quarter circle, without the rise. */
        assert_near(turn->travel_per_second, TURN_RADIUS * sqrt(2) / 2, 1e-6);
        /* JOG goes along z, which may be straight up. */
        assert_near(mw_asset_get_clip(at->asset, JOG)->travel_per_second, z_up ? 0 : 3, 1e-6);
        const mw_clip_info *nod = mw_asset_get_clip(at->asset, NOD);
        assert_memory_equal(&nod->travel, &(mw_motion){0}, sizeof nod->travel);
        assert_near(nod->travel_per_second, 0, 0);
        stage_destroy(at);
    }
    rig *still = rig_create(&(rig_options){.frame_count = 1, .clip_count = 2, .extras = true});
    assert_true(mw_asset_get_clip(still->asset, 0)->flags & MW_CLIP_HAS_ROOT_MOTION);
    assert_near(mw_asset_get_clip(still->asset, 0)->travel_per_second, 0, 0);
    rig_destroy(still);
}

static void a_clamped_clip_stops_moving_at_its_end(void **state) {
    stage *at = *state;
    stage_play(at, (mw_play_options){.clip = JOG, .wrap = MW_WRAP_CLAMP, .time_seconds = 0.1});
    assert_near(stage_advance(at, 3).translation[2], 1.2, 1e-6);
    assert_near(stage_advance(at, 3).translation[2], 0, 0);
    assert_ok(mw_animator_set_speed(&at->animator, 0, -1, NULL));
    assert_near(stage_advance(at, 3).translation[2], -1.5, 1e-6);
}

static void a_fade_mixes_speeds_whatever_the_step(void **state) {
    stage *at = *state;
    for (int count = 1; count < 200; count += 13) {
        stage_play(at, (mw_play_options){.clip = WALK, .time_seconds = 0.9});
        stage_play(at, (mw_play_options){.clip = JOG, .fade_seconds = 0.5f});
        double distance = 0;
        for (int i = 0; i < count; i++)
            distance += stage_advance(at, 2.0 / count).translation[2];
        assert_near(distance, 0.5 * (1 + 3) / 2 + 1.5 * 3, 1e-4);
    }
}

/* Half of TURN and half of standing still go round the same circle at half the rate. */
static void one_long_step_of_a_blend_follows_its_curve(void **state) {
    stage *at = *state;
    mw_clip_weight clips[] = {{TURN, 1}, {NOD, 1}};
    assert_ok(mw_animator_play_blend(&at->animator, NULL, clips, 2, NULL));
    mw_motion motion = stage_advance(at, 3); /* two loops of 1.5 seconds */
    mw_placement place = {{0, 0, 0}, 0};
    assert_ok(mw_placement_move(&place, at->asset, &motion, NULL));
    assert_place(&place, turn_at(2, false), 0.02);
}

static void a_blend_strides_by_the_mean_of_its_clips(void **state) {
    stage *at = *state;
    mw_clip_weight clips[] = {{WALK, 3}, {JOG, 1}};
    assert_ok(mw_animator_play_blend(&at->animator, NULL, clips, 2, NULL));
    stage_play(at, (mw_play_options){.clip = TURN, .layer = 1});
    mw_motion motion = stage_advance(at, 0.875);
    assert_near(motion.translation[2], 0.75 * 1 + 0.25 * 1.5, 1e-5);
    assert_near(motion.yaw_radians, 0, 0);

    mw_motion motions[] = {{{1, 0, 2}, 0.4f}, {{5, 4, 2}, 0}};
    assert_ok(mw_motion_blend(motions, (float[]){3, 1}, 2, &motion, NULL));
    assert_memory_equal(motion.translation, ((float[]){2, 1, 2}), sizeof motion.translation);
    assert_near(motion.yaw_radians, 0.3, 1e-7);
}

static void times_wrap_or_clamp(void **state) {
    stage *at = *state;
    const double cases[][3] = {{2, 0, 2}, {-0.5, 1.5, 0}, {4.25, 0.25, 2}, {-1e-300, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (mw_wrap wrap = MW_WRAP_LOOP; wrap <= MW_WRAP_CLAMP; wrap++) {
            double seconds;
            assert_ok(mw_clip_wrap_time(at->asset, TURN, wrap, cases[i][0], &seconds, NULL));
            assert_near(seconds, cases[i][1 + wrap], 0);
        }
}

static void bad_motion_is_refused_and_moves_nothing(void **state) {
    stage *at = *state;
    mw_motion motion = {{1, NAN, 0}, 0};
    mw_placement place = {{1, 2, 3}, 1};
    assert_refused(mw_placement_move(&place, at->asset, &motion, NULL));
    assert_refused(mw_placement_move(&place, NULL, &(mw_motion){0}, NULL));
    assert_place(&place, (scene_root_sample){vec3d_make(1, 2, 3), 1}, 0);
    assert_refused(mw_motion_blend(&motion, (float[]){1}, 1, &motion, NULL));
    assert_refused(mw_motion_blend(&(mw_motion){0}, (float[]){0}, 1, &motion, NULL));
    assert_refused(mw_step_get_motion(at->asset, &(mw_step){WALK, 0, 0, NAN}, &motion, NULL));
    assert_int_equal(mw_step_get_motion(at->asset, &(mw_step){WALK, 0, 0, 1e7}, &motion, NULL),
                     MW_ERROR_LIMIT);
    place.heading_radians = INFINITY;
    assert_refused(mw_placement_get_matrix(&place, at->asset, &(mw_matrix){0}, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(motion_is_right_across_loops_for_any_up_axis_and_handedness),
        cmocka_unit_test(a_clip_states_its_travel_and_its_pace_along_the_ground),
        stage_test(a_world_placement_is_exact_far_from_the_origin),
        stage_test(a_clamped_clip_stops_moving_at_its_end),
        stage_test(a_fade_mixes_speeds_whatever_the_step),
        stage_test(one_long_step_of_a_blend_follows_its_curve),
        stage_test(a_blend_strides_by_the_mean_of_its_clips),
        stage_test(times_wrap_or_clamp),
        stage_test(bad_motion_is_refused_and_moves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
