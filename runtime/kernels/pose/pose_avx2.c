#include "runtime/kernels/lanes/avx2.h"

#include "runtime/kernels/pose/run_keys.h"

#define EVERY_BYTE UINT64_C(0x0101010101010101)

/* Where eight neighbouring channels lie in any row of their run. */
typedef struct channel_group {
    size_t low_byte;  /* where the first four start */
    size_t high_byte; /* where the last four start */
    words shuffle;    /* gathers the four bytes that hold each key */
    words shifts;     /* where in those bytes the key starts */
    words ends;       /* and where it ends */
} channel_group;

/* `widths` has a byte for each channel. Moves `*bit` past the group. */
MW_INLINE channel_group locate_group(uint64_t widths, size_t *bit) {
    /* One multiplication sums the widths below every byte. */
    uint64_t starts = ((widths << 8) + *bit % 8) * EVERY_BYTE;
    uint64_t high_start = starts >> 32 & 0xF8;
    channel_group group = {.low_byte = *bit / 8, .high_byte = *bit / 8 + high_start / 8};
    *bit += widths * EVERY_BYTE >> 56;
    starts -= high_start * (EVERY_BYTE << 32);
    words bits = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)starts));
    words bytes = _mm256_mullo_epi16(_mm256_srli_epi32(bits, 3), words_splat(0x0101));
    bytes = _mm256_or_si256(bytes, _mm256_slli_epi32(bytes, 16));
    group.shuffle = _mm256_add_epi32(bytes, words_splat(0x03020100));
    group.shifts = _mm256_and_si256(bits, words_splat(7));
    group.ends =
        _mm256_add_epi32(group.shifts, _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)widths)));
    return group;
}

MW_INLINE words load_keys(const channel_group *group, const uint8_t *row) {
    words bytes = _mm256_loadu2_m128i((const __m128i *)(row + group->high_byte),
                                      (const __m128i *)(row + group->low_byte));
    return _mm256_shuffle_epi8(bytes, group->shuffle);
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
MW_INLINE void decode_run(const mwf_run *run, const uint8_t *rows, mwf_curve curve,
                          const mw_sample_job *job, bool with_changes, float *slots) {
    mwf_channels channels = mwf_run_channels(run);
    run_keys keys = find_keys(run, rows, curve, job);
    float *changes = find_changes(job, slots);
    size_t channel_count = run->channel_count;
    size_t row_bytes = run->row_bytes;
    const uint16_t *slot_map = job->slot_map;
    words exponent = words_splat((uint32_t)job->segment->exponent << 23);
    size_t bit = 0;
    for (size_t first = 0; first < channel_count; first += LANE_COUNT) {
        size_t count = channel_count - first < LANE_COUNT ? channel_count - first : LANE_COUNT;
        uint64_t widths;
        memcpy(&widths, channels.widths + first, sizeof widths);
        channel_group group = locate_group(widths & UINT64_MAX >> 8 * (LANE_COUNT - count), &bit);
        key_sums sums = sum_keys(&group, &keys, curve, row_bytes);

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
        scatter(sums, channels.slots + first, count, slot_map, with_changes, slots, changes);
    }
}

#include "runtime/kernels/pose/pose_kernel.h"

const mw_pose_kernels mw_pose_avx2 = POSE_KERNELS;
