/* The kernels' vocabulary at one lane, in plain C. The other headers here give the same words for
 * wider registers. No load or store needs alignment, unless it streams. */
#ifndef MW_KERNELS_LANES_SCALAR_H
#define MW_KERNELS_LANES_SCALAR_H

#include "runtime/base/compiler.h"

#include <marrow/base.h>
#include <math.h>
#include <string.h>

#define LANE_COUNT 1u
typedef float lanes;    /* a float for each vertex or joint in hand */
typedef uint32_t words; /* 32 bits of output for each */

MW_INLINE lanes lanes_splat(float value) {
    return value;
}

MW_INLINE lanes lanes_load(const float *from) {
    return *from;
}

MW_INLINE lanes lanes_load_u16(const uint16_t *from) {
    return *from;
}

/* The signed integer in `bits` bits of each word, from bit `low` up. */
MW_INLINE lanes lanes_load_field(const uint32_t *from, int low, int bits) {
    uint32_t sign = 1u << (bits - 1);
    return (float)((int32_t)((*from >> low & (2 * sign - 1)) ^ sign) - (int32_t)sign);
}

/* The same for the lowest `bits` bits, times 2^(32 - bits), which takes one shift less. */
MW_INLINE lanes lanes_load_raised(const uint32_t *from, int bits) {
    return lanes_load_field(from, 0, bits) * (float)(1u << (32 - bits));
}

MW_INLINE void lanes_store(float *to, lanes value) {
    *to = value;
}

MW_INLINE lanes lanes_add(lanes a, lanes b) {
    return a + b;
}

MW_INLINE lanes lanes_subtract(lanes a, lanes b) {
    return a - b;
}

MW_INLINE lanes lanes_multiply(lanes a, lanes b) {
    return a * b;
}

MW_INLINE lanes lanes_divide(lanes a, lanes b) {
    return a / b;
}

/* sum + a * b, fused where the instruction set can. */
MW_INLINE lanes lanes_add_product(lanes sum, lanes a, lanes b) {
    return sum + a * b;
}

MW_INLINE lanes lanes_subtract_product(lanes sum, lanes a, lanes b) {
    return sum - a * b;
}

MW_INLINE lanes lanes_sqrt(lanes a) {
    return sqrtf(a);
}

/* 1 / sqrt(a), to about 22 bits. The last ones differ between makers of processors. */
MW_INLINE lanes lanes_inverse_sqrt(lanes a) {
    return 1 / sqrtf(a);
}

/* Both give `b` when `a` is NaN. */
MW_INLINE lanes lanes_min(lanes a, lanes b) {
    return a < b ? a : b;
}

MW_INLINE lanes lanes_max(lanes a, lanes b) {
    return a > b ? a : b;
}

MW_INLINE lanes lanes_if_greater(lanes a, lanes b, lanes then, lanes otherwise) {
    return a > b ? then : otherwise;
}

MW_INLINE bool lanes_any_greater(lanes a, lanes b) {
    return a > b;
}

/* `value`, negated where `sign` is negative. */
MW_INLINE lanes lanes_times_sign(lanes value, lanes sign) {
    return signbit(sign) ? -value : value;
}

MW_INLINE words words_of_floats(lanes value) {
    words bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

MW_INLINE words words_splat(uint32_t value) {
    return value;
}

/* Adds `value`, rounded to an integer that fits, as `bits` bits from bit `low` up. */
MW_INLINE words words_with_field(words others, lanes value, int low, int bits) {
    return others | ((uint32_t)lrintf(value) & ((1u << bits) - 1)) << low;
}

/* Writes each lane's `count` words (1 to 4) together, one lane every `stride` bytes. */
MW_INLINE void words_store_strided(char *to, size_t stride, const words *values, size_t count) {
    (void)stride;
    memcpy(to, values, count * sizeof *values);
}

/* The same with no gaps, for a `count` of 3, 4, 6, 8 or 10. Streaming needs 32-byte alignment. */
MW_INLINE void words_store_tight(char *to, const words *values, size_t count, bool streaming) {
    (void)streaming;
    memcpy(to, values, count * sizeof *values);
}

/* Orders streaming stores before the stores that follow. */
MW_INLINE void words_fence(void) {
}

/* Writes each lane's four floats together, with no gaps, in the order that suits the set. */
MW_INLINE void lanes_store_quads(float *to, const lanes values[4]) {
    for (int i = 0; i < 4; i++)
        to[i] = values[i];
}

/* Where that puts each of the eight lanes of a block. */
MW_INLINE size_t quad_of_lane(size_t lane) {
    return lane;
}

/* Reads four floats for each lane, one lane every `stride` bytes. */
MW_INLINE void lanes_load_quads(const char *from, size_t stride, lanes values[4]) {
    (void)stride;
    memcpy(values, from, 4 * sizeof *values);
}

/* `a` times the matrix whose rows are `b0`, `b1` and `b2`. */
MW_INLINE void matrix_multiply(const mw_matrix *a, const float *b0, const float *b1,
                               const float *b2, mw_matrix *product) {
    mw_matrix result;
    for (int row = 0; row < 3; row++) {
        const float *factors = a->rows[row];
        float start[4] = {0, 0, 0, factors[3]};
        for (int column = 0; column < 4; column++)
            result.rows[row][column] = start[column] + factors[0] * b0[column] +
                                       factors[1] * b1[column] + factors[2] * b2[column];
    }
    *product = result;
}

/* result = (a - b) * factor */
MW_INLINE void matrix_scale_difference(const mw_matrix *a, const mw_matrix *b, float factor,
                                       mw_matrix *result) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            result->rows[row][column] = (a->rows[row][column] - b->rows[row][column]) * factor;
}

#endif
