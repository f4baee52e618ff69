/* Takes decoded channels to their slots. The including file supplies the `lanes` vocabulary. */
#ifndef MW_KERNELS_POSE_SCATTER_H
#define MW_KERNELS_POSE_SCATTER_H

#include "runtime/base/compiler.h"
#include "runtime/kernels/pose/job.h"

/* Where a segment's channels go, and what they share. As a local copy, it need not be read again
 * after each store. */
typedef struct decode_target {
    float *slots;
    float *changes;           /* laid out alike */
    const uint16_t *slot_map; /* or NULL */
    uint32_t exponent_bits;   /* the float of extent code 0 */
} decode_target;

/* A group of channels' keys, under each set of weights. */
typedef struct key_sums {
    lanes value;
    lanes change;
} key_sums;

MW_INLINE void scatter_lanes(key_sums sums, const uint16_t *slots, size_t count,
                             const uint16_t *slot_map, bool with_changes,
                             const decode_target *target) {
    float values[LANE_COUNT];
    float changes[LANE_COUNT];
    lanes_store(values, sums.value);
    lanes_store(changes, sums.change);
    for (size_t lane = 0; lane < LANE_COUNT && lane < count; lane++) {
        size_t slot = slot_map ? slot_map[slots[lane]] : slots[lane];
        target->slots[slot] = values[lane];
        if (with_changes)
            target->changes[slot] = changes[lane];
    }
}

/* Stores the first `count` lanes, or all if there are fewer. */
MW_INLINE void scatter(key_sums sums, const uint16_t *slots, size_t count, bool with_changes,
                       const decode_target *target) {
    /* Spelled out so that each case is compiled on its own. */
    if (target->slot_map)
        scatter_lanes(sums, slots, count, target->slot_map, with_changes, target);
    else if (count >= LANE_COUNT)
        scatter_lanes(sums, slots, LANE_COUNT, NULL, with_changes, target);
    else
        scatter_lanes(sums, slots, count, NULL, with_changes, target);
}

#endif
