/* Which keys of each run matter at one moment, and how much.
 *
 * A spline's weights are a long chain of arithmetic, and its run can do nothing until they arrive.
 * So they are found ahead, for a batch of runs at once, one run to a lane. */
#ifndef MW_KERNELS_POSE_RUN_KEYS_H
#define MW_KERNELS_POSE_RUN_KEYS_H

#include "runtime/base/compiler.h"
#include "runtime/kernels/pose/job.h"

typedef struct key_weights {
    float weights[4][MWF_LANES];
    float changes[4][MWF_LANES]; /* in each weight, from this frame to the next */
} key_weights;

typedef struct run_batch {
    uint32_t count;
    const mwf_run *runs[MWF_LANES];
    const uint8_t *first_rows[MWF_LANES];
    float strides[MWF_LANES];
    float phases[MWF_LANES]; /* frames since the last key */
    key_weights lines;
    key_weights splines;
} run_batch;

/* The runs of a segment that are not yet in a batch. */
typedef struct run_cursor {
    const mwf_run *run;
    const uint8_t *rows;
    uint32_t left;
} run_cursor;

MW_INLINE void take_batch(run_cursor *cursor, uint32_t frame, run_batch *batch) {
    for (size_t i = 0; i < MWF_LANES; i++) {
        batch->strides[i] = 1;
        batch->phases[i] = 0;
    }
    batch->count = cursor->left < MWF_LANES ? cursor->left : MWF_LANES;
    cursor->left -= batch->count;
    for (size_t i = 0; i < batch->count; i++) {
        const mwf_run *run = cursor->run;
        size_t row = run->curve == MWF_CURVE_CONSTANT ? 0 : frame / run->stride;
        batch->runs[i] = run;
        batch->first_rows[i] = cursor->rows + row * run->row_bytes;
        batch->strides[i] = run->stride;
        batch->phases[i] = (float)(int32_t)(frame - row * run->stride);
        cursor->rows += mwf_key_bytes(run);
        cursor->run = mwf_run_next(run);
    }
}

/* The basis is linear in the powers of its parameter, so it gives a blend or a difference of two
 * frames' weights too. `one` is the power 0. Nothing is fused, so every set gets the same bits. */
MW_INLINE void weigh_powers(float one, const lanes powers[3], size_t lane,
                            float weights[4][MWF_LANES]) {
    lanes half = lanes_splat(0.5f);
    lanes sixth = lanes_splat(one / 6);
    lanes u = powers[0];
    lanes squared = powers[1];
    lanes cubed = powers[2];
    lanes last = lanes_multiply(cubed, lanes_splat(1.0f / 6));
    lanes_store(weights[0] + lane, lanes_add(lanes_subtract(sixth, last),
                                             lanes_multiply(lanes_subtract(squared, u), half)));
    lanes_store(weights[1] + lane, lanes_add(lanes_subtract(lanes_splat(one * 2 / 3), squared),
                                             lanes_multiply(cubed, half)));
    lanes_store(weights[2] + lane, lanes_add(lanes_add(sixth, lanes_multiply(u, half)),
                                             lanes_multiply(lanes_subtract(squared, cubed), half)));
    lanes_store(weights[3] + lane, last);
}

/* A spline is read on the two frames and joined by a line, so it cannot overshoot between them. */
MW_INLINE void weigh_splines(lanes from, lanes to, lanes fraction, bool with_changes, size_t lane,
                             key_weights *splines) {
    lanes from_power = from;
    lanes to_power = to;
    lanes powers[3];
    lanes changes[3];
    for (int i = 0; i < 3; i++) {
        changes[i] = lanes_subtract(to_power, from_power);
        powers[i] = lanes_add(from_power, lanes_multiply(changes[i], fraction));
        from_power = lanes_multiply(from_power, from);
        to_power = lanes_multiply(to_power, to);
    }
    weigh_powers(1, powers, lane, splines->weights);
    if (with_changes)
        weigh_powers(0, changes, lane, splines->changes);
}

/* Every run is weighed both as a line and as a spline. */
MW_INLINE void weigh_batch(run_batch *batch, float fraction, bool with_changes) {
    lanes one = lanes_splat(1);
    for (size_t lane = 0; lane < batch->count; lane += LANE_COUNT) {
        lanes stride = lanes_load(batch->strides + lane);
        lanes phase = lanes_load(batch->phases + lane);
        lanes step = lanes_divide(one, stride);
        lanes along = lanes_divide(lanes_add(phase, lanes_splat(fraction)), stride);
        lanes_store(batch->lines.weights[0] + lane, lanes_subtract(one, along));
        lanes_store(batch->lines.weights[1] + lane, along);
        lanes_store(batch->lines.changes[0] + lane, lanes_subtract(lanes_splat(0), step));
        lanes_store(batch->lines.changes[1] + lane, step);
        weigh_splines(lanes_multiply(phase, step), lanes_multiply(lanes_add(phase, one), step),
                      lanes_splat(fraction), with_changes, lane, &batch->splines);
    }
}

MW_INLINE uint32_t keys_read(mwf_curve curve) {
    return curve == MWF_CURVE_CONSTANT ? 1 : curve == MWF_CURVE_CUBIC ? 4 : 2;
}

typedef struct run_keys {
    const uint8_t *first_row;
    float weights[4];
    float changes[4];
    bool may_hold; /* a stepped run, short of its next key */
} run_keys;

MW_INLINE run_keys find_keys(const run_batch *batch, size_t index, mwf_curve curve,
                             bool with_changes) {
    run_keys keys = {batch->first_rows[index], {1, 0, 0, 0}, {0}, false};
    const key_weights *all = curve == MWF_CURVE_CUBIC ? &batch->splines : &batch->lines;
    for (uint32_t k = 0; curve != MWF_CURVE_CONSTANT && k < keys_read(curve); k++) {
        keys.weights[k] = all->weights[k][index];
        keys.changes[k] = with_changes ? all->changes[k][index] : 0;
    }
    keys.may_hold = curve == MWF_CURVE_STEPPED && keys.weights[1] < 1;
    return keys;
}

#endif
