/* What SSE2 and AVX2 share for storing. Strided stores move at most 128 bits each. */
#ifndef MW_KERNELS_LANES_X86_STORES_H
#define MW_KERNELS_LANES_X86_STORES_H

#include "runtime/base/compiler.h"

#include <emmintrin.h>
#include <stdint.h>
#include <string.h>

/* Streaming stores stall while each new page's address is translated. A prefetch starts that
 * early. It cannot fault, and it takes only one line of each page into the cache. */
MW_INLINE void prepare_later_page(const char *to) {
    const uintptr_t page_bytes = 4096;
    uintptr_t later = ((uintptr_t)to + 2 * page_bytes) | (page_bytes - 1);
    _mm_prefetch((const char *)later, _MM_HINT_NTA); // NOLINT(performance-no-int-to-ptr)
}

/* Ordinary stores wait for their cache lines, and the processor's own prefetch stops at a page. */
MW_INLINE void prepare_later_lines(const char *to, size_t size_bytes) {
    for (size_t offset = 0; offset < size_bytes; offset += 64) {
        uintptr_t later = (uintptr_t)to + 4096 + offset;
        _mm_prefetch((const char *)later, _MM_HINT_T1); // NOLINT(performance-no-int-to-ptr)
    }
}

MW_INLINE void store_four_strided(char *to, size_t stride, const __m128i *values, size_t count) {
    for (size_t half = 0; count >= 2 && half < 2; half++) {
        char *even = to + 2 * half * stride;
        __m128i xy = half ? _mm_unpackhi_epi32(values[0], values[1])
                          : _mm_unpacklo_epi32(values[0], values[1]);
        if (count == 4) {
            __m128i zw = half ? _mm_unpackhi_epi32(values[2], values[3])
                              : _mm_unpacklo_epi32(values[2], values[3]);
            _mm_storeu_si128((__m128i *)even, _mm_unpacklo_epi64(xy, zw));
            _mm_storeu_si128((__m128i *)(even + stride), _mm_unpackhi_epi64(xy, zw));
        } else {
            uint64_t pairs[2];
            memcpy(pairs, &xy, sizeof pairs);
            memcpy(even, &pairs[0], sizeof *pairs);
            memcpy(even + stride, &pairs[1], sizeof *pairs);
        }
    }
    if (count % 2) {
        uint32_t last[4];
        memcpy(last, &values[count - 1], sizeof last);
        for (size_t lane = 0; lane < 4; lane++)
            memcpy(to + lane * stride + (count - 1) * sizeof *last, &last[lane], sizeof *last);
    }
}

#endif
