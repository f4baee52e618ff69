/* Batches jobs into tasks, and hands those to the pool, the engine's scheduler or this thread. */
#include "runtime/crowd/state.h"
#include "runtime/platform/cpu.h"

static mw_priority priority_of(uint32_t group) {
    return group < MW_GROUP_FIRST_SLOW ? MW_PRIORITY_HIGH : MW_PRIORITY_LOW;
}

void mw_dispatch_init(mw_crowd *crowd) {
    for (uint32_t i = 0; crowd->options.pool && i < MW_SCHEDULER_GROUPS; i++)
        mw_task_group_init(&crowd->groups[i].tasks, crowd->options.pool, priority_of(i), NULL);
    mw_dispatch_count_stolen(crowd);
}

static void gather_piece(mw_group *group, mw_piece *piece, uint32_t cost) {
    if (group->task_count && group->last_task_cost + cost <= MW_TASK_VERTICES) {
        group->last_piece->next = piece;
        group->last_task_cost += cost;
    } else {
        if (group->task_count)
            group->last_task->next_task = piece;
        group->last_task = piece;
        group->last_task_cost = cost;
        group->task_count++;
    }
    group->last_piece = piece;
}

void mw_dispatch_gather(mw_crowd *crowd, uint32_t group, mw_job *job, uint32_t cost) {
    mw_group *gathering = &crowd->groups[group];
    if (gathering->first_job)
        gathering->last_job->next = job;
    else
        gathering->first_job = job;
    gathering->last_job = job;
    for (uint32_t i = 0; i < job->piece_count; i++)
        gather_piece(gathering, &job->pieces[i], job->piece_count > 1 ? MW_TASK_VERTICES : cost);
}

void mw_dispatch_submit(mw_crowd *crowd, uint32_t group) {
    mw_group *gathered = &crowd->groups[group];
    mw_job *job = gathered->first_job;
    uint32_t count = gathered->task_count;
    if (!job)
        return;
    gathered->last_job->next = gathered->in_flight;
    gathered->in_flight = job;
    gathered->first_job = NULL;
    gathered->task_count = 0;
    atomic_store_explicit(&job->next_task, job->pieces, memory_order_relaxed);
    const mw_scheduler *scheduler = &crowd->scheduler;
    if (crowd->options.pool)
        mw_task_group_submit(&gathered->tasks, mw_job_run_tasks, job, count, 1, NULL);
    else if (scheduler->submit)
        scheduler->submit(scheduler->context, group, priority_of(group), mw_job_run_tasks, job,
                          count);
    else
        mw_job_run_tasks(job, 0, count, 0);
}

void mw_dispatch_hurry(mw_crowd *crowd, uint32_t group) {
    if (crowd->options.pool && crowd->groups[group].in_flight)
        mw_task_group_hurry(&crowd->groups[group].tasks);
}

void mw_dispatch_wait(mw_crowd *crowd, uint32_t group) {
    mw_group *awaited = &crowd->groups[group];
    if (!awaited->in_flight)
        return;
    double start = mw_clock_seconds();
    /* This fails only inside one of our own tasks, and an edit may not call the crowd. */
    if (crowd->options.pool)
        mw_task_group_wait(&awaited->tasks, NULL);
    else if (crowd->scheduler.wait)
        crowd->scheduler.wait(crowd->scheduler.context, group);
    if (crowd->is_updating)
        crowd->statistics.wait_seconds += mw_clock_seconds() - start;
    while (awaited->in_flight) {
        mw_job *job = awaited->in_flight;
        awaited->in_flight = job->next;
        /* Only these are published before they are made. */
        if (job->is_edited && job->was_published && job->holder_count)
            mw_edit_keep_state(crowd, job);
        mw_store_complete(crowd, job);
    }
}

void mw_dispatch_wait_for_all(mw_crowd *crowd) {
    for (uint32_t group = 0; group < MW_SCHEDULER_GROUPS; group++)
        mw_dispatch_wait(crowd, group);
}

uint64_t mw_dispatch_count_stolen(mw_crowd *crowd) {
    uint64_t before = crowd->tasks_stolen;
    crowd->tasks_stolen = 0;
    for (uint32_t i = 0; i < mw_pool_thread_count(crowd->options.pool); i++) {
        mw_thread_statistics thread = {.struct_size = sizeof thread};
        mw_pool_read_statistics(crowd->options.pool, i, &thread, NULL);
        crowd->tasks_stolen += thread.tasks_stolen;
    }
    return crowd->tasks_stolen - before;
}
