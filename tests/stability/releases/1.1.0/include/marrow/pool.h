/* A work-stealing thread pool. It knows nothing of animation, so an engine may run its own tasks
 * on it. Only mw_pool_create allocates. Any thread may call any function here, from inside a task
 * too, except where a function says otherwise. */
#ifndef MARROW_POOL_H
#define MARROW_POOL_H

#include <marrow/base.h>

/* As `worker_count`: start no threads. The calling thread then runs every task, in its waits. */
#define MW_POOL_NO_WORKERS UINT32_MAX

/* The `worker_count` that gives exactly `count` workers, even when that is 0. */
#define MW_POOL_WORKERS(count) ((count) ? (uint32_t)(count) : MW_POOL_NO_WORKERS)

#define MW_POOL_MAX_THREADS 1024u
#define MW_POOL_MAX_QUEUE_LENGTH 1048576u

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mw_pool mw_pool;

typedef struct mw_pool_options {
    uint32_t struct_size;
    /* 0: one fewer than the processors this process may use, and at least 1. */
    uint32_t worker_count;
    /* How many threads that are not workers can run tasks at the same time; 0: 1.
     * Any number may submit and wait: those that find no place free wait without helping. */
    uint32_t helper_count;
    /* Submissions, of any size, that each thread's high-priority queue holds, and that the one
     * low-priority queue holds. Rounded up to a power of two; 0: 1024. */
    uint32_t queue_length;
    const mw_allocator *allocator; /* copied; NULL: the C library's */
} mw_pool_options;

typedef enum mw_priority {
    MW_PRIORITY_HIGH = 0, /* due now: any waiting thread may run it */
    MW_PRIORITY_LOW = 1   /* background: run by workers, and by a thread that waits for its group */
} mw_priority;

/* Does the indices [first, end) of a submission.
 *
 * `thread_index` is below mw_pool_thread_count, and no two threads hold one index at the same time,
 * so it can select scratch memory. A worker keeps its index, `helper_count` or above, for life. Any
 * other thread borrows the lowest free index below `helper_count` for one submit or wait.
 * A task that itself submits or waits may have other tasks run inside that call, on its thread and
 * with its index: it must not keep anything in that scratch, or hold a lock, across the call. */
typedef void mw_task_function(void *context, uint32_t first, uint32_t end, uint32_t thread_index);

/* Counts unfinished tasks. It lives in the caller's memory, needs no clean-up and may be reused for
 * ever. Do not move, free or initialise it while it has unfinished tasks or a call is using it. */
typedef struct mw_task_group {
    union {
        unsigned char bytes[64];
#if defined(__GNUC__) && defined(__i386__)
        uint64_t alignment __attribute__((__aligned__(8))); /* it would be only 4 */
#else
        uint64_t alignment;
#endif
    } opaque;
} mw_task_group;

/* Totals since the pool was made. */
typedef struct mw_thread_statistics {
    uint32_t struct_size;
    uint32_t is_worker;    /* 0 for the indices that other threads borrow */
    uint64_t tasks_run;    /* calls of a task function that have returned */
    uint64_t tasks_stolen; /* ranges taken from another thread's queue */
    double busy_seconds;   /* wall time spent running tasks, the current one included */
} mw_thread_statistics;

/* Starts the workers. `options` may be NULL.
 * On failure `*pool` is NULL, and no thread or memory is left behind. */
MW_API mw_status mw_pool_create(const mw_pool_options *options, mw_pool **pool, mw_error *error);

/* Finishes every task, so their groups must still exist, then stops the workers and frees the pool.
 * Not from inside a task, nor while another thread, tasks aside, uses the pool. NULL is ignored. */
MW_API void mw_pool_destroy(mw_pool *pool);

/* Workers plus helpers: the bound on `thread_index`. 0 for NULL. */
MW_API uint32_t mw_pool_thread_count(const mw_pool *pool);
MW_API uint32_t mw_pool_worker_count(const mw_pool *pool);

/* Safe while tasks run. Set `statistics->struct_size` first. */
MW_API mw_status mw_pool_read_statistics(const mw_pool *pool, uint32_t thread_index,
                                         mw_thread_statistics *statistics, mw_error *error);

/* Makes `group` an empty group whose tasks run on `pool` at `priority`. */
MW_API mw_status mw_task_group_init(mw_task_group *group, mw_pool *pool, mw_priority priority,
                                    mw_error *error);

/* Queues the indices [0, count). `function` is called once for each piece
 * [k * grain, min((k + 1) * grain, count)), in any order and perhaps on several threads at once.
 * A `grain` of 0 makes about eight pieces a thread. What was written before this call is visible to
 * the task. Only a bad argument fails: when the queue is full, the caller runs this task or queued
 * high-priority ones before it returns. */
MW_API mw_status mw_task_group_submit(mw_task_group *group, mw_task_function *function,
                                      void *context, uint32_t count, uint32_t grain,
                                      mw_error *error);

/* Hurries the group and returns once all its tasks have returned; what they wrote is then visible.
 * Meanwhile the caller runs this group's tasks and high-priority ones, never those of another
 * low-priority group, and sleeps when there are none.
 *
 * A task should wait only for tasks that it submitted, directly or through them. Any other group
 * may have a task suspended beneath it on the same thread. That wait could never end, so it fails
 * with MW_ERROR_STATE; a cycle of waits through several threads is not detected. */
MW_API mw_status mw_task_group_wait(mw_task_group *group, mw_error *error);

/* Puts a low-priority group ahead of all low-priority groups that are not hurried, until it is next
 * done. Before waiting for several groups in turn, hurry them all. Does nothing to other groups. */
MW_API void mw_task_group_hurry(mw_task_group *group);

/* Whether every task has returned, with the same visibility as a wait. Never blocks and runs
 * nothing, so without workers only a wait makes it true. True for NULL and for a zeroed group. */
MW_API bool mw_task_group_is_done(const mw_task_group *group);

#ifdef __cplusplus
}
#endif

#endif
