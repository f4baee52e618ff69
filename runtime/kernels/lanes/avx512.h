/* The words of scalar.h that skin/skin_avx512.c needs, on AVX-512F. The lanes hold two blocks, so
 * loads and stores are its own. Every result has the bits that avx2.h gives. */
#ifndef MW_KERNELS_LANES_AVX512_H
#define MW_KERNELS_LANES_AVX512_H

#include "runtime/kernels/lanes/avx512_stores.h"

#include <immintrin.h>
#include <marrow/base.h>

typedef __m512 lanes;
typedef __m512i words;

MW_INLINE lanes lanes_splat(float value) {
    return _mm512_set1_ps(value);
}

MW_INLINE lanes lanes_add(lanes a, lanes b) {
    return _mm512_add_ps(a, b);
}

MW_INLINE lanes lanes_subtract(lanes a, lanes b) {
    return _mm512_sub_ps(a, b);
}

MW_INLINE lanes lanes_multiply(lanes a, lanes b) {
    return _mm512_mul_ps(a, b);
}

MW_INLINE lanes lanes_divide(lanes a, lanes b) {
    return _mm512_div_ps(a, b);
}

MW_INLINE lanes lanes_min(lanes a, lanes b) {
    return _mm512_min_ps(a, b);
}

MW_INLINE lanes lanes_max(lanes a, lanes b) {
    return _mm512_max_ps(a, b);
}

MW_INLINE lanes lanes_add_product(lanes sum, lanes a, lanes b) {
    return _mm512_fmadd_ps(a, b, sum);
}

MW_INLINE lanes lanes_subtract_product(lanes sum, lanes a, lanes b) {
    return _mm512_fnmadd_ps(a, b, sum);
}

MW_INLINE lanes lanes_sqrt(lanes a) {
    return _mm512_sqrt_ps(a);
}

MW_INLINE words words_of_floats(lanes value) {
    return _mm512_castps_si512(value);
}

MW_INLINE words words_splat(uint32_t value) {
    return _mm512_set1_epi32((int)value);
}

MW_INLINE words words_of_halves(__m256i low, __m256i high) {
    return _mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
}

MW_INLINE __m256i half_of_words(words value, size_t half) {
    return half ? _mm512_extracti64x4_epi64(value, 1) : _mm512_castsi512_si256(value);
}

MW_INLINE __m256i estimate_half(lanes a, size_t half) {
    __m256 own = _mm256_castsi256_ps(half_of_words(words_of_floats(a), half));
    return _mm256_castps_si256(_mm256_rsqrt_ps(own));
}

/* AVX-512 has a finer estimate, but a normal would then depend on which kernel skins its block. */
MW_INLINE lanes lanes_inverse_sqrt(lanes a) {
    lanes guess = _mm512_castsi512_ps(words_of_halves(estimate_half(a, 0), estimate_half(a, 1)));
    lanes step = lanes_subtract_product(lanes_splat(3), lanes_multiply(a, guess), guess);
    return lanes_multiply(lanes_multiply(guess, lanes_splat(0.5f)), step);
}

MW_INLINE lanes lanes_times_sign(lanes value, lanes sign) {
    words flip = _mm512_and_si512(words_of_floats(sign), words_splat(1u << 31));
    return _mm512_castsi512_ps(_mm512_xor_si512(words_of_floats(value), flip));
}

MW_INLINE words words_with_field(words others, lanes value, int low, int bits) {
    words field = _mm512_and_si512(_mm512_cvtps_epi32(value), words_splat((1u << bits) - 1));
    return _mm512_or_si512(others, _mm512_slli_epi32(field, (unsigned)low));
}

/* Eight values from each of two places. */
MW_INLINE words words_load_pair(const uint32_t *low, const uint32_t *high) {
    return words_of_halves(_mm256_loadu_si256((const __m256i *)low),
                           _mm256_loadu_si256((const __m256i *)high));
}

MW_INLINE lanes lanes_load_u16_pair(const uint16_t *low, const uint16_t *high) {
    __m256i narrow = _mm256_loadu2_m128i((const __m128i *)high, (const __m128i *)low);
    return _mm512_cvtepi32_ps(_mm512_cvtepu16_epi32(narrow));
}

/* As lanes_load_field and lanes_load_raised, from words in hand. */
MW_INLINE lanes lanes_of_field(words from, int low, int bits) {
    words top = _mm512_slli_epi32(from, (unsigned)(32 - low - bits));
    return _mm512_cvtepi32_ps(_mm512_srai_epi32(top, (unsigned)(32 - bits)));
}

MW_INLINE lanes lanes_of_raised(words from, int bits) {
    return _mm512_cvtepi32_ps(_mm512_slli_epi32(from, (unsigned)(32 - bits)));
}

MW_INLINE void matrix_scale_difference(const mw_matrix *a, const mw_matrix *b, float factor,
                                       mw_matrix *result) {
    for (int row = 0; row < 3; row++) {
        __m128 difference = _mm_sub_ps(_mm_loadu_ps(a->rows[row]), _mm_loadu_ps(b->rows[row]));
        _mm_storeu_ps(result->rows[row], _mm_mul_ps(difference, _mm_set1_ps(factor)));
    }
}

#endif
