#ifndef MW_PLATFORM_CPU_H
#define MW_PLATFORM_CPU_H

#include <marrow/base.h>

/* Whether the processor and the operating system both support AVX2 and FMA. Cheap to call. */
bool mw_cpu_has_avx2(void);
/* The same for those and AVX-512F. */
bool mw_cpu_has_avx512(void);

/* The hardware threads this process may run on, or its container's quota if that is less; at
 * least 1. It reads files, so keep the answer. */
uint32_t mw_cpu_count(void);

#if defined(_WIN32)
/* Gives a new thread a processor group. Before Windows 11, it would stay in its parent's. */
void mw_cpu_place_thread(void *handle);
#endif

/* Seconds on a monotonic clock with an arbitrary origin. */
double mw_clock_seconds(void);

#endif
