/* Wine has one processor group and no quotas, so cpu_win32.c is compiled here against an imitation
 * of a machine with groups of 64 and 32 processors. */
#include "tests/support/test.h"

#include <windows.h>

static DWORD_PTR process_mask;
static JOBOBJECT_CPU_RATE_CONTROL_INFORMATION job_rate;
static GROUP_AFFINITY placed;

static BOOL give_masks(DWORD_PTR *allowed, DWORD_PTR *present) {
    *allowed = process_mask;
    *present = process_mask ? UINT32_MAX : 0;
    return TRUE;
}

/* The process starts in the second group. */
#define GetThreadGroupAffinity(thread, own) ((own)->Group = 1, TRUE)
#define GetProcessAffinityMask(process, allowed, present) give_masks(allowed, present)
#define GetActiveProcessorGroupCount() 2
#define GetActiveProcessorCount(group) ((group) == 0 ? 64u : (group) == 1 ? 32u : 96u)
#define SetThreadGroupAffinity(thread, wanted, old) ((void)(thread), placed = *(wanted))
#define QueryInformationJobObject(job, kind, rate, size, length) (*(rate) = job_rate, TRUE)
#include "runtime/platform/cpu_win32.c" /* NOLINT(bugprone-suspicious-include) */

static void every_group_counts_unless_the_process_is_confined(void **state) {
    (void)state;
    process_mask = UINT32_MAX;
    assert_int_equal(mw_cpu_count(), 96);
    process_mask = 0; /* it has threads in both groups */
    assert_int_equal(mw_cpu_count(), 96);
    process_mask = 0x13;
    assert_int_equal(mw_cpu_count(), 3);
    mw_cpu_place_thread(NULL);
    assert_int_equal(placed.Mask, 0);
}

static void threads_fill_their_own_group_and_then_the_next(void **state) {
    (void)state;
    process_mask = UINT32_MAX;
    /* Thread 0 is the caller. */
    for (int thread = 1; thread <= 96; thread++) {
        mw_cpu_place_thread(NULL);
        bool is_home = thread % 96 < 32;
        assert_int_equal(placed.Group, is_home);
        assert_int_equal(placed.Mask, is_home ? UINT32_MAX : UINT64_MAX);
    }
}

static void a_jobs_hard_cap_counts_and_its_weight_does_not(void **state) {
    (void)state;
    process_mask = UINT32_MAX;
    job_rate.CpuRate = 260; /* 2.6% of 96 processors is 2.5 */
    job_rate.ControlFlags =
        JOB_OBJECT_CPU_RATE_CONTROL_ENABLE | JOB_OBJECT_CPU_RATE_CONTROL_HARD_CAP;
    assert_int_equal(mw_cpu_count(), 3);
    job_rate.ControlFlags =
        JOB_OBJECT_CPU_RATE_CONTROL_ENABLE | JOB_OBJECT_CPU_RATE_CONTROL_WEIGHT_BASED;
    assert_int_equal(mw_cpu_count(), 96);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_group_counts_unless_the_process_is_confined),
        cmocka_unit_test(threads_fill_their_own_group_and_then_the_next),
        cmocka_unit_test(a_jobs_hard_cap_counts_and_its_weight_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
