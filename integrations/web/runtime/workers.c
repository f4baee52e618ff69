/* A crowd's scheduler on Web Workers. marrow's own pool sleeps while it waits, which a page's
 * thread may not do. Here that thread runs what no worker has taken and spins for the rest, so a
 * worker that starts late, or never, only costs speed. */
#include "glue.h"

#include <stdatomic.h>

/* Submissions that can be unfinished at once. Any more run at once on the page's thread. */
#define QUEUE_LENGTH 64
/* Tasks are taken in about this many ranges a thread. More balance better, and lock more. */
#define RANGES_PER_THREAD 4

typedef struct submission {
    void *owner;
    uint32_t group;
    mw_priority priority;
    mw_task_function *function;
    void *context;
    uint32_t count;
    uint32_t taken_count;
    atomic_uint unfinished_count; /* 0: this place is free */
} submission;

static submission queue[QUEUE_LENGTH];
static pthread_mutex_t queue_mutex;
static atomic_int submit_count; /* workers sleep until it changes */
static atomic_uint worker_task_count;
static uint32_t thread_count = 1;

int web_mutex_lock(pthread_mutex_t *mutex) {
    while (atomic_flag_test_and_set((atomic_flag *)mutex))
        continue;
    return 0;
}

int web_mutex_unlock(pthread_mutex_t *mutex) {
    atomic_flag_clear((atomic_flag *)mutex);
    return 0;
}

/* Runs a range of the submission's tasks, if any are left. It is called locked, and unlocks. */
static uint32_t run_range(submission *from, uint32_t thread_index) {
    uint32_t first = from->taken_count;
    uint32_t count = from->count / (RANGES_PER_THREAD * thread_count) + 1;
    count = count < from->count - first ? count : from->count - first;
    from->taken_count += count;
    web_mutex_unlock(&queue_mutex);
    if (count) {
        from->function(from->context, first, first + count, thread_index);
        from->unfinished_count -= count;
    }
    return count;
}

static submission *find_most_urgent(void) {
    submission *found = NULL;
    for (submission *one = queue; one < queue + QUEUE_LENGTH; one++)
        if (one->taken_count < one->count && (!found || one->priority < found->priority))
            found = one;
    return found;
}

void web_work(uint32_t thread_index) {
    for (;;) {
        int seen = submit_count;
        web_mutex_lock(&queue_mutex);
        submission *next = find_most_urgent();
        if (next) {
            worker_task_count += run_range(next, thread_index);
        } else {
            web_mutex_unlock(&queue_mutex);
            __builtin_wasm_memory_atomic_wait32((int *)&submit_count, seen, -1);
        }
    }
}

static void submit(void *owner, uint32_t group, mw_priority priority, mw_task_function *function,
                   void *context, uint32_t count) {
    for (submission *one = queue; one < queue + QUEUE_LENGTH; one++) {
        if (one->unfinished_count)
            continue;
        web_mutex_lock(&queue_mutex);
        *one = (submission){owner, group, priority, function, context, count, 0, count};
        web_mutex_unlock(&queue_mutex);
        submit_count++;
        __builtin_wasm_memory_atomic_notify((int *)&submit_count, count);
        return;
    }
    function(context, 0, count, 0);
}

static void wait_for_group(void *owner, uint32_t group) {
    for (submission *one = queue; one < queue + QUEUE_LENGTH; one++) {
        if (one->owner != owner || one->group != group)
            continue;
        do
            web_mutex_lock(&queue_mutex);
        while (run_range(one, 0));
        while (one->unfinished_count)
            continue;
    }
}

void web_set_thread_count(uint32_t count) {
    thread_count = count;
}

uint32_t web_count_worker_tasks(void) {
    return worker_task_count;
}

bool web_make_scheduler(mw_scheduler *scheduler) {
    /* An address tells one crowd's groups from another's. Two with the same only wait longer. */
    static char owners[UINT8_MAX + 1];
    static uint8_t next;
    void *owner = &owners[next++];
    *scheduler = (mw_scheduler){sizeof *scheduler, thread_count, submit, wait_for_group, owner};
    return thread_count > 1;
}
