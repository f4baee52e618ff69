/* The inside of a pool. */
#ifndef MW_JOBS_STATE_H
#define MW_JOBS_STATE_H

#include "runtime/jobs/deque.h"
#include "runtime/jobs/shared_queue.h"
#include "runtime/jobs/sleep_gate.h"

/* Everything that goes with one thread index. A worker has its slot for life; other threads borrow
 * a helper's slot. Only the occupant writes the totals, so they need no locked instructions. */
typedef struct mw_thread_slot {
    mw_deque deque;
    _Alignas(MW_ALIGNMENT) atomic_bool is_taken;
    uint32_t index;
    mw_pool *pool;
    _Atomic(uint64_t) tasks_run;
    _Atomic(uint64_t) tasks_stolen;
    /* One word, so that a reader never sees half an update. While idle: the busy time so far.
     * While busy: that minus the pool's age, which makes it negative. */
    _Atomic(int64_t) busy_nanoseconds;
    mw_thread thread;
} mw_thread_slot;

struct mw_pool {
    mw_shared_queue shared_queue;
    mw_sleep_gate idle_workers; /* wait for any task */
    mw_sleep_gate waiters;      /* wait for a group, a task they may run, a slot or room to queue */
    mw_thread_slot *thread_slots; /* the helpers', then the workers' */
    uint32_t helper_count;
    uint32_t thread_slot_count;
    atomic_bool is_stopping;
    double birth_seconds;
    mw_allocator allocator;
    size_t size_bytes;
};

/* mw_pool_create with a stand-in for mw_thread_start, so that a test can make it fail. */
mw_status mw_pool_create_using(mw_status (*start_thread)(mw_thread *, mw_error *),
                               const mw_pool_options *options, mw_pool **pool, mw_error *error);

/* Call after queueing a task. */
static inline void mw_pool_announce(mw_pool *pool) {
    mw_sleep_gate_wake_one(&pool->idle_workers);
    mw_sleep_gate_wake_all(&pool->waiters);
}

#endif
