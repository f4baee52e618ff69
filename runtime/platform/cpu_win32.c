#include "runtime/platform/cpu.h"

#include <windows.h>

/* The processors that someone has confined this process to; 0 if nobody has. Windows gives the
 * masks of just one group, of at most 64 processors, or empty ones when threads are in several. */
static DWORD_PTR confining_mask(void) {
    DWORD_PTR allowed = 0;
    DWORD_PTR present = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present);
    return allowed == present ? 0 : allowed;
}

/* A container is a job, whose cap is in ten-thousandths of the whole machine. */
static DWORD count_paid_for(DWORD total) {
    JOBOBJECT_CPU_RATE_CONTROL_INFORMATION rate;
    const DWORD capped = JOB_OBJECT_CPU_RATE_CONTROL_ENABLE | JOB_OBJECT_CPU_RATE_CONTROL_HARD_CAP;
    if (QueryInformationJobObject(NULL, JobObjectCpuRateControlInformation, &rate, sizeof rate,
                                  NULL) &&
        (rate.ControlFlags & capped) == capped)
        return (total * rate.CpuRate + 9999) / 10000;
    return total;
}

uint32_t mw_cpu_count(void) {
    DWORD allowed = 0;
    for (DWORD_PTR mask = confining_mask(); mask; mask &= mask - 1)
        allowed++;
    DWORD count = count_paid_for(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS));
    if (allowed && allowed < count)
        count = allowed;
    return count == 0 ? 1 : count;
}

/* Threads take the processors in turn, from the caller's group on, so a small pool stays there. */
void mw_cpu_place_thread(void *handle) {
    static LONG placed_count;
    WORD group_count = GetActiveProcessorGroupCount();
    GROUP_AFFINITY own;
    if (group_count < 2 || confining_mask() || !GetThreadGroupAffinity(GetCurrentThread(), &own))
        return;
    DWORD turn =
        (DWORD)InterlockedIncrement(&placed_count) % GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    WORD group = own.Group;
    for (; turn >= GetActiveProcessorCount(group); group = (WORD)((group + 1) % group_count))
        turn -= GetActiveProcessorCount(group);
    size_t absent_count = 8 * sizeof(KAFFINITY) - GetActiveProcessorCount(group);
    GROUP_AFFINITY wanted = {.Mask = ~(KAFFINITY)0 >> absent_count, .Group = group};
    /* If Windows refuses, the thread still runs where it is. */
    SetThreadGroupAffinity(handle, &wanted, NULL);
}

double mw_clock_seconds(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER ticks_per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_per_second);
    return (double)ticks.QuadPart / (double)ticks_per_second.QuadPart;
}
