/* Bakes that are cancelled, refused memory, or run beside each other. */
#include "tests/support/counting_allocator.h"
#include "tests/unit/baker/sources.h"

#include <marrow/pool.h>

static void each_refused_allocation_gives_an_error_and_leaks_nothing(void **state) {
    (void)state;
    mw_bake_options options;
    for (uint32_t bake = 0; sources_get_varied(bake, &options); bake++) {
        options.thread_count = 2;
        mw_bake_result *expected = sources_bake(&options);
        counting_allocator counter;
        options.allocator = &counter.allocator;
        /* Under AddressSanitizer arenas do not pool, so there are thousands: go ever faster. */
        for (size_t refused = 1;; refused += 1 + refused / 200 * (refused / 200)) {
            counting_allocator_init(&counter, refused);
            mw_bake_result *result;
            mw_status status = mw_bake(&options, &result, NULL);
            bool was_refused = counting_allocator_refused(&counter);
            assert_int_equal(status, was_refused ? MW_ERROR_MEMORY : MW_OK);
            assert_true(was_refused ? !result : same_bytes(result, expected));
            mw_bake_result_destroy(result);
            assert_all_released(&counter);
            if (!was_refused)
                break;
        }
        mw_bake_result_destroy(expected);
    }
}

static void a_retargeting_bake_does_the_same(void **state) {
    (void)state;
    mw_bake_options options = sources_options("ranger.fbx");
    options.clip_files = (const char *[]){"ranger@wave.fbx", "jacks.bvh"};
    options.source_models = (const char *[]){"ranger.fbx", NULL};
    options.clip_file_count = HAS_ASSIMP ? 2 : 1;
    options.recipe_json = "{\"retarget\": true, \"tolerance\": \"1cm\", \"morphs\": false,"
                          "\"clips\": {\"wave\": {\"frames\": [10, 14], \"mirror\": true}}}";
    counting_allocator counter;
    options.allocator = &counter.allocator;
    counting_allocator_init(&counter, 0);
    mw_bake_result *result = sources_bake(&options);
    assert_int_equal(result->clip_count, 2);
    mw_bake_result_destroy(result);
    size_t request_count = atomic_load(&counter.requests);
    for (size_t step = 1; step <= 12; step++) {
        counting_allocator_init(&counter, step * request_count / 16);
        assert_int_equal(mw_bake(&options, &result, NULL), MW_ERROR_MEMORY);
        assert_all_released(&counter);
    }
}

typedef struct canceller {
    mw_bake_stage stage;
    atomic_bool is_set;
    atomic_uint last_stage;
} canceller;

static void cancel_in_stage(void *context, const mw_bake_progress *progress) {
    canceller *user = context;
    user->last_stage = progress->stage;
    if (progress->stage == user->stage && (user->stage != MW_BAKE_CLIPS || progress->fraction > 0))
        user->is_set = true;
}

static bool is_set(void *context) {
    return ((canceller *)context)->is_set;
}

static void a_cancel_ends_the_bake_in_its_stage_and_leaks_nothing(void **state) {
    (void)state;
    for (mw_bake_stage stage = MW_BAKE_READING; stage <= MW_BAKE_WRITING; stage++) {
        canceller user = {.stage = stage};
        counting_allocator counter;
        counting_allocator_init(&counter, 0);
        mw_bake_options options = sources_options("ranger.fbx");
        options.recipe_json = "{\"tolerance\": \"2mm\"}";
        options.context = &user;
        options.on_progress = cancel_in_stage;
        options.is_cancelled = is_set;
        options.allocator = &counter.allocator;
        options.thread_count = 3;
        mw_bake_result *result;
        mw_error error;
        assert_int_equal(mw_bake(&options, &result, &error), MW_ERROR_CANCELLED);
        assert_contains(error.message, "cancelled");
        assert_null(result);
        assert_int_equal(user.last_stage, stage);
        assert_all_released(&counter);
    }
}

enum {
    MOST_BAKES = 8
};

typedef struct bake_list {
    uint32_t count;
    mw_bake_options options[MOST_BAKES];
    mw_bake_result *results[2][MOST_BAKES];
    atomic_uint arrivals;
} bake_list;

/* Two threads run this, and start each bake together. */
static void bake_in_step(void *context, uint32_t first, uint32_t end, uint32_t thread) {
    (void)end;
    (void)thread;
    bake_list *list = context;
    for (uint32_t i = 0; i < list->count; i++) {
        for (list->arrivals++; list->arrivals < 2 * (i + 1);)
            continue;
        mw_bake(&list->options[i], &list->results[first][i], NULL);
    }
}

static void two_bakes_at_once_give_what_each_gives_alone(void **state) {
    (void)state;
    bake_list list = {0};
    while (sources_get_varied(list.count, &list.options[list.count]))
        list.options[list.count++].thread_count = 2;
    list.options[list.count] = sources_options("ranger.fbx");
    list.options[list.count++].recipe_json = "{\"tolerance\": \"2mm\", \"lods\": 2}";
    if (HAS_ASSIMP)
        list.options[list.count++] = sources_options("roof.obj");

    mw_pool *pool;
    mw_pool_options two = {.struct_size = sizeof two, .worker_count = MW_POOL_WORKERS(1)};
    assert_int_equal(mw_pool_create(&two, &pool, NULL), MW_OK);
    mw_task_group group;
    assert_int_equal(mw_task_group_init(&group, pool, MW_PRIORITY_HIGH, NULL), MW_OK);
    assert_int_equal(mw_task_group_submit(&group, bake_in_step, &list, 2, 1, NULL), MW_OK);
    assert_int_equal(mw_task_group_wait(&group, NULL), MW_OK);
    mw_pool_destroy(pool);

    for (uint32_t i = 0; i < list.count; i++) {
        mw_bake_result *alone = sources_bake(&list.options[i]);
        for (int thread = 0; thread < 2; thread++) {
            require(list.results[thread][i], "bake %u failed", i);
            assert_true(same_bytes(list.results[thread][i], alone));
            assert_int_equal(list.results[thread][i]->input_count, alone->input_count);
            assert_int_equal(list.results[thread][i]->message_count, alone->message_count);
            mw_bake_result_destroy(list.results[thread][i]);
        }
        mw_bake_result_destroy(alone);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_bakes_at_once_give_what_each_gives_alone),
        cmocka_unit_test(a_cancel_ends_the_bake_in_its_stage_and_leaks_nothing),
        cmocka_unit_test(each_refused_allocation_gives_an_error_and_leaks_nothing),
        cmocka_unit_test(a_retargeting_bake_does_the_same),
    };
    return cmocka_run_group_tests(tests, sources_load, sources_free);
}
