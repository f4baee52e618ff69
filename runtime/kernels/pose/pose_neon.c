#include "runtime/kernels/lanes/neon.h"

#include "runtime/kernels/pose/run_keys.h"
#include "runtime/kernels/pose/scatter.h"

#define EVERY_BYTE 0x01010101u

/* Where four neighbouring channels lie in any row of their run. They span at most 13 bytes, so one
 * table look-up reaches them all. */
typedef struct channel_group {
    size_t first_byte;
    uint8x16_t indices; /* of the four bytes that hold each key */
    int32x4_t shifts;   /* that bring each key down to bit 0: negative */
    words widths;
} channel_group;

MW_INLINE uint32_t load_four_bytes(const uint8_t *from) {
    uint32_t bytes;
    memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

MW_INLINE words widen_bytes(uint32_t bytes) {
    return vmovl_u16(vget_low_u16(vmovl_u8(vcreate_u8(bytes))));
}

/* `widths` has a byte for each channel. Moves `*bit` past the group. */
MW_INLINE channel_group locate_group(uint32_t widths, uint32_t *bit) {
    /* One multiplication sums the widths below every byte. */
    words starts = widen_bytes(((widths << 8) + *bit % 8) * EVERY_BYTE);
    words indices = vmlaq_n_u32(words_splat(0x03020100), vshrq_n_u32(starts, 3), EVERY_BYTE);
    channel_group group = {
        .first_byte = *bit / 8,
        .indices = vreinterpretq_u8_u32(indices),
        .shifts = vnegq_s32(vreinterpretq_s32_u32(vandq_u32(starts, words_splat(7)))),
        .widths = widen_bytes(widths),
    };
    *bit += widths * EVERY_BYTE >> 24;
    return group;
}

/* Each key at the bottom of its word, with its neighbours' bits still above it. */
MW_INLINE words load_keys(const channel_group *group, const uint8_t *row) {
    uint8x16_t bytes = vqtbl1q_u8(vld1q_u8(row + group->first_byte), group->indices);
    return vshlq_u32(vreinterpretq_u32_u8(bytes), group->shifts);
}

MW_INLINE key_sums sum_keys(const channel_group *group, const run_keys *keys, mwf_curve curve,
                            size_t row_bytes) {
    words one = words_splat(1);
    words mask = vsubq_u32(vshlq_u32(one, vreinterpretq_s32_u32(group->widths)), one);
    words hold_bit = vandq_u32(mask, one);
    if (curve == MWF_CURVE_STEPPED)
        mask = veorq_u32(mask, hold_bit);
    words first = load_keys(group, keys->first_row);
    lanes held = vcvtq_f32_u32(vandq_u32(first, mask));
    key_sums sums = {vmulq_n_f32(held, keys->weights[0]), vmulq_n_f32(held, keys->changes[0])};
    for (uint32_t k = 1; k < keys_read(curve); k++) {
        lanes key =
            vcvtq_f32_u32(vandq_u32(load_keys(group, keys->first_row + k * row_bytes), mask));
        /* Not fused: a large key rounds here by enough to show at the end of a long chain. */
        sums.value = vaddq_f32(sums.value, vmulq_n_f32(key, keys->weights[k]));
        sums.change = vfmaq_n_f32(sums.change, key, keys->changes[k]);
    }
    if (!keys->may_hold)
        return sums;
    words holds = vtstq_u32(first, hold_bit);
    return (key_sums){vbslq_f32(holds, held, sums.value),
                      vbslq_f32(holds, lanes_splat(0), sums.change)};
}

/* The last group reads past its arrays, into the next run or the padding, and drops those lanes.
 * Whatever widths it finds there disturb only the lanes above them. */
MW_INLINE void decode_run(const run_batch *batch, size_t index, mwf_curve curve, bool with_changes,
                          const decode_target *target) {
    run_keys keys = find_keys(batch, index, curve, with_changes);
    const mwf_run *run = batch->runs[index];
    mwf_channels channels = mwf_run_channels(run);
    size_t channel_count = run->channel_count;
    size_t row_bytes = run->row_bytes;
    words exponent = words_splat(target->exponent_bits);
    uint32_t bit = 0;
    for (size_t first = 0; first < channel_count; first += LANE_COUNT) {
        channel_group group = locate_group(load_four_bytes(channels.widths + first), &bit);
        key_sums sums = sum_keys(&group, &keys, curve, row_bytes);

        words codes = widen_bytes(load_four_bytes(channels.extents + first));
        words extent = vaddq_u32(exponent, vshlq_n_u32(codes, MWF_EXTENT_SHIFT));
        words step = vsubq_u32(extent, vshlq_n_u32(group.widths, 23));
        lanes bases = vcvtq_f32_s32(vmovl_s16(vld1_s16(channels.bases + first)));
        lanes lowest = lanes_multiply(vreinterpretq_f32_u32(extent),
                                      vmulq_n_f32(bases, 1.0f / MWF_BASE_STEPS));
        sums.value = lanes_add_product(lowest, sums.value, vreinterpretq_f32_u32(step));
        sums.change = lanes_multiply(sums.change, vreinterpretq_f32_u32(step));
        scatter(sums, channels.slots + first, channel_count - first, with_changes, target);
    }
}

#include "runtime/kernels/pose/pose_kernel.h"

const mw_pose_kernels mw_pose_neon = POSE_KERNELS;
