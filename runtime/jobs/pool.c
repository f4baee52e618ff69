/* Making, inspecting and ending a pool. */
#include "runtime/base/error.h"
#include "runtime/base/options.h"
#include "runtime/jobs/runner.h"
#include "runtime/platform/cpu.h"

#include <inttypes.h>
#include <string.h>

#define DEFAULT_QUEUE_LENGTH 1024u

static uint32_t default_worker_count(uint32_t helper_count) {
    uint32_t processors = mw_cpu_count();
    uint32_t count = processors > 1 ? processors - 1 : 1;
    bool would_not_fit =
        helper_count < MW_POOL_MAX_THREADS && count > MW_POOL_MAX_THREADS - helper_count;
    return would_not_fit ? MW_POOL_MAX_THREADS - helper_count : count;
}

/* Leaves every count as the plain number to use. */
static mw_status settle_options(mw_pool_options *options, mw_error *error) {
    if (options->helper_count == 0)
        options->helper_count = 1;
    if (options->worker_count == 0)
        options->worker_count = default_worker_count(options->helper_count);
    else if (options->worker_count == MW_POOL_NO_WORKERS)
        options->worker_count = 0;
    if ((uint64_t)options->worker_count + options->helper_count > MW_POOL_MAX_THREADS)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "worker_count is %" PRIu32 " and helper_count is %" PRIu32
                       "; together they may be at most %u",
                       options->worker_count, options->helper_count, MW_POOL_MAX_THREADS);
    if (options->queue_length > MW_POOL_MAX_QUEUE_LENGTH)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "queue_length is %" PRIu32 "; it may be at most %u", options->queue_length,
                       MW_POOL_MAX_QUEUE_LENGTH);
    uint32_t wanted = options->queue_length ? options->queue_length : DEFAULT_QUEUE_LENGTH;
    options->queue_length = 1;
    while (options->queue_length < wanted)
        options->queue_length *= 2;
    return MW_OK;
}

/* One block holds the pool, its thread slots, the shared queue's entries and each deque's slots. */
static mw_pool *allocate_pool(const mw_pool_options *options, const mw_allocator *allocator,
                              mw_error *error) {
    uint32_t thread_slot_count = options->helper_count + options->worker_count;
    size_t entries_offset = sizeof(mw_pool) + thread_slot_count * sizeof(mw_thread_slot);
    size_t slots_offset = entries_offset + options->queue_length * sizeof(mw_queued_range);
    size_t deque_bytes = mw_align_size(options->queue_length * sizeof(mw_deque_slot));
    if (deque_bytes > (SIZE_MAX - slots_offset) / thread_slot_count) {
        mw_error_set(error, MW_ERROR_MEMORY, "the queues do not fit in memory; lower queue_length");
        return NULL;
    }
    size_t size_bytes = slots_offset + thread_slot_count * deque_bytes;
    char *block = mw_allocate(allocator, size_bytes, error);
    if (!block)
        return NULL;
    memset(block, 0, size_bytes);

    mw_pool *pool = (mw_pool *)block;
    mw_shared_queue_init(&pool->shared_queue, (mw_queued_range *)(block + entries_offset),
                         options->queue_length);
    mw_sleep_gate_init(&pool->idle_workers);
    mw_sleep_gate_init(&pool->waiters);
    pool->thread_slots = (mw_thread_slot *)(pool + 1);
    pool->helper_count = options->helper_count;
    pool->thread_slot_count = thread_slot_count;
    pool->birth_seconds = mw_clock_seconds();
    pool->allocator = *allocator;
    pool->size_bytes = size_bytes;
    for (uint32_t i = 0; i < thread_slot_count; i++) {
        mw_thread_slot *thread_slot = &pool->thread_slots[i];
        thread_slot->index = i;
        thread_slot->pool = pool;
        thread_slot->deque.slots = (mw_deque_slot *)(block + slots_offset + i * deque_bytes);
        thread_slot->deque.capacity = options->queue_length;
    }
    return pool;
}

/* The thread slots below `started_end`, helpers' aside, have a running thread. */
static void shut_down(mw_pool *pool, uint32_t started_end) {
    atomic_store(&pool->is_stopping, true);
    mw_sleep_gate_wake_all(&pool->idle_workers);
    mw_thread_slot_work(&pool->thread_slots[0]);
    for (uint32_t i = pool->helper_count; i < started_end; i++)
        mw_thread_join(&pool->thread_slots[i].thread);
    mw_sleep_gate_destroy(&pool->waiters);
    mw_sleep_gate_destroy(&pool->idle_workers);
    mw_shared_queue_destroy(&pool->shared_queue);
    mw_allocator allocator = pool->allocator;
    mw_release(&allocator, pool, pool->size_bytes);
}

static void work(void *thread_slot) {
    mw_thread_slot_work(thread_slot);
}

mw_status mw_pool_create_using(mw_status (*start_thread)(mw_thread *, mw_error *),
                               const mw_pool_options *options, mw_pool **pool, mw_error *error) {
    if (!pool)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the address to store the pool at is NULL");
    *pool = NULL;
    mw_pool_options settled;
    mw_allocator allocator;
    mw_status status = mw_options_read(&settled, sizeof settled, options, "mw_pool_options", error);
    if (status == MW_OK)
        status = settle_options(&settled, error);
    if (status == MW_OK)
        status = mw_allocator_choose(settled.allocator, &allocator, error);
    if (status != MW_OK)
        return status;

    mw_pool *made = allocate_pool(&settled, &allocator, error);
    if (!made)
        return MW_ERROR_MEMORY;
    for (uint32_t i = made->helper_count; i < made->thread_slot_count; i++) {
        mw_thread_slot *thread_slot = &made->thread_slots[i];
        thread_slot->thread = (mw_thread){.function = work, .context = thread_slot};
        status = start_thread(&thread_slot->thread, error);
        if (status != MW_OK) {
            shut_down(made, i);
            return status;
        }
    }
    *pool = made;
    return MW_OK;
}

mw_status mw_pool_create(const mw_pool_options *options, mw_pool **pool, mw_error *error) {
    return mw_pool_create_using(mw_thread_start, options, pool, error);
}

void mw_pool_destroy(mw_pool *pool) {
    if (pool)
        shut_down(pool, pool->thread_slot_count);
}

uint32_t mw_pool_thread_count(const mw_pool *pool) {
    return pool ? pool->thread_slot_count : 0;
}

uint32_t mw_pool_worker_count(const mw_pool *pool) {
    return pool ? pool->thread_slot_count - pool->helper_count : 0;
}

mw_status mw_pool_read_statistics(const mw_pool *pool, uint32_t thread_index,
                                  mw_thread_statistics *statistics, mw_error *error) {
    if (!pool)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the pool is NULL");
    if (thread_index >= pool->thread_slot_count)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "thread_index is %" PRIu32 "; it must be below %" PRIu32, thread_index,
                       pool->thread_slot_count);
    mw_thread_slot *thread_slot = &pool->thread_slots[thread_index];
    mw_thread_statistics ours = {
        .is_worker = thread_index >= pool->helper_count,
        .tasks_run = atomic_load(&thread_slot->tasks_run),
        .tasks_stolen = atomic_load(&thread_slot->tasks_stolen),
        .busy_seconds = mw_thread_slot_busy_seconds(thread_slot),
    };
    return mw_result_write(statistics, &ours, sizeof ours, "mw_thread_statistics", error);
}
