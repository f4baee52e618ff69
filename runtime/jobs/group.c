/* Submitting and waiting, from threads that hold a slot and from those that must borrow one. */
#include "runtime/base/error.h"
#include "runtime/jobs/runner.h"

#define DEFAULT_PIECES_PER_THREAD 8u

static mw_group_state *state_of(const mw_task_group *group) {
    return (mw_group_state *)group;
}

static bool is_initialised(const mw_task_group *group) {
    return group && state_of(group)->pool;
}

static mw_status refuse_group(mw_error *error) {
    return mw_fail(error, MW_ERROR_ARGUMENT,
                   "the task group is NULL or not set up; call mw_task_group_init first");
}

/* NULL when all are taken. */
static mw_thread_slot *borrow_thread_slot(mw_pool *pool) {
    for (uint32_t i = 0; i < pool->helper_count; i++)
        if (!atomic_exchange(&pool->thread_slots[i].is_taken, true))
            return &pool->thread_slots[i];
    return NULL;
}

/* Tasks left in its deque stay there for thieves and for the next borrower. */
static void return_thread_slot(mw_thread_slot *slot) {
    atomic_store(&slot->is_taken, false);
    mw_sleep_gate_wake_all(&slot->pool->waiters);
}

static bool has_free_thread_slot(mw_pool *pool) {
    for (uint32_t i = 0; i < pool->helper_count; i++)
        if (!atomic_load(&pool->thread_slots[i].is_taken))
            return true;
    return false;
}

static bool has_thread_slot_or_room(void *context) {
    mw_pool *pool = context;
    return has_free_thread_slot(pool) || mw_shared_queue_has_room(&pool->shared_queue);
}

static bool has_thread_slot_or_is_done(void *context) {
    mw_group_state *group = context;
    return has_free_thread_slot(group->pool) || atomic_load(&group->unfinished) == 0;
}

mw_status mw_task_group_init(mw_task_group *group, mw_pool *pool, mw_priority priority,
                             mw_error *error) {
    if (!group || !pool)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the %s is NULL", group ? "pool" : "task group");
    if (priority != MW_PRIORITY_HIGH && priority != MW_PRIORITY_LOW)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the priority is %d; use MW_PRIORITY_HIGH or MW_PRIORITY_LOW",
                       (int)priority);
    mw_group_state *state = state_of(group);
    atomic_init(&state->unfinished, 0);
    state->pool = pool;
    state->priority = priority;
    atomic_init(&state->urgency, priority == MW_PRIORITY_HIGH ? MW_URGENCY_HIGH : MW_URGENCY_LOW);
    atomic_init(&state->oldest, NULL);
    state->newest = NULL;
    return MW_OK;
}

/* False if there is neither a thread slot nor room in the shared queue. */
static bool try_submit(mw_pool *pool, const mw_task *task) {
    bool is_high = task->group->priority == MW_PRIORITY_HIGH;
    if (!is_high && mw_shared_queue_add(&pool->shared_queue, task)) {
        mw_pool_announce(pool);
        return true;
    }
    mw_thread_slot *held = mw_thread_slot_current(pool);
    mw_thread_slot *slot = held ? held : borrow_thread_slot(pool);
    if (!slot) {
        if (!mw_shared_queue_add(&pool->shared_queue, task))
            return false;
        mw_pool_announce(pool);
        return true;
    }
    atomic_fetch_add_explicit(&task->group->unfinished, task->end, memory_order_relaxed);
    if (is_high && mw_deque_push(&slot->deque, task))
        mw_pool_announce(pool);
    else
        mw_thread_slot_overflow(slot, task);
    if (!held)
        return_thread_slot(slot);
    return true;
}

mw_status mw_task_group_submit(mw_task_group *group, mw_task_function *function, void *context,
                               uint32_t count, uint32_t grain, mw_error *error) {
    if (!is_initialised(group))
        return refuse_group(error);
    if (!function)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the task function is NULL");
    if (count == 0)
        return MW_OK;
    mw_pool *pool = state_of(group)->pool;
    if (grain == 0)
        grain = (count - 1) / (pool->thread_slot_count * DEFAULT_PIECES_PER_THREAD) + 1;
    mw_task task = {function, context, state_of(group), 0, count, grain};
    while (!try_submit(pool, &task))
        mw_sleep_gate_wait(&pool->waiters, has_thread_slot_or_room, pool);
    return MW_OK;
}

mw_status mw_task_group_wait(mw_task_group *group, mw_error *error) {
    if (!is_initialised(group))
        return refuse_group(error);
    mw_group_state *state = state_of(group);
    mw_thread_slot *held = mw_thread_slot_current(state->pool);
    while (!mw_task_group_is_done(group)) {
        mw_task_group_hurry(group);
        mw_thread_slot *slot = held ? held : borrow_thread_slot(state->pool);
        if (!slot) {
            mw_sleep_gate_wait(&state->pool->waiters, has_thread_slot_or_is_done, state);
            continue;
        }
        bool is_done = mw_thread_slot_help(slot, state);
        if (!held)
            return_thread_slot(slot);
        if (is_done)
            break;
        return mw_fail(error, MW_ERROR_STATE,
                       "this wait is inside a task of the group it waits for, so it would never "
                       "end; submit subtasks to a group of their own");
    }
    return MW_OK;
}

void mw_task_group_hurry(mw_task_group *group) {
    mw_group_state *state = state_of(group);
    if (is_initialised(group) && atomic_load(&state->urgency) == MW_URGENCY_LOW)
        mw_shared_queue_hurry(&state->pool->shared_queue, state);
}

bool mw_task_group_is_done(const mw_task_group *group) {
    return !group || atomic_load(&state_of(group)->unfinished) == 0;
}
