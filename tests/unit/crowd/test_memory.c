/* Who owns memory, and for how long. */
#include "runtime/crowd/arena.h"
#include "tests/support/counting_allocator.h"
#include "tests/unit/crowd/fixture.h"

static void nothing_allocates_after_set_up(void **state) {
    (void)state;
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    mw_pool_options options = {.struct_size = sizeof options, .allocator = &counter.allocator};
    mw_pool *pool;
    assert_ok(mw_pool_create(&options, &pool, &error));
    size_t pool_bytes = counter.live_bytes;
    mw_crowd *crowd = make_crowd((mw_crowd_options){.pool = pool, .allocator = &counter.allocator});
    size_t requests = counter.requests;
    mw_instance instances[16];
    for (uint32_t frame = 0; frame < 200; frame++) {
        if (frame >= 16)
            assert_ok(mw_crowd_remove(crowd, instances[frame % 16], &error));
        mw_instance_options kind = {.flags = frame % 16, .detail = {0, frame % 7, 0, frame % 3}};
        instances[frame % 16] = add_playing(crowd, kind, 0, 0);
        run_frames(crowd, 1);
    }
    assert_int_equal(counter.requests, requests);
    assert_int_equal(statistics_of(crowd).allocated_bytes, counter.live_bytes - pool_bytes);
    mw_crowd_destroy(crowd);
    mw_pool_destroy(pool);
    assert_all_released(&counter);
}

/* The crowd's own block is the first request, and the rest are buffers. */
static void each_allocation_may_fail_in_turn(void **state) {
    (void)state;
    for (size_t fail_at = 1; fail_at <= 30; fail_at++) {
        counting_allocator counter;
        counting_allocator_init(&counter, fail_at);
        mw_crowd_options options = complete_options(
            (mw_crowd_options){.allocator = &counter.allocator, .buffers = &counter.allocator});
        mw_crowd *crowd;
        mw_status status = mw_crowd_create(&options, &crowd, NULL);
        assert_int_equal(status, fail_at == 1 ? MW_ERROR_MEMORY : MW_OK);
        assert_int_equal(crowd == NULL, fail_at == 1);
        mw_instance instances[4];
        for (uint32_t i = 0; crowd && i < 4; i++)
            instances[i] = add_playing(crowd, (mw_instance_options){.flags = 2 * i}, 0, 0);
        for (uint32_t frame = 0; crowd && frame < 12; frame++) {
            bool had_refused = counting_allocator_refused(&counter);
            status = mw_crowd_update(crowd, STEP, NULL);
            assert_int_equal(
                status, counting_allocator_refused(&counter) != had_refused ? MW_ERROR_LIMIT : 0);
        }
        for (uint32_t i = 0; crowd && i < 4; i++)
            assert_shows(result_of(crowd, instances[i]), 0, 12 * STEP);
        assert_true(counting_allocator_refused(&counter));
        mw_crowd_destroy(crowd);
        assert_all_released(&counter);
    }
}

static void a_replaced_result_is_untouched_for_the_frames_in_flight(void **state) {
    (void)state;
    mw_pool *pool = make_pool(2);
    mw_crowd *crowd =
        make_crowd((mw_crowd_options){.capacity = 1, .pool = pool, .frames_in_flight = 3});
    mw_instance_options options = {.flags = MW_INSTANCE_SHOW_AT_ONCE};
    mw_instance instance = add_playing(crowd, options, 0, 0);
    const mw_result *results[60];
    uint64_t hashes[60];
    for (int frame = 0; frame < 60; frame++) {
        if (frame % 7 == 6) {
            assert_ok(mw_crowd_remove(crowd, instance, &error));
            instance = add_playing(crowd, options, 1, 0);
        }
        run_frames(crowd, 1);
        assert_ok(mw_crowd_finish(crowd, &error));
        results[frame] = result_of(crowd, instance);
        hashes[frame] = hash_result(0, results[frame]);
        for (int old = frame < 3 ? 0 : frame - 3; old < frame; old++)
            assert_int_equal(hash_result(0, results[old]), hashes[old]);
    }
    mw_crowd_destroy(crowd);
    mw_pool_destroy(pool);
}

static void the_callers_buffers_are_filled_and_released_on_time(void **state) {
    (void)state;
    counting_allocator buffers;
    counting_allocator_init(&buffers, 0);
    mw_crowd *crowd =
        make_crowd((mw_crowd_options){.buffers = &buffers.allocator, .frames_in_flight = 2});
    mw_instance instance = add_at_interval(crowd, 1);
    run_frames(crowd, 10);
    const mw_result *result = result_of(crowd, instance);
    assert_shows(result, 0, 10 * STEP);
    assert_ptr_equal(((const counting_header *)result->vertices)[-1].owner, &buffers);
    assert_int_equal(buffers.live_bytes, 4 * result->size_bytes);
    assert_ok(mw_crowd_remove(crowd, instance, &error));
    for (size_t left = 3; left-- > 0;) {
        run_frames(crowd, 1);
        assert_int_equal(buffers.live_blocks, left);
    }
    mw_crowd_destroy(crowd);
    assert_all_released(&buffers);
}

static void the_default_arena_outlasts_constant_abandoning(void **state) {
    (void)state;
    mw_crowd *crowd = make_crowd((mw_crowd_options){.capacity = 4, .frames_in_flight = 1});
    mw_instance instances[4];
    for (int i = 0; i < 4; i++)
        instances[i] = add_at_interval(crowd, MW_CROWD_MAX_INTERVAL);
    for (uint32_t frame = 1; frame < 100; frame++) {
        for (int i = 0; i < 4; i++)
            assert_ok(mw_crowd_refresh(crowd, instances[i], &error));
        run_frames(crowd, 1);
        assert_shows(result_of(crowd, instances[3]), 0, frame * STEP);
    }
    mw_crowd_destroy(crowd);
}

static void a_full_arena_is_reported_and_nothing_wrong_is_drawn(void **state) {
    (void)state;
    mw_crowd *crowd = make_crowd((mw_crowd_options){.arena_bytes = 40000});
    mw_instance instances[20];
    for (int i = 0; i < 20; i++)
        instances[i] = add_at_interval(crowd, 1);
    for (int frame = 0; frame < 50; frame++) {
        mw_error error;
        assert_int_equal(mw_crowd_update(crowd, STEP, &error), MW_ERROR_LIMIT);
        assert_contains(error.message, "arena_bytes");
        for (int i = 0; i < 20; i++) {
            const mw_result *result = mw_crowd_get_result(crowd, instances[i]);
            if (result)
                assert_shows(result, 0, result->time_seconds);
        }
    }
    for (int i = 0; i < 18; i++)
        assert_ok(mw_crowd_set_visible(crowd, instances[i], false, &error));
    run_frames(crowd, 2);
    assert_shows(result_of(crowd, instances[19]), 0, 52 * STEP);
    mw_crowd_destroy(crowd);
}

static void an_asset_is_in_use_until_its_last_task_and_result_are_gone(void **state) {
    (void)state;
    lazy_scheduler lazy;
    lazy_scheduler_init(&lazy);
    mw_crowd *crowd =
        make_crowd((mw_crowd_options){.scheduler = &lazy.scheduler, .frames_in_flight = 2});
    mw_asset *asset = rig_open(hero, MW_ISA_AUTO);
    assert_false(mw_crowd_uses_asset(crowd, asset));
    for (uint32_t interval = 1; interval <= 10; interval += 9) {
        mw_instance_options options = {.asset = asset, .detail.interval = interval};
        mw_instance instance = add_playing(crowd, options, 0, 0);
        assert_true(mw_crowd_uses_asset(crowd, asset));
        run_frames(crowd, 2);
        assert_ok(mw_crowd_remove(crowd, instance, &error));
        /* The result retires after 3 updates, and the task is due after `interval`. */
        run_frames(crowd, interval == 1 ? 2 : 9);
        assert_true(mw_crowd_uses_asset(crowd, asset));
        run_frames(crowd, 1);
        assert_false(mw_crowd_uses_asset(crowd, asset));
        assert_int_equal(lazy.waiting_count, 0);
    }
    mw_asset_close(asset);
    run_frames(crowd, 40);
    mw_crowd_destroy(crowd);
}

static void arena_pieces_never_overlap_and_merge_back_into_one(void **state) {
    (void)state;
    static _Alignas(MW_ALIGNMENT) char memory[1 << 18];
    mw_arena heap = {.start = memory, .size_bytes = sizeof memory};
    char *pieces[64] = {0};
    size_t sizes[64] = {0};
    uint64_t seed = 5;
    for (int step = 0; step < 20064; step++) {
        int i = step < 20000 ? (int)(test_random(&seed) * 64) : step - 20000;
        if (pieces[i]) {
            assert_true(pieces[i][0] == i && memcmp(pieces[i], pieces[i] + 1, sizes[i] - 1) == 0);
            mw_arena_give_back(&heap, pieces[i]);
            pieces[i] = NULL;
        } else if (step < 20000) {
            sizes[i] = MW_ALIGNMENT * (size_t)exp2(test_random(&seed) * 9);
            pieces[i] = mw_arena_take(&heap, sizes[i]);
            if (pieces[i])
                memset(pieces[i], i, sizes[i]);
        }
        int count = 0;
        for (void *piece = NULL; (piece = mw_arena_next(&heap, piece));)
            count++;
        for (int k = 0; k < 64; k++)
            count -= pieces[k] != NULL;
        assert_int_equal(count, 0);
    }
    assert_non_null(mw_arena_take(&heap, sizeof memory - MW_ARENA_OVERHEAD));
    assert_null(mw_arena_take(&heap, MW_ALIGNMENT));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_allocates_after_set_up),
        cmocka_unit_test(each_allocation_may_fail_in_turn),
        cmocka_unit_test(a_replaced_result_is_untouched_for_the_frames_in_flight),
        cmocka_unit_test(the_callers_buffers_are_filled_and_released_on_time),
        cmocka_unit_test(the_default_arena_outlasts_constant_abandoning),
        cmocka_unit_test(a_full_arena_is_reported_and_nothing_wrong_is_drawn),
        cmocka_unit_test(an_asset_is_in_use_until_its_last_task_and_result_are_gone),
        cmocka_unit_test(arena_pieces_never_overlap_and_merge_back_into_one),
    };
    return cmocka_run_group_tests(tests, make_hero, free_hero);
}
