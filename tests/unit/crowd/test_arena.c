/* What the arena costs: the work of finding room, and the memory that it commits. */
#include "runtime/crowd/state.h"
#include "tests/support/counting_allocator.h"
#include "tests/unit/crowd/fixture.h"

#define MEBIBYTE ((uint64_t)1 << 20)

/* Fills an arena so that its gaps are all just too small, or all but the oldest part, and then
 * asks. */
static uint64_t steps_among_gaps(uint32_t count, size_t fitting_every) {
    const size_t small = 64 * MW_ALIGNMENT;
    const size_t large = small + MW_ALIGNMENT;
    mw_arena heap = {0};
    assert_true(mw_arena_reserve(&heap, count * (large + 3 * MW_ALIGNMENT)));
    void **pieces = test_malloc(count * sizeof *pieces);
    for (uint32_t i = 0; i < count; i++) {
        pieces[i] = mw_arena_take(&heap, i < count / fitting_every ? large : small);
        assert_non_null(mw_arena_take(&heap, MW_ALIGNMENT));
    }
    heap.size_bytes = heap.top;
    for (uint32_t i = 0; i < count; i++)
        mw_arena_give_back(&heap, pieces[i]);
    for (uint32_t i = 0; i < count; i++)
        assert_int_equal(mw_arena_take(&heap, large) != NULL, i < count / fitting_every);
    test_free(pieces);
    heap.size_bytes = count * (large + 3 * MW_ALIGNMENT);
    mw_arena_release(&heap);
    return heap.search_steps;
}

static void a_search_passes_each_size_once(void **state) {
    (void)state;
    /* There are four calls for each gap, and two sizes. */
    assert_in_range(steps_among_gaps(4000, SIZE_MAX), 4000, 2 * 4 * 4000);
    assert_in_range(steps_among_gaps(4000, 2), 4000, 2 * 4 * 4000);
}

/* The second size shares a list of spares with the first. */
static void spares_are_reused_whole_and_merge_when_a_larger_piece_needs_them(void **state) {
    (void)state;
    const size_t sizes[] = {MW_ALIGNMENT, (size_t)(1 + MW_ARENA_SPARE_SIZES) * MW_ALIGNMENT,
                            MW_ALIGNMENT};
    const size_t total = sizes[0] + sizes[1] + sizes[2] + (size_t)3 * MW_ARENA_OVERHEAD;
    mw_arena heap = {0};
    assert_true(mw_arena_reserve(&heap, total));
    void *pieces[3];
    for (size_t i = 0; i < 3; i++)
        pieces[i] = mw_arena_take(&heap, sizes[i]);
    mw_arena_keep_spares(&heap);
    for (size_t i = 0; i < 3; i++)
        mw_arena_give_back(&heap, pieces[i]);
    assert_ptr_equal(mw_arena_take(&heap, sizes[2]), pieces[2]);
    assert_ptr_equal(mw_arena_take(&heap, sizes[1]), pieces[1]);
    mw_arena_give_back(&heap, pieces[1]);
    mw_arena_give_back(&heap, pieces[2]);
    assert_ptr_equal(mw_arena_take(&heap, total - MW_ARENA_OVERHEAD), pieces[0]);
    mw_arena_release(&heap);
}

static void a_large_arena_commits_ahead_but_never_past_its_end(void **state) {
    (void)state;
    const size_t piece_bytes = MEBIBYTE - MW_ARENA_OVERHEAD;
    mw_arena heap = {0};
    assert_true(mw_arena_reserve(&heap, 45 * MEBIBYTE));
    for (uint64_t count = 1; count <= 45; count++) {
        char *piece = mw_arena_take(&heap, piece_bytes);
        assert_non_null(piece);
        piece[piece_bytes - 1] = 1;
        assert_in_range(heap.committed_bytes, count * MEBIBYTE,
                        (count < 32 ? count : count + 8) * MEBIBYTE);
    }
    assert_int_equal(heap.committed_bytes, 45 * MEBIBYTE);
    mw_arena_release(&heap);
}

static uint64_t steps_in_a_full_crowd(rig *const rigs[3], uint32_t count) {
    mw_crowd_options options = {.capacity = count, .arena_bytes = (uint64_t)count * 5500};
    mw_crowd *crowd = make_crowd(options);
    uint64_t seed = 1;
    for (uint32_t i = 0; i < count; i++) {
        mw_instance_options kind = {.asset = rigs[(int)(3 * test_random(&seed))]->asset};
        kind.detail.interval = 1 + i % 2;
        add_playing(crowd, kind, 0, 0);
    }
    for (int frame = 0; frame < 8; frame++)
        mw_crowd_update(crowd, STEP, NULL);
    assert_true(statistics_of(crowd).starved_count > count / 10);
    uint64_t steps = crowd->arena.search_steps;
    mw_crowd_destroy(crowd);
    return steps;
}

static void ten_times_the_instances_in_a_full_arena_are_ten_times_the_work(void **state) {
    (void)state;
    rig *rigs[3];
    for (uint32_t i = 0; i < 3; i++)
        rigs[i] = rig_create(&(rig_options){.joint_count = 2, .point_count = 24 + 3 * i});
    uint64_t few = steps_in_a_full_crowd(rigs, 1000);
    uint64_t many = steps_in_a_full_crowd(rigs, 10000);
    assert_in_range(many, 1, 12 * few);
    for (uint32_t i = 0; i < 3; i++)
        rig_destroy(rigs[i]);
}

/* Room for 200 giants is some 500 MB. */
static void check_commits_what_is_used(mw_crowd_options options) {
    options.capacity = 200;
    options.assets = (const mw_asset *const *)&giant->asset;
    mw_crowd *crowd = make_crowd(options);
    uint64_t empty_bytes = statistics_of(crowd).allocated_bytes;
    assert_in_range(empty_bytes, 1, MEBIBYTE);
    mw_instance instances[6];
    for (int i = 0; i < 6; i++) {
        instances[i] = add_playing(crowd, (mw_instance_options){.asset = giant->asset}, 0, 0);
        mw_crowd_statistics statistics = run_frames(crowd, 2);
        assert_in_range(statistics.allocated_bytes - empty_bytes, statistics.held_bytes,
                        statistics.held_bytes + MEBIBYTE / 4);
    }
    for (int i = 0; i < 6; i++)
        assert_ok(mw_crowd_set_visible(crowd, instances[i], false, &error));
    assert_int_equal(run_frames(crowd, 512).allocated_bytes, empty_bytes);
    assert_ok(mw_crowd_set_visible(crowd, instances[0], true, &error));
    double now = run_frames(crowd, 2).time_seconds;
    assert_shows(result_of(crowd, instances[0]), 0, now);
    mw_crowd_destroy(crowd);
}

static void the_default_arena_commits_what_is_used_and_gives_back_what_is_not(void **state) {
    (void)state;
    check_commits_what_is_used((mw_crowd_options){0});
}

static void an_engine_with_an_allocator_can_have_the_same(void **state) {
    (void)state;
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    check_commits_what_is_used(
        (mw_crowd_options){.allocator = &counter.allocator, .flags = MW_CROWD_SYSTEM_ARENA});
    assert_int_equal(counter.requests, 1);
    assert_all_released(&counter);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_passes_each_size_once),
        cmocka_unit_test(spares_are_reused_whole_and_merge_when_a_larger_piece_needs_them),
        cmocka_unit_test(a_large_arena_commits_ahead_but_never_past_its_end),
        cmocka_unit_test(ten_times_the_instances_in_a_full_arena_are_ten_times_the_work),
        cmocka_unit_test(the_default_arena_commits_what_is_used_and_gives_back_what_is_not),
        cmocka_unit_test(an_engine_with_an_allocator_can_have_the_same),
    };
    return cmocka_run_group_tests(tests, make_rigs, free_rigs);
}
