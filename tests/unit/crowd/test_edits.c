/* Two edits on one instance, and the state and time that edits carry. */
#include "tests/unit/crowd/fixture.h"

static const mw_transform bent = {{0.5f, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
static const float height = 3;

/* Without the giant, which is slow to bake. */
static int set_up(void **state) {
    (void)state;
    hero = rig_create(&(rig_options){.point_count = 40});
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    rig_destroy(hero);
    return 0;
}

static void bend(const mw_edit *edit) {
    mw_pose_set_local(edit->pose, 1, edit->input, NULL);
}

static void lift(const mw_edit *edit) {
    mw_pose_edit_model(edit->pose)[2].rows[1][3] += *(const float *)edit->input;
}

static void assert_edited(mw_crowd *crowd, mw_instance instance, bool is_bent, bool is_lifted) {
    double time_seconds = run_frames(crowd, 2).time_seconds;
    mw_pose *pose = sample_looped(hero->asset, 0, time_seconds);
    if (is_bent)
        assert_ok(mw_pose_set_local(pose, 1, &bent, &error));
    assert_ok(mw_pose_compute_model(pose, 0, NULL, &error));
    if (is_lifted)
        mw_pose_edit_model(pose)[2].rows[1][3] += height;
    assert_ok(mw_pose_compute_palette(pose, &error));
    assert_matches_pose(result_of(crowd, instance), pose, MW_LAYOUT_POSITION_NORMAL);
}

static void a_local_and_a_model_edit_are_both_applied_and_stopped_apart(void **state) {
    (void)state;
    mw_crowd *crowd = make_crowd((mw_crowd_options){0});
    mw_instance id = add_at_interval(crowd, 1);
    assert_ok(mw_crowd_set_edit(crowd, id, MW_EDIT_MODEL, lift, &height, sizeof height, &error));
    assert_ok(mw_crowd_stop_edit(crowd, id, MW_EDIT_LOCAL, &error));
    assert_edited(crowd, id, false, true);
    assert_ok(mw_crowd_set_edit(crowd, id, MW_EDIT_LOCAL, bend, &bent, sizeof bent, &error));
    assert_edited(crowd, id, true, true);
    for (int repeat = 0; repeat < 2; repeat++) {
        assert_ok(mw_crowd_set_edit(crowd, id, MW_EDIT_LOCAL, NULL, NULL, 0, &error));
        assert_edited(crowd, id, false, true);
    }
    assert_ok(mw_crowd_set_edit(crowd, id, MW_EDIT_LOCAL, bend, &bent, sizeof bent, &error));
    assert_ok(mw_crowd_set_edit(crowd, id, MW_EDIT_MODEL, NULL, NULL, 0, &error));
    assert_edited(crowd, id, true, false);
    mw_crowd_destroy(crowd);
}

typedef struct tally {
    double seconds;
    uint32_t local_count;
    uint32_t model_count;
} tally;

static void count_local(const mw_edit *edit) {
    tally *sums = edit->state;
    sums->seconds += edit->elapsed_seconds;
    sums->local_count += edit->state_bytes == sizeof *sums;
}

static void count_model(const mw_edit *edit) {
    tally *sums = edit->state;
    sums->model_count = sums->local_count;
}

static mw_instance add_counting(mw_crowd *crowd, mw_instance_options options) {
    mw_instance id = add_playing(crowd, options, 0, 0);
    assert_ok(mw_crowd_set_edit(crowd, id, MW_EDIT_LOCAL, count_local, NULL, 0, &error));
    assert_ok(mw_crowd_set_edit(crowd, id, MW_EDIT_MODEL, count_model, NULL, 0, &error));
    assert_ok(mw_crowd_set_edit_state(crowd, id, NULL, sizeof(tally), &error));
    return id;
}

/* Refreshes, hiding and uneven steps all throw work away. On this thread that work has run by then,
 * and on the lazy scheduler it has not. */
static void check_tally(mw_crowd_options options, mw_instance_options person) {
    options.max_edit_state_bytes = sizeof(tally);
    mw_crowd *crowd = make_crowd(options);
    mw_instance id = add_counting(crowd, person);
    uint64_t seed = 5;
    uint64_t seen = 0;
    uint32_t result_count = 0;
    double first_seconds = 0;
    for (int frame = 0; frame < 200; frame++) {
        if (test_random(&seed) < 0.1)
            assert_ok(mw_crowd_refresh(crowd, id, &error));
        assert_ok(mw_crowd_set_visible(crowd, id, test_random(&seed) < 0.9, &error));
        assert_ok(mw_crowd_update(crowd, floor(test_random(&seed) * 4) * STEP, &error));
        const mw_result *result = mw_crowd_get_result(crowd, id);
        if (!result || result->change_counter == seen)
            continue;
        seen = result->change_counter;
        if (result_count++ == 0)
            first_seconds = result->time_seconds;
        const tally *sums = result->edit_state;
        assert_int_equal(sums->local_count, result_count);
        assert_int_equal(sums->model_count, result_count);
        assert_near(sums->seconds, result->time_seconds - first_seconds, 1e-12);
    }
    assert_true(result_count > 40);
    mw_crowd_destroy(crowd);
}

static void state_passes_through_every_published_result_and_no_other(void **state) {
    (void)state;
    static const uint32_t flags[] = {0, MW_INSTANCE_SINGLE_BUFFERED, MW_INSTANCE_SHOW_AT_ONCE};
    lazy_scheduler lazy;
    lazy_scheduler_init(&lazy);
    mw_pool *pool = make_pool(2);
    for (uint32_t i = 0; i < 6; i++) {
        mw_instance_options person = {.flags = flags[i / 2], .detail.interval = i % 2 ? 4 : 1};
        check_tally((mw_crowd_options){0}, person);
        check_tally((mw_crowd_options){.scheduler = &lazy.scheduler}, person);
        check_tally((mw_crowd_options){.pool = pool}, person);
    }
    mw_pool_destroy(pool);
}

static void work_in_flight_does_not_undo_a_new_state(void **state) {
    (void)state;
    mw_crowd *crowd = make_crowd((mw_crowd_options){.max_edit_state_bytes = sizeof(tally)});
    mw_instance ids[] = {add_counting(crowd, (mw_instance_options){0}),
                         add_counting(crowd, (mw_instance_options){0})};
    run_frames(crowd, 4);
    tally restart = {7, 100, 100};
    assert_ok(mw_crowd_set_edit_state(crowd, ids[0], &restart, sizeof restart, &error));
    run_frames(crowd, 3);
    assert_memory_equal(result_of(crowd, ids[0])->edit_state, &((tally){7 + STEP, 102, 102}),
                        sizeof(tally));
    assert_memory_equal(result_of(crowd, ids[1])->edit_state, &((tally){5 * STEP, 6, 6}),
                        sizeof(tally));
    mw_crowd_destroy(crowd);
}

static void spoil(const mw_edit *edit) {
    mw_pose_set_rest(edit->pose, NULL);
}

static void a_result_that_fails_leaves_the_state_as_it_was(void **state) {
    (void)state;
    mw_crowd *crowd = make_crowd((mw_crowd_options){.max_edit_state_bytes = sizeof(tally)});
    mw_instance id =
        add_counting(crowd, (mw_instance_options){.flags = MW_INSTANCE_SINGLE_BUFFERED});
    run_frames(crowd, 1);
    assert_ok(mw_crowd_set_edit(crowd, id, MW_EDIT_MODEL, spoil, NULL, 0, &error));
    assert_int_equal(mw_crowd_update(crowd, STEP, NULL), MW_ERROR_STATE);
    assert_ok(mw_crowd_set_edit(crowd, id, MW_EDIT_MODEL, count_model, NULL, 0, &error));
    run_frames(crowd, 1);
    assert_memory_equal(result_of(crowd, id)->edit_state, &((tally){2 * STEP, 2, 2}),
                        sizeof(tally));
    mw_crowd_destroy(crowd);
}

static void note_blank_start(const mw_edit *edit) {
    bool *is_blank = *(bool *const *)edit->input;
    *is_blank = !edit->state && edit->state_bytes == 0 && edit->elapsed_seconds == 0;
}

static void an_instance_inherits_nothing_from_the_one_whose_place_it_takes(void **state) {
    (void)state;
    mw_crowd *crowd =
        make_crowd((mw_crowd_options){.capacity = 1, .max_edit_state_bytes = sizeof(tally)});
    mw_instance id = add_counting(crowd, (mw_instance_options){0});
    run_frames(crowd, 3);
    assert_ok(mw_crowd_remove(crowd, id, &error));
    id = add_at_interval(crowd, 1);
    bool is_blank = false;
    bool *input = &is_blank;
    assert_ok(mw_crowd_set_edit(crowd, id, MW_EDIT_LOCAL, note_blank_start, &input, sizeof input,
                                &error));
    run_frames(crowd, 1);
    assert_true(is_blank);
    mw_crowd_destroy(crowd);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_local_and_a_model_edit_are_both_applied_and_stopped_apart),
        cmocka_unit_test(state_passes_through_every_published_result_and_no_other),
        cmocka_unit_test(work_in_flight_does_not_undo_a_new_state),
        cmocka_unit_test(a_result_that_fails_leaves_the_state_as_it_was),
        cmocka_unit_test(an_instance_inherits_nothing_from_the_one_whose_place_it_takes),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
