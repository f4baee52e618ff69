/* Inertial transitions. Velocities are measured here by differences of whole poses. */
#include "tests/unit/playback/fixture.h"

#include <marrow/transition.h>

/* Within one frame of every clip. */
#define TICK 1e-3

static mw_transition *make_transition(stage *at) {
    size_t size_bytes = mw_transition_size_bytes(at->asset);
    char *memory = arena_allocate(&at->made->source.memory, size_bytes + 1, 1);
    mw_transition *transition;
    assert_ok(mw_transition_init(at->asset, memory + 1, size_bytes, &transition, NULL));
    return transition;
}

static void cut_to(stage *at, mw_play_options options, float seconds, mw_transition *transition) {
    mw_animator before = at->animator;
    stage_play(at, options);
    mw_pose *poses[] = {at->pose, at->scratch[0], at->scratch[1]};
    assert_ok(
        mw_animator_transition_from(&at->animator, &before, seconds, transition, poses, NULL));
}

static void set_first_joint(mw_pose *pose, double x, double radians, double weight) {
    mw_transform local = {
        {(float)x, 0, 0}, {0, 0, (float)sin(radians / 2), (float)cos(radians / 2)}, {1, 1, 1}};
    assert_ok(mw_pose_set_local(pose, 0, &local, NULL));
    assert_ok(mw_pose_set_morph_weight(pose, MORPHS - 1, (float)weight, NULL));
}

static void the_gap_closes_along_the_curve(void **state) {
    stage *at = *state;
    mw_transition *transition = make_transition(at);
    /* The old is at 3 and moving at 2 a second. Its turn is the short way, through half a circle.
     */
    set_first_joint(at->scratch[0], 3, 3, 1);
    set_first_joint(at->scratch[1], 2.8, 3, 1);
    set_first_joint(at->pose, 1, -3, 0);
    mw_moving_pose from = {at->scratch[0], at->scratch[1], -0.1};
    assert_ok(mw_transition_begin(transition, &from, &(mw_moving_pose){.pose = at->pose}, 2, NULL));
    figure target = figure_of(at->pose);
    assert_ok(mw_pose_apply_transition(at->pose, transition, 2, NULL));
    assert_near(figure_distance(figure_of(at->pose), target), 0, 0);

    /* Half way, (1 - u)^3 (1 + 3 u) is 5/16, and u (1 - u)^3 is 1/16. */
    assert_ok(mw_pose_apply_transition(at->pose, transition, 1, NULL));
    double half_gap = (6 - 2 * PI) / 2;
    double turn = 2 * atan2(5 * sin(half_gap), 11 + 5 * cos(half_gap));
    target.joints[0].translation.x = 1 + 2 * 5 / 16.0 + 2 * 2 / 16.0;
    target.joints[0].rotation = quatd_from_axis_angle(vec3d_make(0, 0, 1), turn - 3);
    target.morphs[MORPHS - 1] = 5 / 16.0;
    assert_figure(figure_of(at->pose), target);
}

static void neither_position_nor_velocity_jumps_even_when_interrupted(void **state) {
    stage *at = *state;
    mw_transition *transition = make_transition(at);
    stage_play(at, (mw_play_options){.clip = WALK, .time_seconds = 0.2});
    static const uint32_t clips[] = {JOG, TURN, WALK, JOG};
    for (size_t i = 0; i < COUNT_OF(clips); i++) {
        mw_animator old = at->animator;
        figure now = figure_evaluate(at, 0);
        figure next = figure_evaluate(at, TICK);
        mw_motion old_motion = stage_advance(at, TICK);
        at->animator = old;
        cut_to(at, (mw_play_options){.clip = clips[i], .time_seconds = 0.38}, 1, transition);
        assert_ptr_equal(mw_animator_get_transition(&at->animator), transition);
        assert_false(mw_animator_get_single_clip(&at->animator, 0, NULL, NULL));
        assert_true(figure_distance(now, figure_sample(at, clips[i], 0.38)) > 0.1);
        assert_figure(figure_evaluate(at, 0), now);
        assert_near(figure_distance(figure_evaluate(at, TICK), next), 0,
                    0.02 * figure_distance(now, next));
        mw_motion motion = stage_advance(at, TICK);
        assert_near(motion.translation[2] / TICK, old_motion.translation[2] / TICK, 0.02);
        assert_near(motion.yaw_radians / TICK, old_motion.yaw_radians / TICK, 0.02);
        stage_advance(at, 0.125 - TICK);
    }
}

static void it_ends_gently_on_the_new_clip_having_coasted_a_known_way(void **state) {
    stage *at = *state;
    stage_play(at, (mw_play_options){.clip = JOG});
    cut_to(at, (mw_play_options){.clip = WALK}, 0.5f, make_transition(at));
    assert_near(figure_distance(figure_evaluate(at, 0.495), figure_sample(at, WALK, 0.495)), 0,
                2e-5);
    /* The curve's mean is 2/5, and the jog is 2 m/s faster. */
    assert_near(stage_advance(at, 0.75).translation[2], 0.75 + 2 * 0.5 * 0.4, 1e-3);
    assert_null(mw_animator_get_transition(&at->animator));
    assert_true(mw_animator_get_single_clip(&at->animator, 0, NULL, NULL));
}

static void a_captured_pose_carries_on_as_it_was_moving(void **state) {
    stage *at = *state;
    mw_transition *transition = make_transition(at);
    figure now = figure_sample(at, TURN, 0.7);
    figure next = figure_sample(at, TURN, 0.7 + TICK);
    assert_ok(mw_pose_sample(at->pose, TURN, 0.7, NULL));
    assert_ok(mw_pose_sample(at->scratch[0], TURN, 0.68, NULL));
    stage_play(at, (mw_play_options){.clip = WALK, .time_seconds = 0.32});
    mw_moving_pose from = {at->pose, at->scratch[0], -0.02};
    mw_pose *poses[] = {at->pose, at->scratch[0], at->scratch[1]};
    assert_ok(mw_animator_transition_from_pose(&at->animator, &from, 2, transition, poses, NULL));
    assert_figure(figure_evaluate(at, 0), now);
    assert_near(figure_distance(figure_evaluate(at, TICK), next), 0,
                0.02 * figure_distance(now, next));
    assert_near(stage_advance(at, 0.25).translation[2], 0.25, 1e-6);
}

static void a_halt_just_ahead_does_not_change_the_velocity(void **state) {
    (void)state;
    rig *made = stage_draft((scene_space){0});
    scene_track *track = &made->source.clips[WALK].tracks[0];
    for (uint32_t i = 0; i < track->sample_count; i++)
        track->samples[i].translation.x = fmin(i, 8) / 16.0;
    stage *at = stage_create(made);
    stage_play(at, (mw_play_options){.clip = WALK, .time_seconds = 0.5 - 2.5 * TICK});
    figure now = figure_evaluate(at, 0);
    figure next = figure_evaluate(at, TICK);
    cut_to(at, (mw_play_options){.clip = WALK, .time_seconds = 0.76}, 2, make_transition(at));
    assert_near(figure_distance(figure_evaluate(at, TICK), next), 0,
                0.02 * figure_distance(now, next));
    stage_tear_down((void **)&at);
}

static void a_transition_does_not_outlive_its_units(void **state) {
    stage *at = *state;
    stage *small = stage_create(stage_draft((scene_space){.meters_per_unit = 0.01}));
    cut_to(at, (mw_play_options){.clip = JOG}, 1, make_transition(at));
    assert_non_null(mw_animator_get_transition(&at->animator));
    assert_ok(mw_animator_set_asset(&at->animator, small->asset, NULL));
    assert_null(mw_animator_get_transition(&at->animator));
    stage_tear_down((void **)&small);
}

static void a_loops_seam_is_not_taken_for_a_velocity(void **state) {
    (void)state;
    rig *made = stage_draft((scene_space){0});
    scene_track *track = &made->source.clips[WALK].tracks[0];
    for (uint32_t i = 0; i < track->sample_count; i++)
        track->samples[i].translation.x = i / 16.0;
    uint32_t node = track->node;
    stage *at = stage_create(made);
    uint32_t joint = mw_asset_find_joint(at->asset, made->source.nodes[node].name);
    stage_play(at, (mw_play_options){.clip = WALK, .time_seconds = 0.999});
    cut_to(at, (mw_play_options){.clip = WALK, .time_seconds = 0.25}, 0.5f, make_transition(at));
    assert_near(figure_evaluate(at, 0.25).joints[joint].translation.x, 0.5 + 0.749 * 5 / 16, 2e-3);
    stage_destroy(at);
}

static void bad_arguments_are_refused_and_change_nothing(void **state) {
    stage *at = *state;
    mw_transition *transition = make_transition(at);
    mw_animator *animator = &at->animator;
    mw_pose *poses[] = {at->pose, at->scratch[0], at->scratch[1]};
    mw_pose *twice[] = {at->pose, at->scratch[0], at->pose};
    mw_moving_pose still = {.pose = at->pose};
    assert_refused(mw_animator_transition_from(animator, animator, NAN, transition, poses, NULL));
    assert_refused(mw_animator_transition_from(animator, NULL, 1, transition, poses, NULL));
    assert_refused(mw_animator_transition_from(animator, animator, 1, NULL, poses, NULL));
    assert_refused(mw_animator_transition_from(animator, animator, 1, transition, twice, NULL));
    assert_refused(mw_animator_transition_from(animator, animator, 1, transition, NULL, NULL));
    assert_refused(mw_animator_transition_from_pose(animator, NULL, 1, transition, poses, NULL));
    assert_refused(
        mw_transition_begin(transition, &(mw_moving_pose){at->pose, at->pose, 0}, &still, 1, NULL));
    assert_refused(mw_transition_begin(transition, &still, &still, -1, NULL));
    assert_refused(mw_pose_apply_transition(at->pose, transition, NAN, NULL));
    assert_refused(mw_transition_init(at->asset, poses, sizeof poses, &(mw_transition *){0}, NULL));
    assert_null(mw_animator_get_transition(animator));

    rig *other = rig_create(&(rig_options){.joint_count = 3, .point_count = 9});
    assert_int_equal(mw_pose_apply_transition(rig_pose(other, other->asset), transition, 0, NULL),
                     MW_ERROR_MISMATCH);
    cut_to(at, (mw_play_options){.clip = WALK}, 1, transition);
    assert_ok(mw_animator_set_asset(animator, at->asset, NULL));
    assert_non_null(mw_animator_get_transition(animator));
    assert_ok(mw_animator_set_asset(animator, other->asset, NULL));
    assert_null(mw_animator_get_transition(animator));
    rig_destroy(other);
}

static void a_transition_does_not_fit_a_bake_that_faces_another_way(void **state) {
    (void)state;
    rig *bakes[2];
    for (uint32_t turns = 0; turns < 2; turns++) {
        bakes[turns] = rig_draft(&(rig_options){.joint_count = 3, .point_count = 9});
        bakes[turns]->source.space.quarter_turns = turns;
        rig_bake(bakes[turns]);
    }
    mw_transition *transition =
        make_transition(&(stage){.made = bakes[0], .asset = bakes[0]->asset});
    for (uint32_t turns = 0; turns < 2; turns++) {
        mw_pose *pose = rig_pose(bakes[turns], bakes[turns]->asset);
        assert_int_equal(mw_pose_apply_transition(pose, transition, 0, NULL),
                         turns ? MW_ERROR_MISMATCH : MW_OK);
    }
    rig_destroy(bakes[0]);
    rig_destroy(bakes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(the_gap_closes_along_the_curve),
        cmocka_unit_test(a_transition_does_not_fit_a_bake_that_faces_another_way),
        stage_test(neither_position_nor_velocity_jumps_even_when_interrupted),
        stage_test(it_ends_gently_on_the_new_clip_having_coasted_a_known_way),
        stage_test(a_captured_pose_carries_on_as_it_was_moving),
        cmocka_unit_test(a_halt_just_ahead_does_not_change_the_velocity),
        stage_test(a_transition_does_not_outlive_its_units),
        cmocka_unit_test(a_loops_seam_is_not_taken_for_a_velocity),
        stage_test(bad_arguments_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
