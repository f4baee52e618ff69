/* The vocabulary of scalar.h on AArch64, where every processor has NEON and fused arithmetic. */
#ifndef MW_KERNELS_LANES_NEON_H
#define MW_KERNELS_LANES_NEON_H

#include "runtime/base/compiler.h"

#include <arm_neon.h>
#include <marrow/base.h>
#include <string.h>

#define LANE_COUNT 4u
typedef float32x4_t lanes;
typedef uint32x4_t words;

MW_INLINE lanes lanes_splat(float value) {
    return vdupq_n_f32(value);
}

MW_INLINE lanes lanes_load(const float *from) {
    return vld1q_f32(from);
}

MW_INLINE lanes lanes_load_u16(const uint16_t *from) {
    return vcvtq_f32_u32(vmovl_u16(vld1_u16(from)));
}

/* The shifts by an immediate refuse a function's parameter. These become them once inlined. */
MW_INLINE lanes lanes_load_field(const uint32_t *from, int low, int bits) {
    int32x4_t top = vreinterpretq_s32_u32(vshlq_u32(vld1q_u32(from), vdupq_n_s32(32 - low - bits)));
    return vcvtq_f32_s32(vshlq_s32(top, vdupq_n_s32(bits - 32)));
}

MW_INLINE lanes lanes_load_raised(const uint32_t *from, int bits) {
    return vcvtq_f32_s32(vreinterpretq_s32_u32(vshlq_u32(vld1q_u32(from), vdupq_n_s32(32 - bits))));
}

MW_INLINE void lanes_store(float *to, lanes value) {
    vst1q_f32(to, value);
}

MW_INLINE lanes lanes_add(lanes a, lanes b) {
    return vaddq_f32(a, b);
}

MW_INLINE lanes lanes_subtract(lanes a, lanes b) {
    return vsubq_f32(a, b);
}

MW_INLINE lanes lanes_multiply(lanes a, lanes b) {
    return vmulq_f32(a, b);
}

MW_INLINE lanes lanes_divide(lanes a, lanes b) {
    return vdivq_f32(a, b);
}

MW_INLINE lanes lanes_add_product(lanes sum, lanes a, lanes b) {
    return vfmaq_f32(sum, a, b);
}

MW_INLINE lanes lanes_subtract_product(lanes sum, lanes a, lanes b) {
    return vfmsq_f32(sum, a, b);
}

MW_INLINE lanes lanes_sqrt(lanes a) {
    return vsqrtq_f32(a);
}

/* The architecture fixes the estimate's eight bits, so every processor agrees. Each Newton step
 * doubles them. */
MW_INLINE lanes lanes_inverse_sqrt(lanes a) {
    lanes estimate = vrsqrteq_f32(a);
    for (int step = 0; step < 2; step++)
        estimate = vmulq_f32(estimate, vrsqrtsq_f32(a, vmulq_f32(estimate, estimate)));
    return estimate;
}

/* NEON's own minimum and maximum pass a NaN on, and even their "number" forms a signalling one. */
MW_INLINE lanes lanes_min(lanes a, lanes b) {
    return vbslq_f32(vcltq_f32(a, b), a, b);
}

MW_INLINE lanes lanes_max(lanes a, lanes b) {
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}

MW_INLINE lanes lanes_if_greater(lanes a, lanes b, lanes then, lanes otherwise) {
    return vbslq_f32(vcgtq_f32(a, b), then, otherwise);
}

MW_INLINE bool lanes_any_greater(lanes a, lanes b) {
    return vmaxvq_u32(vcgtq_f32(a, b)) != 0;
}

MW_INLINE words words_of_floats(lanes value) {
    return vreinterpretq_u32_f32(value);
}

MW_INLINE words words_splat(uint32_t value) {
    return vdupq_n_u32(value);
}

MW_INLINE lanes lanes_times_sign(lanes value, lanes sign) {
    words flip = vandq_u32(words_of_floats(sign), words_splat(1u << 31));
    return vreinterpretq_f32_u32(veorq_u32(words_of_floats(value), flip));
}

MW_INLINE words words_with_field(words others, lanes value, int low, int bits) {
    words field = vshlq_u32(vreinterpretq_u32_s32(vcvtnq_s32_f32(value)), vdupq_n_s32(low));
    return vbslq_u32(words_splat(((1u << bits) - 1) << low), field, others);
}

/* Words `2 * pair` and `2 * pair + 1` of the first two lanes, or of the last two, as 64-bit items.
 */
MW_INLINE uint64x2_t zip_pair(const words *values, size_t pair, size_t half) {
    words even = values[2 * pair];
    words odd = values[2 * pair + 1];
    return vreinterpretq_u64_u32(half ? vzip2q_u32(even, odd) : vzip1q_u32(even, odd));
}

MW_INLINE void store_chunk(char *to, uint64x2_t chunk) {
    vst1q_u8((uint8_t *)to, vreinterpretq_u8_u64(chunk));
}

MW_INLINE void words_store_strided(char *to, size_t stride, const words *values, size_t count) {
    for (size_t half = 0; count >= 2 && half < 2; half++) {
        char *even = to + 2 * half * stride;
        uint64x2_t xy = zip_pair(values, 0, half);
        if (count == 4) {
            uint64x2_t zw = zip_pair(values, 1, half);
            store_chunk(even, vzip1q_u64(xy, zw));
            store_chunk(even + stride, vzip2q_u64(xy, zw));
        } else {
            vst1_u8((uint8_t *)even, vreinterpret_u8_u64(vget_low_u64(xy)));
            vst1_u8((uint8_t *)even + stride, vreinterpret_u8_u64(vget_high_u64(xy)));
        }
    }
    if (count % 2) {
        words odd = values[count - 1];
        uint32_t last[] = {vgetq_lane_u32(odd, 0), vgetq_lane_u32(odd, 1), vgetq_lane_u32(odd, 2),
                           vgetq_lane_u32(odd, 3)};
        for (size_t lane = 0; lane < LANE_COUNT; lane++)
            memcpy(to + lane * stride + (count - 1) * sizeof *last, &last[lane], sizeof *last);
    }
}

MW_INLINE void lanes_store_quads(float *to, const lanes values[4]) {
    float32x4x4_t rows = {{values[0], values[1], values[2], values[3]}};
    vst4q_f32(to, rows);
}

MW_INLINE size_t quad_of_lane(size_t lane) {
    return lane;
}

MW_INLINE void lanes_load_quads(const char *from, size_t stride, lanes values[4]) {
    lanes quads[4];
    for (size_t i = 0; i < 4; i++)
        quads[i] = lanes_load((const float *)(from + i * stride));
    float32x4x2_t even = vzipq_f32(quads[0], quads[2]);
    float32x4x2_t odd = vzipq_f32(quads[1], quads[3]);
    for (size_t half = 0; half < 2; half++) {
        values[2 * half] = vzip1q_f32(even.val[half], odd.val[half]);
        values[2 * half + 1] = vzip2q_f32(even.val[half], odd.val[half]);
    }
}

/* Two lanes of six, eight or ten words. A structure store takes at most four registers. */
MW_INLINE void store_two_lanes(char *to, const words *values, size_t count, size_t half) {
    uint64x2_t a = zip_pair(values, 0, half);
    uint64x2_t b = zip_pair(values, 1, half);
    uint64x2_t c = zip_pair(values, 2, half);
    if (count == 6) {
        uint64x2x3_t pairs = {{a, b, c}};
        vst3q_u64((void *)to, pairs);
    } else if (count == 8) {
        uint64x2x4_t pairs = {{a, b, c, zip_pair(values, 3, half)}};
        vst4q_u64((void *)to, pairs);
    } else {
        uint64x2_t d = zip_pair(values, 3, half);
        uint64x2_t e = zip_pair(values, 4, half);
        store_chunk(to, vzip1q_u64(a, b));
        store_chunk(to + 16, vzip1q_u64(c, d));
        store_chunk(to + 32, vcopyq_laneq_u64(e, 1, a, 1));
        store_chunk(to + 48, vzip2q_u64(b, c));
        store_chunk(to + 64, vzip2q_u64(d, e));
    }
}

/* Structure stores interleave as they write. None of them streams: Arm's cores notice whole lines
 * being written in order, and stop caching them unasked. */
MW_INLINE void words_store_tight(char *to, const words *values, size_t count, bool streaming) {
    (void)streaming;
    if (count == 3) {
        uint32x4x3_t rows = {{values[0], values[1], values[2]}};
        vst3q_u32((void *)to, rows);
    } else if (count == 4) {
        uint32x4x4_t rows = {{values[0], values[1], values[2], values[3]}};
        vst4q_u32((void *)to, rows);
    } else {
        store_two_lanes(to, values, count, 0);
        store_two_lanes(to + 2 * count * sizeof(uint32_t), values, count, 1);
    }
}

MW_INLINE void words_fence(void) {
}

MW_INLINE void matrix_multiply(const mw_matrix *a, const float *b0, const float *b1,
                               const float *b2, mw_matrix *product) {
    static const uint32_t translation_mask[] = {0, 0, 0, UINT32_MAX};
    lanes x = lanes_load(b0);
    lanes y = lanes_load(b1);
    lanes z = lanes_load(b2);
    for (int row = 0; row < 3; row++) {
        lanes factors = lanes_load(a->rows[row]);
        lanes sum =
            vreinterpretq_f32_u32(vandq_u32(words_of_floats(factors), vld1q_u32(translation_mask)));
        sum = vfmaq_laneq_f32(sum, x, factors, 0);
        sum = vfmaq_laneq_f32(sum, y, factors, 1);
        sum = vfmaq_laneq_f32(sum, z, factors, 2);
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
