/* What the queues hold, and what lies inside an mw_task_group. */
#ifndef MW_JOBS_TASK_H
#define MW_JOBS_TASK_H

#include <marrow/pool.h>

#include <stdatomic.h>

/* The shared queue has a list for each of these, the most pressing first. */
typedef enum mw_urgency {
    MW_URGENCY_HIGH,
    MW_URGENCY_HURRIED,
    MW_URGENCY_LOW,
    MW_URGENCY_COUNT
} mw_urgency;

typedef struct mw_group_state {
    /* Indices rather than tasks, so that splitting a range need not touch it. Whoever takes it to
     * zero must not touch the group again: its owner may already have freed it. */
    _Atomic(uint64_t) unfinished;
    mw_pool *pool;
    mw_priority priority;
    /* The group's part of the shared queue, written under the shared queue's lock. */
    _Atomic(mw_urgency) urgency;
    _Atomic(struct mw_queued_range *) oldest;
    struct mw_queued_range *newest;
} mw_group_state;

_Static_assert(sizeof(mw_group_state) <= sizeof(mw_task_group), "the public struct must hold it");
_Static_assert(_Alignof(mw_group_state) <= _Alignof(mw_task_group), "and align it");

/* The indices [first, end) of a submission. Never empty; `first` is a multiple of `grain`. */
typedef struct mw_task {
    mw_task_function *function;
    void *context;
    mw_group_state *group;
    uint32_t first;
    uint32_t end;
    uint32_t grain;
} mw_task;

#endif
