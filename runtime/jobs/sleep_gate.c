#include "runtime/jobs/sleep_gate.h"

#include "runtime/platform/cpu.h"

/* About what it costs to sleep and be woken. */
#define SPIN_SECONDS 50e-6
#define PAUSES_PER_LOOK 4

void mw_sleep_gate_init(mw_sleep_gate *gate) {
    *gate = (mw_sleep_gate){.mutex = MW_MUTEX_INITIALIZER, .condition = MW_CONDITION_INITIALIZER};
}

void mw_sleep_gate_destroy(mw_sleep_gate *gate) {
    mw_condition_destroy(&gate->condition);
    mw_mutex_destroy(&gate->mutex);
}

static void sleep_until_woken(mw_sleep_gate *gate) {
    uint64_t openings = gate->openings;
    while (gate->openings == openings && gate->passes == 0)
        mw_condition_wait(&gate->condition, &gate->mutex);
    if (gate->openings == openings)
        gate->passes--;
}

void mw_sleep_gate_wait(mw_sleep_gate *gate, bool (*is_ready)(void *context), void *context) {
    double deadline = mw_clock_seconds() + SPIN_SECONDS;
    do {
        for (int i = 0; i < PAUSES_PER_LOOK; i++)
            mw_thread_pause();
        if (is_ready(context))
            return;
    } while (mw_clock_seconds() < deadline);

    mw_mutex_lock(&gate->mutex);
    atomic_fetch_add(&gate->sleepers, 1);
    if (is_ready(context))
        atomic_fetch_sub(&gate->sleepers, 1);
    else
        sleep_until_woken(gate);
    mw_mutex_unlock(&gate->mutex);
}

void mw_sleep_gate_pass_one(mw_sleep_gate *gate) {
    mw_mutex_lock(&gate->mutex);
    if (atomic_load(&gate->sleepers) > 0) {
        atomic_fetch_sub(&gate->sleepers, 1);
        gate->passes++;
    }
    mw_mutex_unlock(&gate->mutex);
    mw_condition_wake_one(&gate->condition);
}

void mw_sleep_gate_open(mw_sleep_gate *gate) {
    mw_mutex_lock(&gate->mutex);
    atomic_store(&gate->sleepers, 0);
    gate->passes = 0;
    gate->openings++;
    mw_mutex_unlock(&gate->mutex);
    mw_condition_wake_all(&gate->condition);
}
