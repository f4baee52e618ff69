/* Decodes a run one channel at a time, for instruction sets that cannot shuffle bytes. */
#ifndef MW_KERNELS_POSE_DECODE_PORTABLE_H
#define MW_KERNELS_POSE_DECODE_PORTABLE_H

#include "runtime/kernels/pose/run_keys.h"
#include "runtime/kernels/pose/scatter.h"

#include <string.h>

MW_INLINE float float_of_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

MW_INLINE uint32_t read_key(const uint8_t *row, uint32_t bit, uint32_t width) {
    uint32_t word;
    memcpy(&word, row + bit / 8, sizeof word);
    return word >> bit % 8 & ((1u << width) - 1);
}

MW_INLINE void decode_run(const run_batch *batch, size_t index, mwf_curve curve, bool with_changes,
                          const decode_target *target) {
    run_keys keys = find_keys(batch, index, curve, with_changes);
    const mwf_run *run = batch->runs[index];
    mwf_channels channels = mwf_run_channels(run);
    uint32_t bit = 0;
    for (uint32_t i = 0; i < run->channel_count; i++) {
        uint32_t width = channels.widths[i];
        uint32_t value_mask = curve == MWF_CURVE_STEPPED ? ~1u : ~0u;
        uint32_t first = read_key(keys.first_row, bit, width);
        float sum = (float)(first & value_mask);
        float change = 0;
        if (!(keys.may_hold && first & 1)) {
            change = sum * keys.changes[0];
            sum *= keys.weights[0];
            for (uint32_t k = 1; k < keys_read(curve); k++) {
                uint32_t key = read_key(keys.first_row + k * run->row_bytes, bit, width);
                sum += (float)(key & value_mask) * keys.weights[k];
                change += (float)(key & value_mask) * keys.changes[k];
            }
        }
        uint32_t extent =
            target->exponent_bits + ((uint32_t)channels.extents[i] << MWF_EXTENT_SHIFT);
        float lowest = float_of_bits(extent) * ((float)channels.bases[i] / MWF_BASE_STEPS);
        uint32_t slot = target->slot_map ? target->slot_map[channels.slots[i]] : channels.slots[i];
        float step = float_of_bits(extent - (width << 23));
        target->slots[slot] = lowest + sum * step;
        if (with_changes)
            target->changes[slot] = change * step;
        bit += width;
    }
}

#endif
