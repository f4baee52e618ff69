/* Where threads wait for a condition that other threads make true without taking a lock.
 *
 * A waker changes the condition, then reads `sleepers`. A sleeper raises `sleepers`, then reads the
 * condition. With all four sequentially consistent, at least one of them sees the other. */
#ifndef MW_JOBS_SLEEP_GATE_H
#define MW_JOBS_SLEEP_GATE_H

#include "runtime/base/memory.h"
#include "runtime/platform/thread.h"

#include <stdatomic.h>

typedef struct mw_sleep_gate {
    /* Those not yet sent a wake-up, so that a burst of tasks makes one system call a sleeper. */
    _Alignas(MW_ALIGNMENT) _Atomic(uint32_t) sleepers;
    uint32_t passes;   /* wake-ups for one sleeper, sent and not yet used */
    uint64_t openings; /* wake-ups for all sleepers */
    mw_mutex mutex;
    mw_condition condition;
} mw_sleep_gate;

void mw_sleep_gate_init(mw_sleep_gate *gate);
void mw_sleep_gate_destroy(mw_sleep_gate *gate);

/* Spins briefly, then sleeps. Returns when `is_ready` or when woken, so call it in a loop. */
void mw_sleep_gate_wait(mw_sleep_gate *gate, bool (*is_ready)(void *context), void *context);

void mw_sleep_gate_pass_one(mw_sleep_gate *gate);
void mw_sleep_gate_open(mw_sleep_gate *gate);

/* Only for a gate whose sleepers all wait for the same thing. */
static inline void mw_sleep_gate_wake_one(mw_sleep_gate *gate) {
    if (atomic_load(&gate->sleepers) > 0)
        mw_sleep_gate_pass_one(gate);
}

static inline void mw_sleep_gate_wake_all(mw_sleep_gate *gate) {
    if (atomic_load(&gate->sleepers) > 0)
        mw_sleep_gate_open(gate);
}

#endif
