/* Which keys of a run matter at one moment, and how much. */
#ifndef MW_KERNELS_POSE_RUN_KEYS_H
#define MW_KERNELS_POSE_RUN_KEYS_H

#include "runtime/base/compiler.h"
#include "runtime/kernels/pose/job.h"

typedef struct run_keys {
    const uint8_t *first_row;
    float weights[4];
    float changes[4]; /* in each weight, from this frame to the next */
    bool may_hold;    /* a stepped run, short of its next key */
} run_keys;

/* The basis is linear in the powers of its parameter, so it gives a blend or a difference of two
 * frames' weights too. `one` is the power 0. */
MW_INLINE void weigh_powers(float one, float u, float squared, float cubed, float weights[4]) {
    weights[3] = cubed * (1.0f / 6);
    weights[0] = (one / 6 - weights[3]) + (squared - u) * 0.5f;
    weights[1] = (one * 2 / 3 - squared) + cubed * 0.5f;
    weights[2] = (one / 6 + u * 0.5f) + (squared - cubed) * 0.5f;
}

/* A spline is read on the two frames and joined by a line, so it cannot overshoot between them. */
MW_INLINE void weigh_spline(float from, float to, float fraction, run_keys *keys) {
    float from_squared = from * from;
    float to_squared = to * to;
    float squared_change = to_squared - from_squared;
    float cubed_change = to_squared * to - from_squared * from;
    weigh_powers(1, from + (to - from) * fraction, from_squared + squared_change * fraction,
                 from_squared * from + cubed_change * fraction, keys->weights);
    weigh_powers(0, to - from, squared_change, cubed_change, keys->changes);
}

MW_INLINE run_keys find_keys(const mwf_run *run, const uint8_t *rows, mwf_curve curve,
                             const mw_sample_job *job) {
    run_keys keys = {rows, {1, 0, 0, 0}, {0}, false};
    if (curve == MWF_CURVE_CONSTANT)
        return keys;
    float phase = (float)(job->frame % run->stride);
    keys.first_row += (size_t)(job->frame / run->stride) * run->row_bytes;
    if (curve == MWF_CURVE_CUBIC) {
        float step = 1 / (float)run->stride;
        weigh_spline(phase * step, (phase + 1) * step, job->fraction, &keys);
    } else {
        keys.weights[1] = (phase + job->fraction) / (float)run->stride;
        keys.weights[0] = 1 - keys.weights[1];
        keys.changes[1] = 1 / (float)run->stride;
        keys.changes[0] = -keys.changes[1];
        keys.may_hold = curve == MWF_CURVE_STEPPED && keys.weights[1] < 1;
    }
    return keys;
}

/* A group of channels' keys, under each set of weights. */
typedef struct key_sums {
    lanes value;
    lanes change;
} key_sums;

/* Stores the first `count` lanes, or all if there are fewer. */
MW_INLINE void scatter(key_sums sums, const uint16_t *targets, size_t count,
                       const uint16_t *slot_map, bool with_changes, float *slots, float *changes) {
    float own_values[LANE_COUNT];
    float own_changes[LANE_COUNT];
    lanes_store(own_values, sums.value);
    lanes_store(own_changes, sums.change);
    if (count >= LANE_COUNT && !slot_map)
        for (size_t lane = 0; lane < LANE_COUNT; lane++) {
            slots[targets[lane]] = own_values[lane];
            if (with_changes)
                changes[targets[lane]] = own_changes[lane];
        }
    else
        for (size_t lane = 0; lane < LANE_COUNT && lane < count; lane++) {
            size_t slot = slot_map ? slot_map[targets[lane]] : targets[lane];
            slots[slot] = own_values[lane];
            if (with_changes)
                changes[slot] = own_changes[lane];
        }
}

MW_INLINE float *find_changes(const mw_sample_job *job, float *slots) {
    return slots + mw_sample_room(job->slot_count) / 2;
}

MW_INLINE uint32_t keys_read(mwf_curve curve) {
    return curve == MWF_CURVE_CONSTANT ? 1 : curve == MWF_CURVE_CUBIC ? 4 : 2;
}

#endif
