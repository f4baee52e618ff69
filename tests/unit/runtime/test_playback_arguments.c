/* Bad arguments to animator.h, blend.h, ik.h and motion.h are refused, and change nothing. */
#include "tests/support/rig_measure.h"
#include "tests/unit/runtime/refusal.h"

#include <marrow/animator.h>
#include <marrow/ik.h>

#include <float.h>

static rig *made;
static const mw_asset *asset;
static mw_asset *other_asset;
static mw_pose *pose;
static mw_pose *scratch[2];
static mw_pose *foreign; /* of the other asset */
static mw_pose *original;

static int set_up(void **state) {
    (void)state;
    made = rig_create(&(rig_options){
        .joint_count = 6, .point_count = 12, .clip_count = 2, .morph_count = 1, .extras = true});
    asset = made->asset;
    other_asset = rig_open(made, MW_ISA_AUTO);
    pose = rig_pose(made, asset);
    scratch[0] = rig_pose(made, asset);
    scratch[1] = rig_pose(made, asset);
    foreign = rig_pose(made, other_asset);
    original = rig_pose(made, asset);
    return mw_pose_sample(original, 0, 0.2, NULL) || mw_pose_copy(pose, original, NULL);
}

static int tear_down(void **state) {
    (void)state;
    mw_asset_close(other_asset);
    rig_destroy(made);
    return 0;
}

static void assert_pose_unchanged(void) {
    for (uint32_t joint = 0; joint < mw_asset_get_info(asset)->joint_count; joint++) {
        mw_transform actual;
        mw_transform expected;
        assert_ok(mw_pose_get_local(pose, joint, &actual, NULL));
        assert_ok(mw_pose_get_local(original, joint, &expected, NULL));
        assert_memory_equal(&actual, &expected, sizeof actual);
    }
}

static void a_null_or_zeroed_animator_is_refused_by_every_call(void **state) {
    (void)state;
    mw_animator zeroed = {0};
    mw_animator *const animators[] = {NULL, &zeroed};
    mw_clip_weight clip = {0, 1};
    mw_layer_state layer = {.struct_size = sizeof layer};
    for (size_t i = 0; i < 2; i++) {
        mw_animator *animator = animators[i];
        assert_refused(mw_animator_play(animator, NULL, &error), "animator");
        assert_refused(mw_animator_play_blend(animator, NULL, &clip, 1, &error), "animator");
        assert_refused(mw_animator_stop(animator, 0, 0, &error), "animator");
        assert_refused(mw_animator_set_layer(animator, 1, MW_NONE, 1, &error), "animator");
        assert_refused(mw_animator_set_blend(animator, 0, &clip, 1, &error), "animator");
        assert_refused(mw_animator_set_speed(animator, 0, 1, &error), "animator");
        assert_refused(mw_animator_set_time(animator, 0, 0, &error), "animator");
        assert_refused(mw_animator_read_layer(animator, 0, &layer, &error), "animator");
        assert_refused(mw_animator_advance(animator, 0.1, NULL, NULL, NULL, &error), "animator");
        assert_refused(mw_animator_evaluate(animator, 0, pose, scratch, &error), "animator");
        assert_refused(mw_animator_retarget(animator, asset, &error), "animator");
        assert_false(mw_animator_get_single_clip(animator, 0, NULL, NULL));
        assert_null(mw_animator_get_asset(animator));
    }
    assert_refused(mw_animator_init(NULL, asset, &error), "NULL");
    assert_refused(mw_animator_init(&zeroed, NULL, &error), "NULL");
    assert_pose_unchanged();
}

static void a_refused_step_or_pose_leaves_the_animator_where_it_was(void **state) {
    (void)state;
    mw_animator animator;
    mw_play_options play = {
        .struct_size = sizeof play, .time_seconds = 0.25, .speed = 4, .wrap = MW_WRAP_CLAMP};
    assert_ok(mw_animator_init(&animator, asset, NULL));
    assert_ok(mw_animator_play(&animator, &play, NULL));
    const double steps[] = {-1, NAN, INFINITY, DBL_MAX};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        assert_refused(mw_animator_advance(&animator, steps[i], NULL, NULL, NULL, &error), "step");
        assert_refused(mw_animator_evaluate(&animator, steps[i], pose, scratch, &error), "step");
        assert_false(mw_animator_get_single_clip(&animator, steps[i], NULL, NULL));
    }
    assert_refused(mw_animator_evaluate(&animator, 0, NULL, scratch, &error), "NULL");
    assert_refused(mw_animator_evaluate(&animator, 0, pose, NULL, &error), "NULL");
    for (int i = 0; i < 2; i++) {
        mw_pose *pair[] = {scratch[0], scratch[1]};
        pair[i] = NULL;
        assert_refused(mw_animator_evaluate(&animator, 0, pose, pair, &error), "NULL");
        pair[i] = foreign;
        assert_fails(mw_animator_evaluate(&animator, 0, pose, pair, &error), MW_ERROR_MISMATCH,
                     "different assets");
        pair[i] = pose;
        assert_refused(mw_animator_evaluate(&animator, 0, pose, pair, &error), "different poses");
        pair[i] = pair[1 - i];
        assert_refused(mw_animator_evaluate(&animator, 0, pose, pair, &error), "different poses");
    }
    assert_refused(mw_animator_retarget(&animator, NULL, &error), "NULL");
    mw_animator_copy(&animator, NULL);
    mw_animator_copy(NULL, &animator);
    mw_animator_copy(&animator, &animator);
    double time_seconds;
    assert_true(mw_animator_get_single_clip(&animator, 0, NULL, &time_seconds));
    assert_near(time_seconds, 0.25, 0);
    assert_pose_unchanged();
}

static void blends_refuse_what_is_missing(void **state) {
    (void)state;
    const mw_pose *sources[] = {scratch[0]};
    const float weights[] = {1};
    const mw_clip_moment moment = {.clip = 0, .weight = 1};
    const mw_clip_weight clip = {0, 1};
    const mw_clip_weight absent = {2, 1};
    double seconds = -1;
    assert_refused(mw_pose_blend(NULL, sources, weights, 1, &error), "NULL");
    assert_refused(mw_pose_blend(pose, NULL, weights, 1, &error), "NULL");
    assert_refused(mw_pose_blend(pose, sources, NULL, 1, &error), "NULL");
    assert_refused(mw_pose_blend_clips(NULL, &moment, 1, scratch[0], &error), "NULL");
    assert_refused(mw_pose_blend_clips(pose, NULL, 1, scratch[0], &error), "NULL");
    assert_refused(mw_pose_blend_in_phase(NULL, &clip, 1, 0, scratch[0], &error), "NULL");
    assert_refused(mw_pose_blend_in_phase(pose, NULL, 1, 0, scratch[0], &error), "NULL");
    assert_refused(mw_pose_blend_in_phase(pose, &clip, 1, 0, pose, &error), "scratch");
    assert_refused(mw_blend_get_duration(NULL, &clip, 1, &seconds, &error), "NULL");
    assert_refused(mw_blend_get_duration(asset, &clip, 1, NULL, &error), "NULL");
    assert_refused(mw_blend_get_duration(asset, &absent, 1, &seconds, &error), "no clip 2");
    assert_near(seconds, -1, 0);
    assert_pose_unchanged();
}

static void layers_refuse_a_bad_mask_or_clip(void **state) {
    (void)state;
    mw_mask mask;
    const mw_clip_moment additive = {.clip = 1, .weight = 1};
    const mw_clip_moment absent = {.clip = 2, .weight = 1};
    assert_refused(mw_mask_from_asset(NULL, 0, &mask, &error), "NULL");
    assert_refused(mw_mask_from_asset(asset, 0, NULL, &error), "NULL");
    assert_ok(mw_mask_from_asset(asset, 0, &mask, NULL));
    mask.morph_weights = (const float[]){1.5f};
    assert_refused(mw_pose_add_clip(pose, &additive, &mask, scratch[0], &error), "morph 0");
    mask.joint_weights = NULL;
    assert_refused(mw_pose_layer(pose, scratch[0], 1, &mask, &error), "NULL");
    assert_refused(mw_pose_add(pose, NULL, scratch[0], 1, NULL, &error), "NULL");
    assert_refused(mw_pose_add_clip(NULL, &additive, NULL, scratch[0], &error), "NULL");
    assert_refused(mw_pose_add_clip(pose, NULL, NULL, scratch[0], &error), "NULL");
    assert_refused(mw_pose_add_clip(pose, &absent, NULL, scratch[0], &error), "no clip 2");
    assert_pose_unchanged();
}

static void solvers_refuse_bad_options_and_matrices(void **state) {
    (void)state;
    const mw_matrix endless = {{{1, 0, 0, INFINITY}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    const mw_matrix flat = {{{1, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 1, 0}}};
    mw_matrix matrix;
    assert_refused(mw_pose_locate_joint(NULL, 0, NULL, &matrix, &error), "NULL");
    assert_refused(mw_pose_locate_joint(pose, 0, NULL, NULL, &error), "NULL");
    assert_refused(mw_pose_locate_joint(pose, 0, &endless, &matrix, &error), "finite");
    assert_ok(mw_pose_compute(pose, 0, NULL, NULL));
    assert_refused(mw_pose_get_socket(pose, 0, NULL, NULL, &error), "NULL");
    assert_refused(mw_pose_get_socket(pose, 0, &endless, &matrix, &error), "offset");

    mw_aim_options aim = {.joint = 1, .target = {1, 2, 3}, .forward = {0, 0, 1}};
    assert_refused(mw_pose_aim(pose, &aim, NULL, 1, &error), "struct_size");
    aim.struct_size = sizeof aim;
    assert_refused(mw_pose_aim(pose, &aim, &flat, 1, &error), "flat");
    assert_ok(mw_pose_aim(pose, &aim, NULL, 0, &error));
    aim.flags = 1u << 31;
    assert_refused(mw_pose_aim(pose, &aim, NULL, 1, &error), "flag");

    mw_reach_options two_bone = {.start_joint = 0, .middle_joint = 1, .end_joint = 2};
    assert_refused(mw_pose_reach(pose, &two_bone, NULL, 1, NULL, &error), "struct_size");
    two_bone.struct_size = sizeof two_bone;
    assert_ok(mw_pose_reach(pose, &two_bone, NULL, 0, NULL, &error));
    two_bone.flags = 1u << 31;
    assert_refused(mw_pose_reach(pose, &two_bone, NULL, 1, NULL, &error), "flag");
    assert_pose_unchanged();
}

static void steps_and_placements_refuse_what_is_missing(void **state) {
    (void)state;
    const mw_step step = {.clip = 0, .to_seconds = 0.1};
    const float weight = 1;
    mw_motion motion = {{1, 2, 3}, 0};
    mw_placement placement = {0};
    mw_matrix matrix;
    double seconds;
    assert_refused(mw_clip_wrap_time(NULL, 0, MW_WRAP_LOOP, 0, &seconds, &error), "NULL");
    assert_refused(mw_clip_wrap_time(asset, 0, MW_WRAP_LOOP, 0, NULL, &error), "NULL");
    assert_refused(mw_step_deliver_events(asset, &step, true, NULL, NULL, &error), "NULL");
    assert_refused(mw_step_get_motion(asset, NULL, &motion, &error), "NULL");
    assert_refused(mw_step_get_motion(asset, &step, NULL, &error), "NULL");
    assert_refused(mw_motion_blend(NULL, &weight, 1, &motion, &error), "NULL");
    assert_refused(mw_motion_blend(&motion, NULL, 1, &motion, &error), "NULL");
    assert_refused(mw_motion_blend(&motion, &weight, 1, NULL, &error), "NULL");
    assert_refused(mw_placement_move(NULL, asset, &motion, &error), "NULL");
    assert_refused(mw_placement_move(&placement, asset, NULL, &error), "NULL");
    assert_refused(mw_placement_get_matrix(NULL, asset, &matrix, &error), "NULL");
    assert_refused(mw_placement_get_matrix(&placement, NULL, &matrix, &error), "NULL");
    assert_refused(mw_placement_get_matrix(&placement, asset, NULL, &error), "NULL");
    assert_near(motion.translation[2], 3, 0);
    assert_near(placement.position[2], 0, 0);
}

static void a_result_struct_is_filled_only_as_far_as_its_stated_size(void **state) {
    (void)state;
    mw_animator animator;
    mw_play_options play = {.struct_size = sizeof play, .clip = 1};
    assert_ok(mw_animator_init(&animator, asset, NULL));
    assert_ok(mw_animator_play(&animator, &play, NULL));
    mw_layer_state older = {.struct_size = offsetof(mw_layer_state, time_seconds),
                            .time_seconds = -7};
    assert_ok(mw_animator_read_layer(&animator, 0, &older, NULL));
    assert_int_equal(older.clip, 1);
    assert_near(older.time_seconds, -7, 0);
    mw_layer_state never_set = {.struct_size = 0xCDCDCDCD};
    assert_refused(mw_animator_read_layer(&animator, 0, &never_set, &error), "struct_size");
}

static void every_status_has_its_own_name(void **state) {
    (void)state;
#define NAMED(status)                                                                              \
    { status, #status }
    const struct {
        mw_status status;
        const char *name;
    } cases[] = {NAMED(MW_OK),
                 NAMED(MW_ERROR_ARGUMENT),
                 NAMED(MW_ERROR_MEMORY),
                 NAMED(MW_ERROR_SYSTEM),
                 NAMED(MW_ERROR_NOT_MARROW),
                 NAMED(MW_ERROR_TRUNCATED),
                 NAMED(MW_ERROR_CORRUPT),
                 NAMED(MW_ERROR_UNSUPPORTED),
                 NAMED(MW_ERROR_LIMIT),
                 NAMED(MW_ERROR_MISMATCH),
                 NAMED(MW_ERROR_STATE)};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(mw_status_name(cases[i].status), cases[i].name);
    assert_non_null(mw_status_name((mw_status)1000));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_null_or_zeroed_animator_is_refused_by_every_call),
        cmocka_unit_test(a_refused_step_or_pose_leaves_the_animator_where_it_was),
        cmocka_unit_test(blends_refuse_what_is_missing),
        cmocka_unit_test(layers_refuse_a_bad_mask_or_clip),
        cmocka_unit_test(solvers_refuse_bad_options_and_matrices),
        cmocka_unit_test(steps_and_placements_refuse_what_is_missing),
        cmocka_unit_test(a_result_struct_is_filled_only_as_far_as_its_stated_size),
        cmocka_unit_test(every_status_has_its_own_name),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
