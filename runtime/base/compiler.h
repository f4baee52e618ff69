/* The compiler extensions that marrow uses, each harmless where it is missing. */
#ifndef MW_BASE_COMPILER_H
#define MW_BASE_COMPILER_H

/* To MinGW, plain printf means Microsoft's old dialect, without %zu. Its stdio.h names the dialect
 * that is really linked. */
#if defined(__MINGW32__)
#include <stdio.h>
#define MW_PRINTF_DIALECT __MINGW_PRINTF_FORMAT
#else
#define MW_PRINTF_DIALECT __printf__
#endif

#if defined(__GNUC__)
#define MW_PRINTF(format_index)                                                                    \
    __attribute__((format(MW_PRINTF_DIALECT, format_index, (format_index) + 1)))
#else
#define MW_PRINTF(format_index)
#endif

/* Forced inlining makes many copies of each kernel, which take minutes to instrument. */
#if defined(MW_NO_FORCED_INLINE)
#define MW_INLINE static inline
#elif defined(__GNUC__)
#define MW_INLINE static inline __attribute__((always_inline))
#elif defined(_MSC_VER)
#define MW_INLINE static __forceinline
#else
#define MW_INLINE static inline
#endif

#if defined(__GNUC__)
#define MW_OUT_OF_LINE static __attribute__((noinline))
#define MW_UNLIKELY(condition) __builtin_expect(condition, 0)
#define MW_PREFETCH(address) __builtin_prefetch(address)
#elif defined(_MSC_VER)
#define MW_OUT_OF_LINE static __declspec(noinline)
#define MW_UNLIKELY(condition) (condition)
#define MW_PREFETCH(address) ((void)(address))
#else
#define MW_OUT_OF_LINE static
#define MW_UNLIKELY(condition) (condition)
#define MW_PREFETCH(address) ((void)(address))
#endif

#endif
