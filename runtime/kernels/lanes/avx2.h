/* The vocabulary of scalar.h on AVX2 and FMA. */
#ifndef MW_KERNELS_LANES_AVX2_H
#define MW_KERNELS_LANES_AVX2_H

#include "runtime/kernels/lanes/x86_stores.h"

#include <immintrin.h>
#include <marrow/base.h>

#define LANE_COUNT 8u
typedef __m256 lanes;
typedef __m256i words;

MW_INLINE lanes lanes_splat(float value) {
    return _mm256_set1_ps(value);
}

MW_INLINE lanes lanes_load(const float *from) {
    return _mm256_loadu_ps(from);
}

MW_INLINE lanes lanes_load_u16(const uint16_t *from) {
    return _mm256_cvtepi32_ps(_mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i *)from)));
}

MW_INLINE lanes lanes_load_field(const uint32_t *from, int low, int bits) {
    words top = _mm256_slli_epi32(_mm256_loadu_si256((const words *)from), 32 - low - bits);
    return _mm256_cvtepi32_ps(_mm256_srai_epi32(top, 32 - bits));
}

MW_INLINE lanes lanes_load_raised(const uint32_t *from, int bits) {
    return _mm256_cvtepi32_ps(
        _mm256_slli_epi32(_mm256_loadu_si256((const words *)from), 32 - bits));
}

MW_INLINE void lanes_store(float *to, lanes value) {
    _mm256_storeu_ps(to, value);
}

MW_INLINE lanes lanes_add(lanes a, lanes b) {
    return _mm256_add_ps(a, b);
}

MW_INLINE lanes lanes_subtract(lanes a, lanes b) {
    return _mm256_sub_ps(a, b);
}

MW_INLINE lanes lanes_multiply(lanes a, lanes b) {
    return _mm256_mul_ps(a, b);
}

MW_INLINE lanes lanes_divide(lanes a, lanes b) {
    return _mm256_div_ps(a, b);
}

MW_INLINE lanes lanes_add_product(lanes sum, lanes a, lanes b) {
    return _mm256_fmadd_ps(a, b, sum);
}

MW_INLINE lanes lanes_subtract_product(lanes sum, lanes a, lanes b) {
    return _mm256_fnmadd_ps(a, b, sum);
}

MW_INLINE lanes lanes_sqrt(lanes a) {
    return _mm256_sqrt_ps(a);
}

/* The estimate, and one step of Newton's method. */
MW_INLINE lanes lanes_inverse_sqrt(lanes a) {
    lanes guess = _mm256_rsqrt_ps(a);
    lanes half = lanes_multiply(guess, lanes_splat(0.5f));
    return lanes_multiply(half,
                          lanes_subtract_product(lanes_splat(3), lanes_multiply(a, guess), guess));
}

MW_INLINE lanes lanes_min(lanes a, lanes b) {
    return _mm256_min_ps(a, b);
}

MW_INLINE lanes lanes_max(lanes a, lanes b) {
    return _mm256_max_ps(a, b);
}

MW_INLINE lanes lanes_if_greater(lanes a, lanes b, lanes then, lanes otherwise) {
    return _mm256_blendv_ps(otherwise, then, _mm256_cmp_ps(a, b, _CMP_GT_OQ));
}

MW_INLINE bool lanes_any_greater(lanes a, lanes b) {
    return _mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_GT_OQ)) != 0;
}

MW_INLINE lanes lanes_times_sign(lanes value, lanes sign) {
    return _mm256_xor_ps(value, _mm256_and_ps(sign, lanes_splat(-0.0f)));
}

MW_INLINE words words_of_floats(lanes value) {
    return _mm256_castps_si256(value);
}

MW_INLINE words words_splat(uint32_t value) {
    return _mm256_set1_epi32((int)value);
}

MW_INLINE words words_with_field(words others, lanes value, int low, int bits) {
    words field = _mm256_and_si256(_mm256_cvtps_epi32(value), words_splat((1u << bits) - 1));
    return _mm256_or_si256(others, _mm256_slli_epi32(field, low));
}

/* Within each 128 bits: four lanes of `count` words become `count` chunks in memory order. */
MW_INLINE void interleave(const words *values, size_t count, words *chunks) {
    if (count == 3) {
        lanes x = _mm256_castsi256_ps(values[0]);
        lanes y = _mm256_castsi256_ps(values[1]);
        lanes z = _mm256_castsi256_ps(values[2]);
        lanes xy = _mm256_shuffle_ps(x, y, _MM_SHUFFLE(2, 0, 2, 0));
        lanes yz = _mm256_shuffle_ps(y, z, _MM_SHUFFLE(3, 1, 3, 1));
        lanes zx = _mm256_shuffle_ps(z, x, _MM_SHUFFLE(3, 1, 2, 0));
        chunks[0] = words_of_floats(_mm256_shuffle_ps(xy, zx, _MM_SHUFFLE(2, 0, 2, 0)));
        chunks[1] = words_of_floats(_mm256_shuffle_ps(yz, xy, _MM_SHUFFLE(3, 1, 2, 0)));
        chunks[2] = words_of_floats(_mm256_shuffle_ps(zx, yz, _MM_SHUFFLE(3, 1, 3, 1)));
        return;
    }
    /* Words go in pairs, two pairs to a chunk. `pairs[k]` holds pair k of two neighbouring lanes.
     */
    size_t pair_count = count / 2;
    for (size_t half = 0; half < 2; half++) {
        words pairs[5];
        for (size_t k = 0; k < pair_count; k++)
            pairs[k] = half ? _mm256_unpackhi_epi32(values[2 * k], values[2 * k + 1])
                            : _mm256_unpacklo_epi32(values[2 * k], values[2 * k + 1]);
        for (size_t k = 0; k < pair_count; k++) {
            words first = pairs[2 * k % pair_count];
            words second = pairs[(2 * k + 1) % pair_count];
            words *chunk = &chunks[half * pair_count + k];
            if (2 * k + 1 < pair_count)
                *chunk = _mm256_unpacklo_epi64(first, second);
            else if (2 * k >= pair_count)
                *chunk = _mm256_unpackhi_epi64(first, second);
            else
                *chunk = _mm256_blend_epi32(first, second, 0xCC);
        }
    }
}

MW_INLINE void lanes_store_quads(float *to, const lanes values[4]) {
    words columns[4];
    words quads[4];
    for (size_t i = 0; i < 4; i++)
        columns[i] = words_of_floats(values[i]);
    interleave(columns, 4, quads);
    for (size_t i = 0; i < 4; i++)
        _mm256_storeu_si256((words *)to + i, quads[i]);
}

/* Shuffles stay within 128 bits, so lanes 0 and 4 come out together. */
MW_INLINE size_t quad_of_lane(size_t lane) {
    return lane % 4 * 2 + lane / 4;
}

MW_INLINE void lanes_load_quads(const char *from, size_t stride, lanes values[4]) {
    words quads[4];
    words columns[4];
    for (size_t i = 0; i < 4; i++)
        quads[i] = words_of_floats(_mm256_loadu2_m128((const float *)(from + (i + 4) * stride),
                                                      (const float *)(from + i * stride)));
    interleave(quads, 4, columns);
    for (size_t i = 0; i < 4; i++)
        values[i] = _mm256_castsi256_ps(columns[i]);
}

MW_INLINE void words_store_strided(char *to, size_t stride, const words *values, size_t count) {
    __m128i low[4];
    __m128i high[4];
    for (size_t i = 0; i < count; i++) {
        low[i] = _mm256_castsi256_si128(values[i]);
        high[i] = _mm256_extracti128_si256(values[i], 1);
    }
    store_four_strided(to, stride, low, count);
    store_four_strided(to + 4 * stride, stride, high, count);
}

/* Memory order is every chunk's low half, then every high half. This is 32 bytes of that. */
MW_INLINE words join_halves(const words *chunks, size_t count, size_t index) {
    words first = chunks[2 * index % count];
    words second = chunks[(2 * index + 1) % count];
    if (2 * index + 1 < count)
        return _mm256_permute2x128_si256(first, second, 0x20);
    if (2 * index >= count)
        return _mm256_permute2x128_si256(first, second, 0x31);
    return _mm256_blend_epi32(first, second, 0xF0);
}

MW_INLINE void words_store_tight(char *to, const words *values, size_t count, bool streaming) {
    words chunks[10];
    interleave(values, count, chunks);
    if (streaming) {
        prepare_later_page(to);
        for (size_t i = 0; i < count; i++)
            _mm256_stream_si256((words *)to + i, join_halves(chunks, count, i));
    } else {
        prepare_later_lines(to, count * sizeof(words));
        for (size_t i = 0; i < count; i++)
            _mm256_storeu_si256((words *)(to + i * sizeof(words)), join_halves(chunks, count, i));
    }
}

MW_INLINE void words_fence(void) {
    _mm_sfence();
}

MW_INLINE void matrix_scale_difference(const mw_matrix *a, const mw_matrix *b, float factor,
                                       mw_matrix *result) {
    lanes upper = lanes_subtract(lanes_load(a->rows[0]), lanes_load(b->rows[0]));
    __m128 last = _mm_sub_ps(_mm_loadu_ps(a->rows[2]), _mm_loadu_ps(b->rows[2]));
    lanes_store(result->rows[0], lanes_multiply(upper, lanes_splat(factor)));
    _mm_storeu_ps(result->rows[2], _mm_mul_ps(last, _mm_set1_ps(factor)));
}

/* Rows 0 and 1 share a register. */
MW_INLINE void matrix_multiply(const mw_matrix *a, const float *b0, const float *b1,
                               const float *b2, mw_matrix *product) {
    lanes x = _mm256_broadcast_ps((const __m128 *)b0);
    lanes y = _mm256_broadcast_ps((const __m128 *)b1);
    lanes z = _mm256_broadcast_ps((const __m128 *)b2);
    lanes factors = lanes_load(a->rows[0]);
    lanes sum = _mm256_blend_ps(_mm256_setzero_ps(), factors, 0x88);
    sum = lanes_add_product(sum, _mm256_shuffle_ps(factors, factors, 0x00), x);
    sum = lanes_add_product(sum, _mm256_shuffle_ps(factors, factors, 0x55), y);
    sum = lanes_add_product(sum, _mm256_shuffle_ps(factors, factors, 0xAA), z);
    const float *row = a->rows[2];
    __m128 last = _mm_blend_ps(_mm_setzero_ps(), _mm_loadu_ps(row), 0x8);
    last = _mm_fmadd_ps(_mm_broadcast_ss(row), _mm256_castps256_ps128(x), last);
    last = _mm_fmadd_ps(_mm_broadcast_ss(row + 1), _mm256_castps256_ps128(y), last);
    last = _mm_fmadd_ps(_mm_broadcast_ss(row + 2), _mm256_castps256_ps128(z), last);
    lanes_store(product->rows[0], sum);
    _mm_storeu_ps(product->rows[2], last);
}

#endif
