/* A Chase-Lev deque of fixed size. Its owner pushes and pops at the bottom; anyone steals the top.
 *
 * `top` and `bottom` use sequentially consistent operations where the usual form has fences, which
 * ThreadSanitizer cannot follow. That also orders a push before the check for sleepers
 * (sleep_gate.h). */
#ifndef MW_JOBS_DEQUE_H
#define MW_JOBS_DEQUE_H

#include "runtime/base/memory.h"
#include "runtime/jobs/task.h"

/* Atomic because a slow thief may read a slot that is being reused. It then loses the race for
 * `top` and discards what it read. */
typedef struct mw_deque_slot {
    _Atomic(mw_task_function *) function;
    _Atomic(void *) context;
    _Atomic(mw_group_state *) group;
    _Atomic(uint32_t) first;
    _Atomic(uint32_t) end;
    _Atomic(uint32_t) grain;
} mw_deque_slot;

typedef struct mw_deque {
    _Alignas(MW_ALIGNMENT) _Atomic(int64_t) top;
    _Alignas(MW_ALIGNMENT) _Atomic(int64_t) bottom;
    mw_deque_slot *slots;
    int64_t capacity; /* a power of two */
    /* The owner's last sight of `top`, which keeps a push off the thieves' cache line. */
    int64_t known_top;
} mw_deque;

static inline mw_deque_slot *mw_deque_slot_at(const mw_deque *deque, int64_t position) {
    return &deque->slots[position & (deque->capacity - 1)];
}

static inline void mw_deque_read(const mw_deque *deque, int64_t position, mw_task *task) {
    mw_deque_slot *slot = mw_deque_slot_at(deque, position);
    task->function = atomic_load_explicit(&slot->function, memory_order_relaxed);
    task->context = atomic_load_explicit(&slot->context, memory_order_relaxed);
    task->group = atomic_load_explicit(&slot->group, memory_order_relaxed);
    task->first = atomic_load_explicit(&slot->first, memory_order_relaxed);
    task->end = atomic_load_explicit(&slot->end, memory_order_relaxed);
    task->grain = atomic_load_explicit(&slot->grain, memory_order_relaxed);
}

static inline bool mw_deque_is_empty(mw_deque *deque) {
    int64_t top = atomic_load(&deque->top);
    return top >= atomic_load(&deque->bottom);
}

/* Owner only. False when full. */
static inline bool mw_deque_push(mw_deque *deque, const mw_task *task) {
    int64_t bottom = atomic_load_explicit(&deque->bottom, memory_order_relaxed);
    if (bottom - deque->known_top >= deque->capacity) {
        deque->known_top = atomic_load(&deque->top);
        if (bottom - deque->known_top >= deque->capacity)
            return false;
    }
    mw_deque_slot *slot = mw_deque_slot_at(deque, bottom);
    atomic_store_explicit(&slot->function, task->function, memory_order_relaxed);
    atomic_store_explicit(&slot->context, task->context, memory_order_relaxed);
    atomic_store_explicit(&slot->group, task->group, memory_order_relaxed);
    atomic_store_explicit(&slot->first, task->first, memory_order_relaxed);
    atomic_store_explicit(&slot->end, task->end, memory_order_relaxed);
    atomic_store_explicit(&slot->grain, task->grain, memory_order_relaxed);
    atomic_store(&deque->bottom, bottom + 1);
    return true;
}

/* Owner only. Takes the newest task. */
static inline bool mw_deque_pop(mw_deque *deque, mw_task *task) {
    int64_t last = atomic_load_explicit(&deque->bottom, memory_order_relaxed) - 1;
    if (last < atomic_load_explicit(&deque->top, memory_order_relaxed))
        return false;
    atomic_store(&deque->bottom, last);
    int64_t top = atomic_load(&deque->top);
    bool is_ours = top < last;
    if (!is_ours) {
        /* At most one task is left, and a thief may be after it. */
        is_ours = top == last && atomic_compare_exchange_strong(&deque->top, &top, top + 1);
        atomic_store_explicit(&deque->bottom, last + 1, memory_order_release);
    }
    if (is_ours)
        mw_deque_read(deque, last, task);
    return is_ours;
}

/* Takes the oldest task. False when empty. */
static inline bool mw_deque_steal(mw_deque *deque, mw_task *task) {
    int64_t top = atomic_load(&deque->top);
    while (top < atomic_load(&deque->bottom)) {
        mw_deque_read(deque, top, task);
        if (atomic_compare_exchange_strong(&deque->top, &top, top + 1))
            return true;
    }
    return false;
}

#endif
