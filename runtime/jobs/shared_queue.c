#include "runtime/jobs/shared_queue.h"

#define MAX_LOCK_PAUSES 256

/* The lock is held for nanoseconds, so retrying is far cheaper than sleeping. Backing off lets the
 * holder take it several times running while its cache lines are warm. */
static void lock(mw_shared_queue *queue) {
    for (int pauses = 8; pauses <= MAX_LOCK_PAUSES; pauses *= 2) {
        if (mw_mutex_try_lock(&queue->mutex))
            return;
        for (int i = 0; i < pauses; i++)
            mw_thread_pause();
    }
    mw_mutex_lock(&queue->mutex);
}

static void make_spare(mw_shared_queue *queue, mw_queued_range *entry) {
    entry->newer = atomic_load_explicit(&queue->spare, memory_order_relaxed);
    atomic_store(&queue->spare, entry);
}

void mw_shared_queue_init(mw_shared_queue *queue, mw_queued_range *entries, uint32_t entry_count) {
    *queue = (mw_shared_queue){.mutex = MW_MUTEX_INITIALIZER};
    for (uint32_t i = entry_count; i > 0; i--)
        make_spare(queue, &entries[i - 1]);
}

void mw_shared_queue_destroy(mw_shared_queue *queue) {
    mw_mutex_destroy(&queue->mutex);
}

static void append_to_list(mw_shared_queue *queue, mw_urgency urgency, mw_queued_range *entry) {
    entry->older = queue->newest[urgency];
    entry->newer = NULL;
    queue->newest[urgency] = entry;
    if (entry->older) {
        entry->older->newer = entry;
    } else {
        queue->oldest[urgency] = entry;
        atomic_fetch_or(&queue->filled_lists, 1u << urgency);
    }
}

static void remove_from_list(mw_shared_queue *queue, mw_urgency urgency,
                             const mw_queued_range *entry) {
    if (entry->older)
        entry->older->newer = entry->newer;
    else
        queue->oldest[urgency] = entry->newer;
    if (entry->newer)
        entry->newer->older = entry->older;
    else
        queue->newest[urgency] = entry->older;
    if (!queue->oldest[urgency])
        atomic_fetch_and(&queue->filled_lists, ~(1u << urgency));
}

static void enqueue(mw_shared_queue *queue, mw_queued_range *entry, const mw_task *task) {
    mw_group_state *group = task->group;
    bool was_done = atomic_fetch_add(&group->unfinished, task->end) == 0;
    if (was_done && group->priority == MW_PRIORITY_LOW)
        atomic_store(&group->urgency, MW_URGENCY_LOW);

    atomic_store_explicit(&entry->cursor, 0, memory_order_relaxed);
    entry->task = *task;
    entry->newer_in_group = NULL;
    entry->claim_count = 0;
    entry->is_queued = true;
    if (group->newest)
        group->newest->newer_in_group = entry;
    else
        atomic_store(&group->oldest, entry);
    group->newest = entry;
    append_to_list(queue, atomic_load(&group->urgency), entry);
}

bool mw_shared_queue_add(mw_shared_queue *queue, const mw_task *task) {
    lock(queue);
    mw_queued_range *entry = atomic_load(&queue->spare);
    if (entry) {
        atomic_store_explicit(&queue->spare, entry->newer, memory_order_relaxed);
        enqueue(queue, entry, task);
    }
    mw_mutex_unlock(&queue->mutex);
    return entry != NULL;
}

void mw_shared_queue_hurry(mw_shared_queue *queue, mw_group_state *group) {
    lock(queue);
    if (atomic_load(&group->urgency) == MW_URGENCY_LOW) {
        atomic_store(&group->urgency, MW_URGENCY_HURRIED);
        mw_queued_range *entry = atomic_load(&group->oldest);
        /* A worker that looks while the lists are briefly empty must not go to sleep. */
        if (entry)
            atomic_fetch_or(&queue->filled_lists, 1u << MW_URGENCY_HURRIED);
        for (; entry; entry = entry->newer_in_group) {
            remove_from_list(queue, MW_URGENCY_LOW, entry);
            append_to_list(queue, MW_URGENCY_HURRIED, entry);
        }
    }
    mw_mutex_unlock(&queue->mutex);
}

static bool is_used_up(mw_queued_range *entry) {
    return atomic_load_explicit(&entry->cursor, memory_order_relaxed) >= entry->task.end;
}

/* Pieces come only from a group's oldest entry, so that is the one a used-up entry must be. */
static void retire(mw_shared_queue *queue, mw_queued_range *entry) {
    if (entry->is_queued) {
        mw_group_state *group = entry->task.group;
        remove_from_list(queue, atomic_load(&group->urgency), entry);
        atomic_store_explicit(&group->oldest, entry->newer_in_group, memory_order_relaxed);
        if (!entry->newer_in_group)
            group->newest = NULL;
        entry->is_queued = false;
    }
    if (entry->claim_count == 0)
        make_spare(queue, entry);
}

static bool claim_piece(mw_queued_range *entry, mw_task *piece) {
    const mw_task *task = &entry->task;
    uint64_t first = atomic_fetch_add_explicit(&entry->cursor, task->grain, memory_order_relaxed);
    if (first >= task->end)
        return false;
    *piece = *task;
    piece->first = (uint32_t)first;
    if (first + task->grain < task->end)
        piece->end = piece->first + task->grain;
    return true;
}

bool mw_shared_queue_join(mw_shared_queue *queue, mw_urgency urgency, mw_group_state *group,
                          mw_claim *claim) {
    bool is_claimed = false;
    claim->entry = NULL;
    lock(queue);
    while (!is_claimed) {
        mw_queued_range *entry = group ? atomic_load(&group->oldest) : queue->oldest[urgency];
        if (!entry)
            break;
        is_claimed = claim_piece(entry, &claim->piece);
        if (is_used_up(entry)) {
            retire(queue, entry);
        } else {
            entry->claim_count++;
            claim->entry = entry;
        }
    }
    mw_mutex_unlock(&queue->mutex);
    return is_claimed;
}

bool mw_shared_queue_claim_next(mw_claim *claim) {
    return claim->entry && claim_piece(claim->entry, &claim->piece);
}

void mw_shared_queue_leave(mw_shared_queue *queue, const mw_claim *claim) {
    if (!claim->entry)
        return;
    lock(queue);
    claim->entry->claim_count--;
    if (is_used_up(claim->entry))
        retire(queue, claim->entry);
    mw_mutex_unlock(&queue->mutex);
}
