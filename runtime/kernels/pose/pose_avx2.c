#include "runtime/kernels/lanes/avx2.h"

#include "runtime/kernels/pose/run_keys.h"
#include "runtime/kernels/pose/scatter.h"

#define EVERY_BYTE UINT64_C(0x0101010101010101)

/* What one byte shuffle can reach. */
#define WINDOW_BITS 128u

/* Where some neighbouring channels lie in any row of their run. */
typedef struct channel_group {
    size_t count;
    words shuffle; /* gathers the four bytes that hold each key */
    words shifts;  /* where in those bytes the key starts */
    words ends;    /* and where it ends */
} channel_group;

/* Takes up to eight of the `left` channels, or four if they are wide. `*bit` is where they start in
 * their first byte, and becomes where they end. */
MW_INLINE channel_group locate_group(const uint8_t *widths, size_t left, size_t *bit) {
    uint64_t own;
    memcpy(&own, widths, sizeof own);
    channel_group group = {.count = LANE_COUNT};
    if (left < LANE_COUNT) {
        group.count = left;
        own &= (UINT64_C(1) << 8 * left) - 1;
    }
    /* One multiplication sums the widths up to every byte. */
    uint64_t ends = (own + *bit) * EVERY_BYTE;
    *bit = ends >> 56;
    if (MW_UNLIKELY(*bit > WINDOW_BITS)) {
        group.count = 4;
        *bit = ends >> 24 & 0xFF;
    }
    words sizes = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)own));
    words starts =
        _mm256_sub_epi32(_mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)ends)), sizes);
    words lowest_bytes = _mm256_setr_epi32(0, 0x04040404, 0x08080808, 0x0C0C0C0C, 0, 0x04040404,
                                           0x08080808, 0x0C0C0C0C);
    words bytes = _mm256_shuffle_epi8(_mm256_srli_epi32(starts, 3), lowest_bytes);
    group.shuffle = _mm256_add_epi32(bytes, words_splat(0x03020100));
    group.shifts = _mm256_and_si256(starts, words_splat(7));
    group.ends = _mm256_add_epi32(group.shifts, sizes);
    return group;
}

MW_INLINE words load_keys(const channel_group *group, const uint8_t *row) {
    __m128i window = _mm_loadu_si128((const __m128i *)row);
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(window), group->shuffle);
}

/* The weighted keys, left where they lie in their words: the scale takes the shift out. */
MW_INLINE key_sums sum_keys(const channel_group *group, const run_keys *keys, mwf_curve curve,
                            size_t row_bytes) {
    words lowest_bit = _mm256_sllv_epi32(words_splat(1), group->shifts);
    words mask = _mm256_sub_epi32(_mm256_sllv_epi32(words_splat(1), group->ends), lowest_bit);
    words hold_bit = _mm256_and_si256(mask, lowest_bit);
    if (curve == MWF_CURVE_STEPPED)
        mask = _mm256_xor_si256(mask, hold_bit);
    words first = load_keys(group, keys->first_row);
    lanes held = _mm256_cvtepi32_ps(_mm256_and_si256(first, mask));
    key_sums sums = {lanes_multiply(held, lanes_splat(keys->weights[0])),
                     lanes_multiply(held, lanes_splat(keys->changes[0]))};
    for (uint32_t k = 1; k < keys_read(curve); k++) {
        lanes key = _mm256_cvtepi32_ps(
            _mm256_and_si256(load_keys(group, keys->first_row + k * row_bytes), mask));
        /* Not fused: a large key rounds here by enough to show at the end of a long chain. */
        sums.value = lanes_add(sums.value, lanes_multiply(key, lanes_splat(keys->weights[k])));
        sums.change = lanes_add_product(sums.change, key, lanes_splat(keys->changes[k]));
    }
    if (!keys->may_hold)
        return sums;
    lanes holds = _mm256_cvtepi32_ps(_mm256_and_si256(first, hold_bit));
    lanes zero = lanes_splat(0);
    return (key_sums){lanes_if_greater(holds, zero, held, sums.value),
                      lanes_if_greater(holds, zero, zero, sums.change)};
}

/* The last group reads past its arrays, into the next run or the padding, and drops those lanes. */
MW_INLINE void decode_run(const run_batch *batch, size_t index, mwf_curve curve, bool with_changes,
                          const decode_target *target) {
    run_keys keys = find_keys(batch, index, curve, with_changes);
    const mwf_run *run = batch->runs[index];
    mwf_channels channels = mwf_run_channels(run);
    size_t channel_count = run->channel_count;
    size_t row_bytes = run->row_bytes;
    words exponent = words_splat(target->exponent_bits);
    size_t bit = 0;
    size_t first = 0;
    do {
        channel_group group = locate_group(channels.widths + first, channel_count - first, &bit);
        key_sums sums = sum_keys(&group, &keys, curve, row_bytes);
        keys.first_row += bit / 8;
        bit %= 8;

        words codes =
            _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)(channels.extents + first)));
        words bases =
            _mm256_cvtepi16_epi32(_mm_loadu_si128((const __m128i *)(channels.bases + first)));
        words extent = _mm256_add_epi32(exponent, _mm256_slli_epi32(codes, MWF_EXTENT_SHIFT));
        words step = _mm256_sub_epi32(extent, _mm256_slli_epi32(group.ends, 23));
        lanes base = lanes_multiply(_mm256_cvtepi32_ps(bases), lanes_splat(1.0f / MWF_BASE_STEPS));
        lanes lowest = lanes_multiply(_mm256_castsi256_ps(extent), base);
        sums.value = lanes_add_product(lowest, sums.value, _mm256_castsi256_ps(step));
        sums.change = lanes_multiply(sums.change, _mm256_castsi256_ps(step));
        scatter(sums, channels.slots + first, group.count, with_changes, target);
        first += group.count;
    } while (first < channel_count);
}

#include "runtime/kernels/pose/pose_kernel.h"

const mw_pose_kernels mw_pose_avx2 = POSE_KERNELS;
