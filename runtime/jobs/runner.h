/* Choosing and running tasks on a thread slot. */
#ifndef MW_JOBS_RUNNER_H
#define MW_JOBS_RUNNER_H

#include "runtime/jobs/state.h"

/* The thread slot that the calling thread holds in `pool`: NULL unless it is inside one of its
 * tasks. */
mw_thread_slot *mw_thread_slot_current(const mw_pool *pool);

double mw_thread_slot_busy_seconds(mw_thread_slot *slot);

/* Runs tasks of every kind until the pool is stopping and has none left. */
void mw_thread_slot_work(mw_thread_slot *slot);

/* Runs due tasks until `group` is done. False if it never can be, because one of its tasks is
 * suspended beneath this call. */
bool mw_thread_slot_help(mw_thread_slot *slot, mw_group_state *group);

/* Sees to a task that found its queue full, and that is already counted in its group. */
void mw_thread_slot_overflow(mw_thread_slot *slot, const mw_task *task);

#endif
