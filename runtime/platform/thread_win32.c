#include "runtime/platform/thread.h"

#include "runtime/base/error.h"
#include "runtime/platform/cpu.h"

#include <errno.h>
#include <process.h>
#include <string.h>
#include <windows.h>

_Static_assert(sizeof(mw_mutex) == sizeof(SRWLOCK), "mw_mutex holds an SRWLOCK");
_Static_assert(sizeof(mw_condition) == sizeof(CONDITION_VARIABLE), "mw_condition holds one");

static unsigned __stdcall enter(void *argument) {
    const mw_thread *thread = argument;
    thread->function(thread->context);
    return 0;
}

mw_status mw_thread_start(mw_thread *thread, mw_error *error) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): Windows returns this handle as an integer. */
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, enter, thread, 0, NULL);
    if (!thread->handle)
        return mw_fail(error, MW_ERROR_SYSTEM, "cannot start a thread: %s; ask for fewer workers",
                       strerror(errno));
    mw_cpu_place_thread(thread->handle);
    return MW_OK;
}

void mw_thread_join(mw_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void mw_thread_yield(void) {
    SwitchToThread();
}

void mw_mutex_destroy(mw_mutex *mutex) {
    (void)mutex;
}

void mw_mutex_lock(mw_mutex *mutex) {
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

bool mw_mutex_try_lock(mw_mutex *mutex) {
    return TryAcquireSRWLockExclusive((SRWLOCK *)mutex) != 0;
}

void mw_mutex_unlock(mw_mutex *mutex) {
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void mw_condition_destroy(mw_condition *condition) {
    (void)condition;
}

void mw_condition_wait(mw_condition *condition, mw_mutex *mutex) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, INFINITE, 0);
}

void mw_condition_wake_one(mw_condition *condition) {
    WakeConditionVariable((CONDITION_VARIABLE *)condition);
}

void mw_condition_wake_all(mw_condition *condition) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}
