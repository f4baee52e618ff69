/* The vocabulary of scalar.h on SSE2. Positions come out bit for bit as there. */
#ifndef MW_KERNELS_LANES_SSE2_H
#define MW_KERNELS_LANES_SSE2_H

#include "runtime/kernels/lanes/x86_stores.h"

#include <emmintrin.h>
#include <marrow/base.h>

#define LANE_COUNT 4u
typedef __m128 lanes;
typedef __m128i words;

MW_INLINE lanes lanes_splat(float value) {
    return _mm_set1_ps(value);
}

MW_INLINE lanes lanes_load(const float *from) {
    return _mm_loadu_ps(from);
}

MW_INLINE lanes lanes_load_u16(const uint16_t *from) {
    words narrow = _mm_loadl_epi64((const words *)from);
    return _mm_cvtepi32_ps(_mm_unpacklo_epi16(narrow, _mm_setzero_si128()));
}

MW_INLINE lanes lanes_load_field(const uint32_t *from, int low, int bits) {
    words top = _mm_slli_epi32(_mm_loadu_si128((const words *)from), 32 - low - bits);
    return _mm_cvtepi32_ps(_mm_srai_epi32(top, 32 - bits));
}

MW_INLINE lanes lanes_load_raised(const uint32_t *from, int bits) {
    return _mm_cvtepi32_ps(_mm_slli_epi32(_mm_loadu_si128((const words *)from), 32 - bits));
}

MW_INLINE void lanes_store(float *to, lanes value) {
    _mm_storeu_ps(to, value);
}

MW_INLINE lanes lanes_add(lanes a, lanes b) {
    return _mm_add_ps(a, b);
}

MW_INLINE lanes lanes_subtract(lanes a, lanes b) {
    return _mm_sub_ps(a, b);
}

MW_INLINE lanes lanes_multiply(lanes a, lanes b) {
    return _mm_mul_ps(a, b);
}

MW_INLINE lanes lanes_divide(lanes a, lanes b) {
    return _mm_div_ps(a, b);
}

MW_INLINE lanes lanes_add_product(lanes sum, lanes a, lanes b) {
    return _mm_add_ps(sum, _mm_mul_ps(a, b));
}

MW_INLINE lanes lanes_subtract_product(lanes sum, lanes a, lanes b) {
    return _mm_sub_ps(sum, _mm_mul_ps(a, b));
}

MW_INLINE lanes lanes_sqrt(lanes a) {
    return _mm_sqrt_ps(a);
}

/* The estimate, and one step of Newton's method. */
MW_INLINE lanes lanes_inverse_sqrt(lanes a) {
    lanes guess = _mm_rsqrt_ps(a);
    lanes half = lanes_multiply(guess, lanes_splat(0.5f));
    return lanes_multiply(half,
                          lanes_subtract_product(lanes_splat(3), lanes_multiply(a, guess), guess));
}

MW_INLINE lanes lanes_min(lanes a, lanes b) {
    return _mm_min_ps(a, b);
}

MW_INLINE lanes lanes_max(lanes a, lanes b) {
    return _mm_max_ps(a, b);
}

MW_INLINE lanes lanes_if_greater(lanes a, lanes b, lanes then, lanes otherwise) {
    lanes mask = _mm_cmpgt_ps(a, b);
    return _mm_or_ps(_mm_and_ps(mask, then), _mm_andnot_ps(mask, otherwise));
}

MW_INLINE bool lanes_any_greater(lanes a, lanes b) {
    return _mm_movemask_ps(_mm_cmpgt_ps(a, b)) != 0;
}

MW_INLINE lanes lanes_times_sign(lanes value, lanes sign) {
    return _mm_xor_ps(value, _mm_and_ps(sign, lanes_splat(-0.0f)));
}

MW_INLINE words words_of_floats(lanes value) {
    return _mm_castps_si128(value);
}

MW_INLINE words words_splat(uint32_t value) {
    return _mm_set1_epi32((int)value);
}

MW_INLINE words words_with_field(words others, lanes value, int low, int bits) {
    words field = _mm_and_si128(_mm_cvtps_epi32(value), words_splat((1u << bits) - 1));
    return _mm_or_si128(others, _mm_slli_epi32(field, low));
}

/* Within each 128 bits: four lanes of `count` words become `count` chunks in memory order. */
MW_INLINE void interleave(const words *values, size_t count, words *chunks) {
    if (count == 3) {
        lanes x = _mm_castsi128_ps(values[0]);
        lanes y = _mm_castsi128_ps(values[1]);
        lanes z = _mm_castsi128_ps(values[2]);
        lanes xy = _mm_shuffle_ps(x, y, _MM_SHUFFLE(2, 0, 2, 0));
        lanes yz = _mm_shuffle_ps(y, z, _MM_SHUFFLE(3, 1, 3, 1));
        lanes zx = _mm_shuffle_ps(z, x, _MM_SHUFFLE(3, 1, 2, 0));
        chunks[0] = words_of_floats(_mm_shuffle_ps(xy, zx, _MM_SHUFFLE(2, 0, 2, 0)));
        chunks[1] = words_of_floats(_mm_shuffle_ps(yz, xy, _MM_SHUFFLE(3, 1, 2, 0)));
        chunks[2] = words_of_floats(_mm_shuffle_ps(zx, yz, _MM_SHUFFLE(3, 1, 3, 1)));
        return;
    }
    /* Words go in pairs, two pairs to a chunk. `pairs[k]` holds pair k of two neighbouring lanes.
     */
    size_t pair_count = count / 2;
    for (size_t half = 0; half < 2; half++) {
        words pairs[5];
        for (size_t k = 0; k < pair_count; k++)
            pairs[k] = half ? _mm_unpackhi_epi32(values[2 * k], values[2 * k + 1])
                            : _mm_unpacklo_epi32(values[2 * k], values[2 * k + 1]);
        for (size_t k = 0; k < pair_count; k++) {
            words first = pairs[2 * k % pair_count];
            words second = pairs[(2 * k + 1) % pair_count];
            words *chunk = &chunks[half * pair_count + k];
            if (2 * k + 1 < pair_count)
                *chunk = _mm_unpacklo_epi64(first, second);
            else if (2 * k >= pair_count)
                *chunk = _mm_unpackhi_epi64(first, second);
            else
                *chunk = _mm_unpacklo_epi64(first, _mm_srli_si128(second, 8));
        }
    }
}

MW_INLINE void words_store_strided(char *to, size_t stride, const words *values, size_t count) {
    store_four_strided(to, stride, values, count);
}

MW_INLINE void lanes_store_quads(float *to, const lanes values[4]) {
    words columns[4];
    for (size_t i = 0; i < 4; i++)
        columns[i] = words_of_floats(values[i]);
    store_four_strided((char *)to, 4 * sizeof *to, columns, 4);
}

MW_INLINE size_t quad_of_lane(size_t lane) {
    return lane;
}

MW_INLINE void lanes_load_quads(const char *from, size_t stride, lanes values[4]) {
    for (size_t i = 0; i < 4; i++)
        values[i] = lanes_load((const float *)(from + i * stride));
    _MM_TRANSPOSE4_PS(values[0], values[1], values[2], values[3]);
}

MW_INLINE void words_store_tight(char *to, const words *values, size_t count, bool streaming) {
    words chunks[10];
    interleave(values, count, chunks);
    if (streaming)
        prepare_later_page(to);
    for (size_t i = 0; i < count; i++) {
        if (streaming)
            _mm_stream_si128((words *)to + i, chunks[i]);
        else
            _mm_storeu_si128((words *)(to + i * sizeof(words)), chunks[i]);
    }
}

MW_INLINE void words_fence(void) {
    _mm_sfence();
}

MW_INLINE void matrix_multiply(const mw_matrix *a, const float *b0, const float *b1,
                               const float *b2, mw_matrix *product) {
    lanes x = lanes_load(b0);
    lanes y = lanes_load(b1);
    lanes z = lanes_load(b2);
    for (int row = 0; row < 3; row++) {
        lanes factors = lanes_load(a->rows[row]);
        lanes sum = _mm_and_ps(factors, _mm_castsi128_ps(_mm_set_epi32(-1, 0, 0, 0)));
        sum = lanes_add_product(sum, _mm_shuffle_ps(factors, factors, 0x00), x);
        sum = lanes_add_product(sum, _mm_shuffle_ps(factors, factors, 0x55), y);
        sum = lanes_add_product(sum, _mm_shuffle_ps(factors, factors, 0xAA), z);
        lanes_store(product->rows[row], sum);
    }
}

MW_INLINE void matrix_scale_difference(const mw_matrix *a, const mw_matrix *b, float factor,
                                       mw_matrix *result) {
    for (int row = 0; row < 3; row++) {
        lanes difference = lanes_subtract(lanes_load(a->rows[row]), lanes_load(b->rows[row]));
        lanes_store(result->rows[row], lanes_multiply(difference, lanes_splat(factor)));
    }
}

#endif
