/* Which instructions the processor has. */
#include "runtime/platform/cpu.h"

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))

#include <stdatomic.h>

enum {
    EAX,
    EBX,
    ECX,
    EDX
};

#if defined(__GNUC__) || defined(__clang__)
#include <cpuid.h>

static void read_cpuid(uint32_t leaf, uint32_t registers[4]) {
    __cpuid_count(leaf, 0, registers[EAX], registers[EBX], registers[ECX], registers[EDX]);
}

static uint32_t read_saved_state(void) {
    uint32_t low;
    __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
    return low;
}
#else
#include <intrin.h>

static void read_cpuid(uint32_t leaf, uint32_t registers[4]) {
    __cpuidex((int *)registers, (int)leaf, 0);
}

static uint32_t read_saved_state(void) {
    return (uint32_t)_xgetbv(0);
}
#endif

static bool detect_avx2(void) {
    const uint32_t fma_osxsave_avx = 1u << 12 | 1u << 27 | 1u << 28;
    const uint32_t xmm_ymm_state = 1u << 1 | 1u << 2;
    const uint32_t avx2 = 1u << 5;
    uint32_t registers[4];
    read_cpuid(0, registers);
    if (registers[EAX] < 7)
        return false;
    read_cpuid(1, registers);
    if ((registers[ECX] & fma_osxsave_avx) != fma_osxsave_avx)
        return false;
    if ((read_saved_state() & xmm_ymm_state) != xmm_ymm_state)
        return false;
    read_cpuid(7, registers);
    return (registers[EBX] & avx2) != 0;
}

/* Only where there is AVX2. */
static bool detect_avx512(void) {
    const uint32_t mask_zmm_state = 1u << 5 | 1u << 6 | 1u << 7;
    const uint32_t avx512f = 1u << 16;
    uint32_t registers[4];
    read_cpuid(7, registers);
    return registers[EBX] & avx512f && (read_saved_state() & mask_zmm_state) == mask_zmm_state;
}

enum {
    UNKNOWN,
    UP_TO_SSE2,
    UP_TO_AVX2,
    UP_TO_AVX512
};

/* The answer is kept because a hypervisor traps cpuid, which then takes microseconds. */
static int find_level(void) {
    static atomic_int known;
    int level = atomic_load_explicit(&known, memory_order_relaxed);
    if (level == UNKNOWN) {
        level = !detect_avx2() ? UP_TO_SSE2 : detect_avx512() ? UP_TO_AVX512 : UP_TO_AVX2;
        atomic_store_explicit(&known, level, memory_order_relaxed);
    }
    return level;
}

bool mw_cpu_has_avx2(void) {
    return find_level() >= UP_TO_AVX2;
}

bool mw_cpu_has_avx512(void) {
    return find_level() >= UP_TO_AVX512;
}

#else

bool mw_cpu_has_avx2(void) {
    return false;
}

bool mw_cpu_has_avx512(void) {
    return false;
}

#endif
