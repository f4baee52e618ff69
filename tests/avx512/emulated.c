/* The AVX-512 kernel, with SIMDe in place of the instructions. */
#include <immintrin.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

/* What SIMDe 0.7.4 lacks, from the AVX2 instruction on each half. */

static __m256i half_of(simde__m512i value, int half) {
    return half ? simde_mm512_extracti64x4_epi64(value, 1) : simde_mm512_castsi512_si256(value);
}

static simde__m512i join(__m256i low, __m256i high) {
    return simde_mm512_inserti64x4(simde_mm512_castsi256_si512(low), high, 1);
}

static simde__m512i shift_right(simde__m512i value, unsigned bits) {
    return join(_mm256_srai_epi32(half_of(value, 0), (int)bits),
                _mm256_srai_epi32(half_of(value, 1), (int)bits));
}

static simde__m512i widen(__m256i value) {
    return join(_mm256_cvtepu16_epi32(_mm256_castsi256_si128(value)),
                _mm256_cvtepu16_epi32(_mm256_extracti128_si256(value, 1)));
}

static simde__m512 to_floats(simde__m512i value) {
    return simde_mm512_castsi512_ps(
        join(_mm256_castps_si256(_mm256_cvtepi32_ps(half_of(value, 0))),
             _mm256_castps_si256(_mm256_cvtepi32_ps(half_of(value, 1)))));
}

static simde__m512i to_integers(simde__m512 value) {
    simde__m512i bits = simde_mm512_castps_si512(value);
    return join(_mm256_cvtps_epi32(_mm256_castsi256_ps(half_of(bits, 0))),
                _mm256_cvtps_epi32(_mm256_castsi256_ps(half_of(bits, 1))));
}

/* The instruction faults on any other address. */
static void stream(void *to, simde__m512i value) {
    if ((uintptr_t)to % sizeof value)
        abort();
    memcpy(to, &value, sizeof value);
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#undef _mm512_srai_epi32
#undef _mm512_cvtepu16_epi32
#undef _mm512_cvtepi32_ps
#undef _mm512_cvtps_epi32
#undef _mm512_stream_si512
#define _mm512_srai_epi32 shift_right
#define _mm512_cvtepu16_epi32 widen
#define _mm512_cvtepi32_ps to_floats
#define _mm512_cvtps_epi32 to_integers
#define _mm512_stream_si512 stream
#define __m512 simde__m512
#define __m512i simde__m512i
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

#define mw_skin_blocks_avx512 skin_blocks_emulated
#include "runtime/kernels/skin/skin_avx512.c" // NOLINT(bugprone-suspicious-include)
