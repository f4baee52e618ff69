/* Even frames, priorities and the vertex budget. */
#include "tests/unit/crowd/fixture.h"

static uint64_t hero_vertices(void) {
    return mw_asset_get_lod(hero->asset, 0)->vertex_count;
}

/* Gives the mean number of vertices a frame. */
static double assert_frames_are_even(mw_crowd *crowd, uint32_t frame_count) {
    uint64_t total = 0;
    uint64_t most = 0;
    for (uint32_t frame = 0; frame < frame_count; frame++) {
        uint64_t launched = run_frames(crowd, 1).vertices_launched;
        total += launched;
        most = launched > most ? launched : most;
    }
    double mean = (double)total / frame_count;
    require((double)most <= 1.1 * mean, "one frame launched %.0f, and the mean is %.0f",
            (double)most, mean);
    return mean;
}

static void no_frame_launches_a_tenth_more_than_the_mean(void **state) {
    (void)state;
    mw_crowd *crowd = make_crowd((mw_crowd_options){.capacity = 1000});
    for (int i = 0; i < 1000; i++)
        add_at_interval(crowd, 6);
    run_frames(crowd, 2);
    assert_near(assert_frames_are_even(crowd, 60), 1000.0 * (double)hero_vertices() / 6, 1e-6);
    mw_crowd_destroy(crowd);
}

static void mixed_intervals_and_sizes_are_even_too(void **state) {
    (void)state;
    static const uint32_t intervals[] = {1, 2, 3, 4, 6, 12};
    mw_crowd *crowd = make_crowd((mw_crowd_options){.capacity = 600});
    for (uint32_t i = 0; i < 600; i++) {
        mw_instance instance = add_at_interval(crowd, intervals[i % 6]);
        for (uint32_t mesh = 0; i / 6 % 2 && mesh < 2; mesh++)
            assert_ok(mw_crowd_set_mesh_visible(crowd, instance, mesh, false, &error));
    }
    run_frames(crowd, 2);
    assert_frames_are_even(crowd, 48);
    mw_crowd_destroy(crowd);
}

static void frames_even_out_again_after_whole_phases_leave(void **state) {
    (void)state;
    mw_crowd *crowd = make_crowd((mw_crowd_options){.capacity = 600});
    mw_instance instances[600];
    for (int i = 0; i < 600; i++)
        instances[i] = add_at_interval(crowd, 6);
    double now = run_frames(crowd, 20).time_seconds;
    uint32_t left = 600;
    for (int i = 0; i < 600; i++) {
        double age = (now - result_of(crowd, instances[i])->time_seconds) / STEP;
        if (age == 0)
            assert_ok(mw_crowd_remove(crowd, instances[i], &error));
        else if (age < 3)
            assert_ok(mw_crowd_set_visible(crowd, instances[i], false, &error));
        left -= age < 3;
    }
    assert_int_equal(left, 300);
    run_frames(crowd, 12);
    assert_near(assert_frames_are_even(crowd, 60), 50.0 * (double)hero_vertices(), 1e-6);
    mw_crowd_destroy(crowd);
}

static void every_frame_work_is_submitted_first_and_at_high_priority(void **state) {
    (void)state;
    lazy_scheduler lazy;
    lazy_scheduler_init(&lazy);
    mw_crowd *crowd = make_crowd((mw_crowd_options){.scheduler = &lazy.scheduler});
    add_at_interval(crowd, 4);
    add_at_interval(crowd, 1);
    run_frames(crowd, 2);
    assert_int_equal(lazy.waiting_count, 2);
    assert_int_equal(lazy.waiting[0].priority, MW_PRIORITY_HIGH);
    assert_int_equal(lazy.waiting[1].priority, MW_PRIORITY_LOW);
    run_frames(crowd, 1);
    assert_int_equal(lazy.waiting[0].priority, MW_PRIORITY_LOW);
    assert_int_equal(lazy.waiting[1].priority, MW_PRIORITY_HIGH);
    mw_crowd_destroy(crowd);
}

static void slow_instances_are_on_time_under_a_flood_of_fast_ones(void **state) {
    (void)state;
    mw_pool *pool = make_pool(1);
    mw_crowd *crowd = make_crowd((mw_crowd_options){.capacity = 500, .pool = pool});
    mw_instance slow = add_at_interval(crowd, 5);
    for (int i = 1; i < 500; i++)
        add_at_interval(crowd, 1);
    run_frames(crowd, 1);
    for (uint32_t frame = 2; frame < 30; frame++) {
        run_frames(crowd, 1);
        assert_shows(result_of(crowd, slow), 0, (frame - (frame - 2) % 5) * STEP);
    }
    mw_crowd_destroy(crowd);
    mw_pool_destroy(pool);
}

/* Three tiers of 24, whose results may last 8 frames. Expects each tier's interval. */
static void check_budget(double results_a_frame, const uint32_t intervals[3]) {
    mw_crowd *crowd = make_crowd((mw_crowd_options){.capacity = 72});
    mw_instance instances[72];
    for (uint32_t i = 0; i < 72; i++) {
        mw_instance_options options = {.detail.importance = i % 3 * 100, .lifetime_frames = 8};
        instances[i] = add_playing(crowd, options, 0, 0);
    }
    uint64_t budget = (uint64_t)(results_a_frame * (double)hero_vertices());
    assert_ok(mw_crowd_set_budget(crowd, budget, &error));
    run_frames(crowd, 10);
    uint32_t counts[72] = {0};
    for (int frame = 0; frame < 48; frame++) {
        mw_crowd_statistics statistics = run_frames(crowd, 1);
        assert_true(statistics.vertices_launched <= budget || intervals[2] == 8);
        assert_int_equal(statistics.slowed_count,
                         24 * ((intervals[0] > 1) + (intervals[1] > 1) + (intervals[2] > 1)));
        for (int i = 0; i < 72; i++)
            counts[i] += result_of(crowd, instances[i])->time_seconds == statistics.time_seconds;
    }
    for (int i = 0; i < 72; i++)
        assert_int_equal(counts[i], 48 / intervals[i % 3]);
    assert_ok(mw_crowd_set_budget(crowd, 0, &error));
    assert_int_equal(run_frames(crowd, 9).updated_count, 72);
    mw_crowd_destroy(crowd);
}

static void the_budget_slows_the_least_important_first_and_no_more_than_it_must(void **state) {
    (void)state;
    check_budget(72, (uint32_t[]){1, 1, 1});
    check_budget(24 + 24 + 8, (uint32_t[]){3, 1, 1});
    check_budget(24 + 12 + 3, (uint32_t[]){8, 2, 1});
    check_budget(6 + 3 + 3, (uint32_t[]){8, 8, 4});
}

static void a_budget_too_small_never_lets_a_result_expire(void **state) {
    (void)state;
    check_budget(1, (uint32_t[]){8, 8, 8});
}

static void statistics_account_for_every_instance(void **state) {
    (void)state;
    mw_crowd *crowd = make_crowd((mw_crowd_options){0});
    for (int i = 0; i < 8; i++)
        add_at_interval(crowd, 4);
    for (int i = 0; i < 3; i++)
        add_playing(crowd, (mw_instance_options){.detail.is_shared = 1}, 1, 0);
    assert_ok(mw_crowd_set_visible(crowd, add_at_interval(crowd, 1), false, &error));
    mw_crowd_statistics statistics = run_frames(crowd, 1);
    assert_int_equal(statistics.instance_count, 12);
    assert_int_equal(statistics.hidden_count, 1);
    assert_int_equal(statistics.updated_count, 9);
    assert_int_equal(statistics.shared_count, 2);
    assert_int_equal(statistics.vertices_launched, 9 * hero_vertices());
    assert_in_range(statistics.held_bytes, 9 * 24 * hero_vertices(),
                    9 * (24 * hero_vertices() + 4096));
    assert_in_range(statistics.peak_arena_bytes, statistics.held_bytes, statistics.allocated_bytes);
    statistics = run_frames(crowd, 9);
    assert_int_equal(statistics.skipped_count, 6);
    assert_int_equal(statistics.updated_count + statistics.shared_count, 5);
    assert_int_equal(statistics.frame_count, 10);
    assert_near(statistics.time_seconds, 10 * STEP, 0);
    mw_crowd_destroy(crowd);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_frame_launches_a_tenth_more_than_the_mean),
        cmocka_unit_test(mixed_intervals_and_sizes_are_even_too),
        cmocka_unit_test(frames_even_out_again_after_whole_phases_leave),
        cmocka_unit_test(every_frame_work_is_submitted_first_and_at_high_priority),
        cmocka_unit_test(slow_instances_are_on_time_under_a_flood_of_fast_ones),
        cmocka_unit_test(the_budget_slows_the_least_important_first_and_no_more_than_it_must),
        cmocka_unit_test(a_budget_too_small_never_lets_a_result_expire),
        cmocka_unit_test(statistics_account_for_every_instance),
    };
    return cmocka_run_group_tests(tests, make_hero, free_hero);
}
