#include "runtime/platform/cpu.h"

#include <time.h>
#include <unistd.h>

#if defined(__linux__)
#include "runtime/platform/cpu_quota.h"

#include <sys/syscall.h>

/* Honours taskset and cpusets. The C library's wrapper would need _GNU_SOURCE. */
static long count_allowed(void) {
    unsigned long mask[128] = {0};
    if (syscall(SYS_sched_getaffinity, 0, sizeof mask, mask) < 0)
        return 0;
    long count = 0;
    for (size_t i = 0; i < sizeof mask / sizeof *mask; i++)
        for (unsigned long bits = mask[i]; bits; bits &= bits - 1)
            count++;
    return count;
}

static uint32_t count_paid_for(void) {
    return mw_cpu_quota("/proc/self/cgroup", "/proc/self/mountinfo");
}
#else
static long count_allowed(void) {
    return 0;
}

static uint32_t count_paid_for(void) {
    return UINT32_MAX;
}
#endif

uint32_t mw_cpu_count(void) {
    long count = count_allowed();
    if (count < 1)
        count = sysconf(_SC_NPROCESSORS_ONLN);
    uint32_t allowed = count < 1 ? 1 : (uint32_t)count;
    uint32_t quota = count_paid_for();
    return quota < allowed ? quota : allowed;
}

double mw_clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
