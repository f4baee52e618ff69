/* Who is served when there is not memory for all. */
#include "tests/support/counting_allocator.h"
#include "tests/unit/crowd/fixture.h"

#define COUNT 200u
#define FRAMES 300u

typedef struct scenario {
    double share;        /* of the arena that would be enough */
    uint32_t star_count; /* the last ones added have importance 255, and the others 0 */
    uint32_t flags;
    uint32_t interval; /* of the others */
    uint32_t frames_in_flight;
    const mw_asset *latecomer; /* the asset of the last, which then comes late and is no star */
    mw_pool *pool;
} scenario;

typedef struct outcome {
    uint32_t poses[COUNT];
    uint32_t blanks[COUNT]; /* frames with nothing to draw */
    uint32_t short_frames;
    uint64_t hash;
} outcome;

static mw_instance add_one(mw_crowd *crowd, const scenario *plan, uint32_t index) {
    bool is_star = index >= COUNT - plan->star_count;
    mw_instance_options options = {
        .flags = plan->flags,
        .asset = index == COUNT - 1 ? plan->latecomer : NULL,
        .detail = {.interval = is_star ? 1 : plan->interval, .importance = is_star ? 255 : 0}};
    return add_playing(crowd, options, 0, 0);
}

static outcome play(const scenario *plan, uint64_t *arena_bytes, uint32_t frame_count) {
    mw_crowd *crowd = make_crowd((mw_crowd_options){.capacity = COUNT,
                                                    .arena_bytes = *arena_bytes,
                                                    .pool = plan->pool,
                                                    .frames_in_flight = plan->frames_in_flight});
    mw_instance instances[COUNT] = {0};
    for (uint32_t i = 0; i < COUNT - (plan->latecomer != NULL); i++)
        instances[i] = add_one(crowd, plan, i);
    outcome seen = {0};
    uint64_t counters[COUNT] = {0};
    for (uint32_t frame = 0; frame <= frame_count; frame++) {
        if (plan->latecomer && frame == 40)
            instances[COUNT - 1] = add_one(crowd, plan, COUNT - 1);
        mw_status status = mw_crowd_update(crowd, STEP, NULL);
        mw_crowd_statistics counts = statistics_of(crowd);
        assert_int_equal(status, counts.starved_count ? MW_ERROR_LIMIT : MW_OK);
        assert_int_equal(counts.instance_count,
                         counts.updated_count + counts.skipped_count + counts.starved_count);
        seen.short_frames += status != MW_OK;
        for (uint32_t i = 0; frame > 0 && i < COUNT; i++) {
            const mw_result *result = mw_crowd_get_result(crowd, instances[i]);
            seen.blanks[i] += !result;
            if (!result || result->change_counter == counters[i])
                continue;
            seen.poses[i]++;
            counters[i] = result->change_counter;
            seen.hash = hash_result(seen.hash + i, result);
        }
    }
    *arena_bytes = statistics_of(crowd).peak_arena_bytes;
    mw_crowd_destroy(crowd);
    return seen;
}

static outcome play_short(scenario plan) {
    uint64_t arena_bytes = 64 << 20;
    assert_int_equal(play(&plan, &arena_bytes, 48).short_frames, 0);
    arena_bytes = (uint64_t)(plan.share * (double)arena_bytes);
    outcome seen = play(&plan, &arena_bytes, FRAMES);
    assert_true(seen.short_frames > 0);
    return seen;
}

static void one_percent_short_costs_the_important_nothing_and_the_rest_alike(void **state) {
    (void)state;
    outcome seen = play_short((scenario){.share = 0.99, .star_count = 1});
    assert_int_equal(seen.poses[COUNT - 1], FRAMES);
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_in_range(seen.poses[i], FRAMES * 97 / 100, FRAMES);
        assert_int_equal(seen.blanks[i], 0);
    }
}

static void while_every_picture_fits_none_is_lost(void **state) {
    (void)state;
    for (uint32_t i = 0; i < 16; i++) {
        outcome seen = play_short((scenario){.share = i & 1 ? 0.9 : 0.6,
                                             .star_count = 10,
                                             .interval = i & 2 ? 6 : 1,
                                             .frames_in_flight = i / 4});
        for (uint32_t k = 0; k < COUNT; k++) {
            assert_in_range(seen.poses[k], k < COUNT - 10 ? FRAMES / 20 : FRAMES * 9 / 10, FRAMES);
            assert_int_equal(seen.blanks[k], 0);
        }
    }
}

static void the_important_cannot_starve_the_rest(void **state) {
    (void)state;
    outcome seen = play_short((scenario){.share = 0.75, .star_count = COUNT - 20});
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_in_range(seen.poses[i], i < 20 ? FRAMES / 20 : FRAMES / 2, FRAMES);
        assert_int_equal(seen.blanks[i], 0);
    }
}

static void with_room_for_half_the_pictures_the_rest_take_turns(void **state) {
    (void)state;
    for (uint32_t i = 0; i < 4; i++) {
        outcome seen = play_short((scenario){.share = 0.25,
                                             .star_count = 4,
                                             .flags = i & 1 ? MW_INSTANCE_SINGLE_BUFFERED : 0,
                                             .frames_in_flight = i & 2 ? 1 : 0});
        for (uint32_t k = 0; k < COUNT; k++)
            assert_in_range(seen.poses[k], k < COUNT - 4 ? 4 : FRAMES * 3 / 4, FRAMES);
    }
}

static void small_characters_cannot_starve_a_large_one(void **state) {
    (void)state;
    rig *large = rig_create(&(rig_options){.seed = 3, .point_count = 4000, .frame_count = 4});
    for (uint32_t interval = 1; interval <= 7; interval += 3) {
        outcome seen =
            play_short((scenario){.share = 0.8, .interval = interval, .latecomer = large->asset});
        for (uint32_t i = 0; i < COUNT; i++)
            assert_in_range(seen.poses[i], 6, FRAMES);
    }
    rig_destroy(large);
}

static void a_shortage_is_the_same_for_any_number_of_workers(void **state) {
    (void)state;
    scenario plan = {.share = 0.4, .star_count = 9, .interval = 3, .frames_in_flight = 1};
    uint64_t alone = play_short(plan).hash;
    for (uint32_t workers = 1; workers <= 4; workers += 3) {
        plan.pool = make_pool(workers);
        assert_int_equal(play_short(plan).hash, alone);
        mw_pool_destroy(plan.pool);
    }
}

static void *allocate_up_to_fifteen(void *context, size_t size_bytes, size_t alignment) {
    const counting_allocator *counter = context;
    return counter->live_blocks < 15 ? counting_allocate(context, size_bytes, alignment) : NULL;
}

static void the_engines_buffers_go_by_importance_as_instances_come_and_go(void **state) {
    (void)state;
    counting_allocator buffers;
    counting_allocator_init(&buffers, 0);
    buffers.allocator.allocate = allocate_up_to_fifteen;
    mw_crowd *crowd = make_crowd((mw_crowd_options){.capacity = 11, .buffers = &buffers.allocator});
    mw_instance others[10];
    for (int i = 0; i < 10; i++)
        others[i] = add_at_interval(crowd, 1);
    mw_instance star = add_playing(crowd, (mw_instance_options){.detail.importance = 1}, 0, 0);
    for (uint32_t frame = 1; frame < 100; frame++) {
        assert_ok(mw_crowd_remove(crowd, others[frame % 10], &error));
        others[frame % 10] = add_at_interval(crowd, 1);
        assert_ok(mw_crowd_set_visible(crowd, others[frame * 3 % 10], frame % 4, &error));
        mw_crowd_update(crowd, STEP, NULL);
        if (frame > 1)
            assert_shows(result_of(crowd, star), 0, frame * STEP);
    }
    mw_crowd_destroy(crowd);
    assert_all_released(&buffers);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_percent_short_costs_the_important_nothing_and_the_rest_alike),
        cmocka_unit_test(while_every_picture_fits_none_is_lost),
        cmocka_unit_test(the_important_cannot_starve_the_rest),
        cmocka_unit_test(with_room_for_half_the_pictures_the_rest_take_turns),
        cmocka_unit_test(small_characters_cannot_starve_a_large_one),
        cmocka_unit_test(a_shortage_is_the_same_for_any_number_of_workers),
        cmocka_unit_test(the_engines_buffers_go_by_importance_as_instances_come_and_go),
    };
    return cmocka_run_group_tests(tests, make_hero, free_hero);
}
