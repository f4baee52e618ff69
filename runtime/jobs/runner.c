#include "runtime/jobs/runner.h"

#include "runtime/base/compiler.h"
#include "runtime/platform/cpu.h"

/* How many pieces may run ahead of a task that is being passed over before it gets a turn. */
#define PATIENCE 64u

/* One loop that runs tasks. A task that waits starts another on the same stack. */
typedef struct runner {
    mw_pool *pool;
    mw_thread_slot *slot;
    struct runner *outer;
    bool is_worker;
    bool was_busy;           /* the thread slot's state on entry: true inside a task */
    mw_group_state *awaited; /* NULL unless this loop is a wait */
    uint32_t passed_over;    /* pieces that a worker has run ahead of the shared queue */
    /* The group being run, and the finished indices that it has not been told of. While we run
     * another of its tasks it is unfinished anyway, so one report serves a whole series. */
    mw_group_state *group;
    uint64_t unreported;
} runner;

static MW_THREAD_LOCAL runner *innermost;

mw_thread_slot *mw_thread_slot_current(const mw_pool *pool) {
    for (const runner *self = innermost; self; self = self->outer)
        if (self->pool == pool)
            return self->slot;
    return NULL;
}

/* ---- Accounts ---- */

/* Above zero, which keeps the sign of `busy_nanoseconds` meaningful. */
static int64_t age_nanoseconds(const mw_pool *pool) {
    return (int64_t)((mw_clock_seconds() - pool->birth_seconds) * 1e9) + 1;
}

/* Reads the clock only when the state changes, never between tasks that follow one another. */
MW_INLINE void set_busy(mw_thread_slot *slot, bool is_busy) {
    int64_t value = atomic_load_explicit(&slot->busy_nanoseconds, memory_order_relaxed);
    if ((value < 0) == is_busy)
        return;
    int64_t age = age_nanoseconds(slot->pool);
    value = is_busy ? value - age - 1 : value + age;
    /* Rounding, or a coarse clock, must not leave the wrong sign. */
    if ((value < 0) != is_busy)
        value = is_busy ? -1 : 0;
    atomic_store_explicit(&slot->busy_nanoseconds, value, memory_order_release);
}

double mw_thread_slot_busy_seconds(mw_thread_slot *slot) {
    int64_t value = atomic_load(&slot->busy_nanoseconds);
    return (double)(value < 0 ? value + age_nanoseconds(slot->pool) : value) * 1e-9;
}

MW_INLINE void count_one(_Atomic(uint64_t) *total) {
    uint64_t value = atomic_load_explicit(total, memory_order_relaxed);
    atomic_store_explicit(total, value + 1, memory_order_relaxed);
}

static void report(runner *self) {
    uint64_t count = self->unreported;
    if (count > 0 && atomic_fetch_sub(&self->group->unfinished, count) == count)
        mw_sleep_gate_wake_all(&self->pool->waiters);
    self->group = NULL;
    self->unreported = 0;
}

MW_INLINE void enter(runner *self, mw_thread_slot *slot) {
    *self = (runner){.pool = slot->pool, .slot = slot, .outer = innermost};
    self->was_busy = atomic_load_explicit(&slot->busy_nanoseconds, memory_order_relaxed) < 0;
    innermost = self;
}

MW_INLINE void leave(runner *self) {
    report(self);
    set_busy(self->slot, self->was_busy);
    innermost = self->outer;
}

/* ---- What there is to do ---- */

static bool has_work_above(mw_pool *pool, mw_urgency urgency) {
    if (mw_shared_queue_has_above(&pool->shared_queue, urgency))
        return true;
    for (uint32_t i = 0; i < pool->thread_slot_count; i++)
        if (!mw_deque_is_empty(&pool->thread_slots[i].deque))
            return true;
    return false;
}

MW_INLINE bool is_wait_over(const runner *self) {
    uint64_t ours = self->group == self->awaited ? self->unreported : 0;
    return atomic_load(&self->awaited->unfinished) == ours;
}

/* Whether to leave a range between two pieces. A deque's tasks count as MW_URGENCY_HIGH. */
MW_INLINE bool should_yield(const runner *self, mw_urgency urgency) {
    if (self->awaited)
        return self->group != self->awaited && is_wait_over(self);
    if (self->passed_over >= PATIENCE)
        return true;
    return urgency != MW_URGENCY_HIGH && has_work_above(self->pool, urgency);
}

/* ---- Running ---- */

/* Runs the first piece of `task` and removes it. */
MW_INLINE void run_piece(runner *self, mw_task *task, mw_urgency urgency) {
    if (self->group != task->group) {
        report(self);
        self->group = task->group;
        set_busy(self->slot, true);
    }
    uint32_t first = task->first;
    uint32_t count = task->end - first < task->grain ? task->end - first : task->grain;
    task->function(task->context, first, first + count, self->slot->index);
    task->first = first + count;
    self->unreported += count;
    count_one(&self->slot->tasks_run);
    if (self->is_worker) {
        bool jumped_queue = urgency != MW_URGENCY_LOW &&
                            mw_shared_queue_has_above(&self->pool->shared_queue, MW_URGENCY_COUNT);
        self->passed_over = jumped_queue ? self->passed_over + 1 : 0;
    }
}

static bool offer(const runner *self, const mw_task *task) {
    if (!mw_deque_push(&self->slot->deque, task))
        return false;
    mw_pool_announce(self->pool);
    return true;
}

static void offer_upper_half(const runner *self, mw_task *task) {
    uint32_t later_pieces = (task->end - task->first - 1) / task->grain;
    mw_task upper = *task;
    upper.first += (later_pieces / 2 + 1) * task->grain;
    if (offer(self, &upper))
        task->end = upper.first;
}

/* Lazy splitting: an empty deque means that thieves took what was on offer, so offer them more. */
MW_INLINE void run_range(runner *self, mw_task *task) {
    while (task->end - task->first > task->grain) {
        if (mw_deque_is_empty(&self->slot->deque))
            offer_upper_half(self, task);
        run_piece(self, task, MW_URGENCY_HIGH);
        if (task->first == task->end || (should_yield(self, MW_URGENCY_HIGH) && offer(self, task)))
            return;
    }
    run_piece(self, task, MW_URGENCY_HIGH);
}

MW_INLINE bool run_newest(runner *self) {
    mw_task task;
    if (!mw_deque_pop(&self->slot->deque, &task))
        return false;
    run_range(self, &task);
    return true;
}

/* Starts at the next thread slot, which spreads the thieves, and ends with our own. */
static bool run_oldest(runner *self) {
    mw_pool *pool = self->pool;
    uint32_t victim = self->slot->index;
    for (uint32_t i = 0; i < pool->thread_slot_count; i++) {
        victim = victim + 1 < pool->thread_slot_count ? victim + 1 : 0;
        mw_task task;
        if (!mw_deque_steal(&pool->thread_slots[victim].deque, &task))
            continue;
        if (victim != self->slot->index)
            count_one(&self->slot->tasks_stolen);
        run_range(self, &task);
        return true;
    }
    return false;
}

/* Runs pieces of the oldest range of `group`, or of `urgency` when `group` is NULL. */
static bool run_shared_queue(runner *self, mw_urgency urgency, mw_group_state *group,
                             bool one_piece) {
    mw_pool *pool = self->pool;
    mw_claim claim;
    if (!mw_shared_queue_join(&pool->shared_queue, urgency, group, &claim))
        return false;
    if (claim.entry)
        mw_sleep_gate_wake_one(&pool->idle_workers); /* there are pieces for another thread */
    mw_sleep_gate_wake_all(&pool->waiters);          /* joining may have made room */
    do {
        run_piece(self, &claim.piece, urgency);
        urgency = atomic_load(&self->group->urgency);
    } while (claim.entry && !one_piece && !should_yield(self, urgency) &&
             mw_shared_queue_claim_next(&claim));
    mw_shared_queue_leave(&pool->shared_queue, &claim);
    mw_sleep_gate_wake_all(&pool->waiters); /* and so may leaving */
    return true;
}

MW_INLINE bool run_urgency(runner *self, mw_urgency urgency, bool one_piece) {
    return mw_shared_queue_has(&self->pool->shared_queue, urgency) &&
           run_shared_queue(self, urgency, NULL, one_piece);
}

MW_INLINE bool run_high_priority(runner *self) {
    return run_newest(self) || run_urgency(self, MW_URGENCY_HIGH, false) || run_oldest(self);
}

/* ---- The three loops ---- */

static bool worker_is_needed(void *context) {
    mw_pool *pool = context;
    return has_work_above(pool, MW_URGENCY_COUNT) || atomic_load(&pool->is_stopping);
}

static void give_each_urgency_a_turn(runner *self) {
    for (int urgency = 0; urgency < MW_URGENCY_COUNT; urgency++)
        run_urgency(self, (mw_urgency)urgency, true);
    self->passed_over = 0;
}

void mw_thread_slot_work(mw_thread_slot *slot) {
    runner self;
    enter(&self, slot);
    self.is_worker = true;
    for (;;) {
        if (self.passed_over >= PATIENCE)
            give_each_urgency_a_turn(&self);
        if (run_high_priority(&self) || run_urgency(&self, MW_URGENCY_HURRIED, false) ||
            run_urgency(&self, MW_URGENCY_LOW, false))
            continue;
        report(&self);
        set_busy(slot, false);
        if (atomic_load(&self.pool->is_stopping) && !has_work_above(self.pool, MW_URGENCY_COUNT))
            break;
        mw_sleep_gate_wait(&self.pool->idle_workers, worker_is_needed, self.pool);
    }
    leave(&self);
}

static bool waiter_is_needed(void *context) {
    const runner *self = context;
    return is_wait_over(self) || atomic_load(&self->awaited->oldest) ||
           has_work_above(self->pool, MW_URGENCY_HURRIED);
}

static bool is_waiting_for_itself(const runner *self) {
    for (const runner *outer = self->outer; outer; outer = outer->outer)
        if (outer->group == self->awaited)
            return true;
    return false;
}

MW_INLINE bool run_due(runner *self, uint32_t turn) {
    mw_group_state *group = self->awaited;
    if (atomic_load(&group->oldest)) {
        /* The group loses its hurry if it empties and another thread refills it. */
        if (atomic_load(&group->urgency) == MW_URGENCY_LOW)
            mw_shared_queue_hurry(&self->pool->shared_queue, group);
        if (run_shared_queue(self, MW_URGENCY_HURRIED, group, false))
            return true;
    }
    /* Tasks that keep submitting more could bury ours for ever. Inside a task we do not dig, since
     * each old task taken there would deepen the stack. */
    if (turn % PATIENCE == 0 && !self->was_busy && run_oldest(self))
        return true;
    return run_high_priority(self);
}

bool mw_thread_slot_help(mw_thread_slot *slot, mw_group_state *group) {
    runner self;
    enter(&self, slot);
    self.awaited = group;
    bool is_stuck = false;
    for (uint32_t turn = 1; !is_stuck && !is_wait_over(&self); turn++) {
        if (run_due(&self, turn))
            continue;
        report(&self);
        set_busy(slot, false);
        is_stuck = is_waiting_for_itself(&self);
        if (!is_stuck)
            mw_sleep_gate_wait(&self.pool->waiters, waiter_is_needed, &self);
    }
    leave(&self);
    return !is_stuck;
}

void mw_thread_slot_overflow(mw_thread_slot *slot, const mw_task *task) {
    runner self;
    enter(&self, slot);
    mw_task rest = *task;
    if (task->group->priority == MW_PRIORITY_HIGH) {
        /* Emptying half the deque keeps the next submissions off this slower path. */
        for (int64_t i = 0; i < slot->deque.capacity / 2 && run_newest(&self); i++)
            continue;
        if (!offer(&self, &rest))
            run_range(&self, &rest);
    } else {
        /* Never split into the deque, where other groups' waiters would find it. */
        while (rest.first < rest.end)
            run_piece(&self, &rest, MW_URGENCY_LOW);
    }
    leave(&self);
}
