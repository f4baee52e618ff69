/* What is published on which frame: buffering, intervals, visibility and lifetimes. */
#include "tests/support/counting_allocator.h"
#include "tests/unit/crowd/fixture.h"

static void a_result_appears_after_one_frame_and_shows_that_frame(void **state) {
    (void)state;
    mw_pool *pool = make_pool(2);
    mw_crowd *crowd = make_crowd((mw_crowd_options){.pool = pool});
    mw_instance instance = add_playing(crowd, (mw_instance_options){0}, 1, 0.25);
    assert_null(mw_crowd_get_result(crowd, instance));
    run_frames(crowd, 1);
    assert_ok(mw_crowd_finish(crowd, &error));
    assert_null(mw_crowd_get_result(crowd, instance));
    for (uint32_t frame = 2; frame < 60; frame++) {
        run_frames(crowd, 1);
        const mw_result *result = result_of(crowd, instance);
        assert_shows(result, 1, 0.25 + frame * STEP);
        assert_near(result->time_seconds, frame * STEP, 0);
        assert_int_equal(result->clip, 1);
        assert_near(result->clip_time_seconds, fmod(0.25 + frame * STEP, 19.0 / 30), 1e-9);
    }
    mw_crowd_destroy(crowd);
    mw_pool_destroy(pool);
}

static void every_interval_publishes_the_exact_time_once_an_interval(void **state) {
    (void)state;
    mw_pool *pool = make_pool(2);
    mw_crowd *crowd = make_crowd((mw_crowd_options){.pool = pool});
    mw_instance instances[MW_CROWD_MAX_INTERVAL];
    uint64_t counters[MW_CROWD_MAX_INTERVAL] = {0};
    uint32_t last_frames[MW_CROWD_MAX_INTERVAL] = {0};
    for (uint32_t i = 0; i < MW_CROWD_MAX_INTERVAL; i++)
        instances[i] = add_at_interval(crowd, i + 1);
    run_frames(crowd, 1);
    for (uint32_t frame = 2; frame < 200; frame++) {
        run_frames(crowd, 1);
        for (uint32_t i = 0; i < MW_CROWD_MAX_INTERVAL; i++) {
            const mw_result *result = result_of(crowd, instances[i]);
            bool has_changed = result->change_counter != counters[i];
            if (last_frames[i] > 2)
                assert_int_equal(has_changed, frame - last_frames[i] == i + 1);
            counters[i] = result->change_counter;
            last_frames[i] = has_changed ? frame : last_frames[i];
            assert_true(frame - last_frames[i] <= i);
            assert_shows(result, 0, last_frames[i] * STEP);
        }
    }
    mw_crowd_destroy(crowd);
    mw_pool_destroy(pool);
}

static void slow_work_is_not_waited_for_until_it_is_due(void **state) {
    (void)state;
    lazy_scheduler lazy;
    lazy_scheduler_init(&lazy);
    mw_crowd *crowd = make_crowd((mw_crowd_options){.scheduler = &lazy.scheduler});
    add_at_interval(crowd, 6);
    run_frames(crowd, 2);
    assert_int_equal(lazy.tasks_run, 1);
    run_frames(crowd, 5);
    assert_int_equal(lazy.tasks_run, 1);
    run_frames(crowd, 1);
    assert_int_equal(lazy.tasks_run, 2);
    mw_crowd_destroy(crowd);
    assert_int_equal(lazy.waiting_count, 0);
}

static void one_long_frame_does_not_throw_poses_ahead(void **state) {
    (void)state;
    mw_crowd *crowd = make_crowd((mw_crowd_options){0});
    mw_instance instance = add_at_interval(crowd, 1);
    run_frames(crowd, 5);
    assert_ok(mw_crowd_update(crowd, 0.5, &error));
    run_frames(crowd, 1);
    assert_shows(result_of(crowd, instance), 0, 0.5 + 6 * STEP);
    mw_crowd_destroy(crowd);
}

static void a_single_buffer_has_no_latency_and_half_the_memory(void **state) {
    (void)state;
    mw_pool *pool = make_pool(2);
    mw_crowd *single = make_crowd((mw_crowd_options){.pool = pool});
    mw_crowd *twin = make_crowd((mw_crowd_options){.pool = pool});
    mw_instance instance =
        add_playing(single, (mw_instance_options){.flags = MW_INSTANCE_SINGLE_BUFFERED}, 0, 0);
    add_at_interval(twin, 1);
    for (uint32_t frame = 1; frame < 10; frame++) {
        mw_play_options play = {.struct_size = sizeof play, .clip = frame % 3};
        assert_ok(mw_animator_play(mw_crowd_get_animator(single, instance), &play, &error));
        assert_ok(mw_crowd_update(single, frame * STEP, &error));
        assert_shows(result_of(single, instance), frame % 3, frame * STEP);
    }
    assert_int_equal(2 * statistics_of(single).peak_arena_bytes,
                     run_frames(twin, 10).peak_arena_bytes);
    mw_crowd_destroy(single);
    mw_crowd_destroy(twin);
    mw_pool_destroy(pool);
}

static void a_single_buffer_keeps_its_interval(void **state) {
    (void)state;
    mw_crowd *crowd = make_crowd((mw_crowd_options){0});
    mw_instance_options options = {
        .flags = MW_INSTANCE_SINGLE_BUFFERED, .detail.interval = 4, .lifetime_frames = 4};
    mw_instance instance = add_playing(crowd, options, 0, 0);
    for (uint32_t frame = 0; frame < 20; frame++) {
        assert_int_equal(run_frames(crowd, 1).updated_count, frame % 4 == 0);
        assert_shows(result_of(crowd, instance), 0, (frame - frame % 4 + 1) * STEP);
    }
    mw_crowd_destroy(crowd);
}

static void a_hidden_instance_costs_nothing_and_returns_on_time(void **state) {
    (void)state;
    lazy_scheduler lazy;
    lazy_scheduler_init(&lazy);
    mw_crowd *crowd = make_crowd((mw_crowd_options){.scheduler = &lazy.scheduler});
    mw_instance instance = add_at_interval(crowd, 6);
    run_frames(crowd, 10);
    assert_ok(mw_crowd_set_visible(crowd, instance, false, &error));
    assert_non_null(mw_crowd_get_result(crowd, instance));
    run_frames(crowd, 1);
    assert_null(mw_crowd_get_result(crowd, instance));
    run_frames(crowd, 6);
    uint32_t tasks_before = lazy.tasks_run;
    mw_crowd_statistics statistics = run_frames(crowd, 20);
    assert_int_equal(lazy.tasks_run + lazy.waiting_count, tasks_before);
    assert_int_equal(statistics.hidden_count, 1);
    assert_int_equal(statistics.held_bytes, 0);
    assert_ok(mw_crowd_set_visible(crowd, instance, true, &error));
    run_frames(crowd, 1);
    assert_null(mw_crowd_get_result(crowd, instance));
    run_frames(crowd, 1);
    assert_shows(result_of(crowd, instance), 0, 39 * STEP);
    mw_crowd_destroy(crowd);
}

static void a_character_coming_into_view_can_be_had_at_once(void **state) {
    (void)state;
    mw_pool *pool = make_pool(2);
    mw_crowd *crowd = make_crowd((mw_crowd_options){.pool = pool});
    mw_instance_options options = {.flags = MW_INSTANCE_SHOW_AT_ONCE, .detail.interval = 8};
    mw_instance instances[] = {add_at_interval(crowd, 8), add_playing(crowd, options, 0, 0)};
    for (uint32_t frame = 1; frame < 40; frame++) {
        bool is_visible = frame % 3 == 0;
        for (int i = 0; i < 2; i++)
            assert_ok(mw_crowd_set_visible(crowd, instances[i], is_visible, &error));
        if (is_visible)
            assert_ok(mw_crowd_refresh(crowd, instances[0], &error));
        run_frames(crowd, 1);
        for (int i = 0; is_visible && i < 2; i++)
            assert_shows(result_of(crowd, instances[i]), 0, frame * STEP);
    }
    mw_crowd_destroy(crowd);
    mw_pool_destroy(pool);
}

static void a_refresh_discards_the_pose_in_flight(void **state) {
    (void)state;
    mw_crowd *crowd = make_crowd((mw_crowd_options){0});
    mw_instance instance = add_at_interval(crowd, 8);
    run_frames(crowd, 4);
    mw_play_options play = {.struct_size = sizeof play, .clip = 2};
    assert_ok(mw_animator_play(mw_crowd_get_animator(crowd, instance), &play, &error));
    assert_ok(mw_crowd_refresh(crowd, instance, &error));
    for (uint32_t frame = 0; frame < 20; frame++) {
        run_frames(crowd, 1);
        const mw_result *result = result_of(crowd, instance);
        assert_shows(result, 2, result->time_seconds - 4 * STEP);
    }
    mw_crowd_destroy(crowd);
}

static void a_shorter_interval_does_not_wait_for_the_longer(void **state) {
    (void)state;
    mw_crowd *crowd = make_crowd((mw_crowd_options){0});
    mw_instance instance = add_at_interval(crowd, 30);
    run_frames(crowd, 3);
    assert_ok(mw_crowd_set_detail(crowd, instance, &(mw_detail){.interval = 1}, &error));
    run_frames(crowd, 1);
    assert_shows(result_of(crowd, instance), 0, 2 * STEP);
    for (uint32_t frame = 5; frame < 40; frame++) {
        run_frames(crowd, 1);
        assert_shows(result_of(crowd, instance), 0, frame * STEP);
    }
    mw_crowd_destroy(crowd);
}

static void *allocate_unless_refusing(void *context, size_t size_bytes, size_t alignment) {
    counting_allocator *counter = context;
    return counter->fail_at ? NULL : counting_allocate(context, size_bytes, alignment);
}

static void a_result_that_cannot_be_replaced_expires_and_later_recovers(void **state) {
    (void)state;
    counting_allocator buffers;
    counting_allocator_init(&buffers, 0);
    buffers.allocator.allocate = allocate_unless_refusing;
    mw_crowd *crowd = make_crowd((mw_crowd_options){.buffers = &buffers.allocator});
    mw_instance instance = add_playing(crowd, (mw_instance_options){.lifetime_frames = 3}, 0, 0);
    run_frames(crowd, 4);
    buffers.fail_at = 1;
    for (uint32_t age = 0; age < 6; age++) {
        mw_error error;
        assert_int_equal(mw_crowd_update(crowd, STEP, &error), MW_ERROR_LIMIT);
        assert_contains(error.message, "`buffers`");
        assert_int_equal(statistics_of(crowd).starved_count, 1);
        assert_int_equal(mw_crowd_get_result(crowd, instance) != NULL, age < 3);
    }
    buffers.fail_at = 0;
    run_frames(crowd, 2);
    assert_shows(result_of(crowd, instance), 0, 12 * STEP);
    mw_crowd_destroy(crowd);
    assert_all_released(&buffers);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_result_appears_after_one_frame_and_shows_that_frame),
        cmocka_unit_test(every_interval_publishes_the_exact_time_once_an_interval),
        cmocka_unit_test(slow_work_is_not_waited_for_until_it_is_due),
        cmocka_unit_test(one_long_frame_does_not_throw_poses_ahead),
        cmocka_unit_test(a_single_buffer_has_no_latency_and_half_the_memory),
        cmocka_unit_test(a_single_buffer_keeps_its_interval),
        cmocka_unit_test(a_hidden_instance_costs_nothing_and_returns_on_time),
        cmocka_unit_test(a_character_coming_into_view_can_be_had_at_once),
        cmocka_unit_test(a_refresh_discards_the_pose_in_flight),
        cmocka_unit_test(a_shorter_interval_does_not_wait_for_the_longer),
        cmocka_unit_test(a_result_that_cannot_be_replaced_expires_and_later_recovers),
    };
    return cmocka_run_group_tests(tests, make_hero, free_hero);
}
