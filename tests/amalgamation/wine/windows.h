/* Makes Wine 8's <windows.h> stand in for Microsoft's under clang-cl. */
#pragma once
#pragma clang system_header

/* For clang it would define a function that clang-cl has built in. */
#pragma push_macro("__clang__")
#undef __clang__
#include_next <windows.h>
#pragma pop_macro("__clang__")

/* What Microsoft's has, and it lacks. */
typedef struct {
    DWORD ControlFlags;
    DWORD CpuRate;
} JOBOBJECT_CPU_RATE_CONTROL_INFORMATION;
#define JobObjectCpuRateControlInformation ((JOBOBJECTINFOCLASS)15)
#define JOB_OBJECT_CPU_RATE_CONTROL_ENABLE 0x1
#define JOB_OBJECT_CPU_RATE_CONTROL_HARD_CAP 0x4
WINBASEAPI WORD WINAPI GetActiveProcessorGroupCount(void);
WINBASEAPI BOOL WINAPI GetThreadGroupAffinity(HANDLE, GROUP_AFFINITY *);
WINBASEAPI BOOL WINAPI SetThreadGroupAffinity(HANDLE, const GROUP_AFFINITY *, GROUP_AFFINITY *);
