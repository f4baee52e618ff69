/* The queue that all threads share: low-priority tasks, and high-priority ones from a thread that
 * has no deque.
 *
 * A deque gives up only its ends, but a waiter must reach its own group's tasks among others that
 * it may not run. So here each task is linked twice, oldest first: by urgency and by group.
 * A range stays queued while threads claim pieces of it, so a thread can leave it after any piece
 * with nothing to put back. The lock is taken to join and leave a range, not for each piece. */
#ifndef MW_JOBS_SHARED_QUEUE_H
#define MW_JOBS_SHARED_QUEUE_H

#include "runtime/base/memory.h"
#include "runtime/jobs/task.h"
#include "runtime/platform/thread.h"

typedef struct mw_queued_range {
    _Alignas(MW_ALIGNMENT) _Atomic(uint64_t) cursor; /* the first unclaimed index; may overshoot */
    mw_task task;
    struct mw_queued_range *older; /* in the list */
    struct mw_queued_range *newer; /* in the list, or the next spare entry */
    struct mw_queued_range *newer_in_group;
    uint32_t claim_count; /* threads that have joined the range and not left */
    bool is_queued;
} mw_queued_range;

typedef struct mw_shared_queue {
    /* A bit for each list with tasks. Every worker reads it between pieces. */
    _Alignas(MW_ALIGNMENT) _Atomic(uint32_t) filled_lists;
    char rest_of_cache_line[MW_ALIGNMENT - sizeof(uint32_t)];
    mw_mutex mutex;
    _Atomic(mw_queued_range *) spare;
    mw_queued_range *oldest[MW_URGENCY_COUNT];
    mw_queued_range *newest[MW_URGENCY_COUNT];
} mw_shared_queue;

typedef struct mw_claim {
    mw_task piece;
    mw_queued_range *entry; /* where more may be claimed; NULL if this piece was the last */
} mw_claim;

void mw_shared_queue_init(mw_shared_queue *queue, mw_queued_range *entries, uint32_t entry_count);
void mw_shared_queue_destroy(mw_shared_queue *queue);

/* Queues a whole submission and counts it in its group. False, with nothing done, when full. */
bool mw_shared_queue_add(mw_shared_queue *queue, const mw_task *task);

/* Moves a low-priority group's tasks, and those added until it is done, to MW_URGENCY_HURRIED. */
void mw_shared_queue_hurry(mw_shared_queue *queue, mw_group_state *group);

/* Claims a piece of the oldest task of `group`, or of `urgency` when `group` is NULL. */
bool mw_shared_queue_join(mw_shared_queue *queue, mw_urgency urgency, mw_group_state *group,
                          mw_claim *claim);

/* Claims another piece of the same range, without locking. */
bool mw_shared_queue_claim_next(mw_claim *claim);

/* Ends a claim. Call it before reporting the pieces as finished, which may end the group's life. */
void mw_shared_queue_leave(mw_shared_queue *queue, const mw_claim *claim);

static inline bool mw_shared_queue_has(mw_shared_queue *queue, mw_urgency urgency) {
    return (atomic_load(&queue->filled_lists) >> urgency & 1u) != 0;
}

/* Whether any list more pressing than `urgency` has tasks. */
static inline bool mw_shared_queue_has_above(mw_shared_queue *queue, mw_urgency urgency) {
    return (atomic_load(&queue->filled_lists) & ((1u << urgency) - 1)) != 0;
}

static inline bool mw_shared_queue_has_room(mw_shared_queue *queue) {
    return atomic_load(&queue->spare) != NULL;
}

#endif
