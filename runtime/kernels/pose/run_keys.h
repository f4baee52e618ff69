/* Which keys of a run matter at one moment, and how much. */
#ifndef MW_KERNELS_POSE_RUN_KEYS_H
#define MW_KERNELS_POSE_RUN_KEYS_H

#include "runtime/base/compiler.h"
#include "runtime/kernels/pose/job.h"

typedef struct run_keys {
    const uint8_t *first_row;
    float weights[4];
    bool may_hold; /* a stepped run, short of its next key */
} run_keys;

/* A spline is read on the two frames and joined by a line, so it cannot overshoot between them.
 * The basis is a polynomial, so blending the powers of its parameter is the same thing. */
MW_INLINE void weigh_spline(float from, float to, float fraction, float weights[4]) {
    float from_squared = from * from;
    float to_squared = to * to;
    float u = from + (to - from) * fraction;
    float squared = from_squared + (to_squared - from_squared) * fraction;
    float cubed = from_squared * from + (to_squared * to - from_squared * from) * fraction;
    weights[3] = cubed * (1.0f / 6);
    weights[0] = (1.0f / 6 - weights[3]) + (squared - u) * 0.5f;
    weights[1] = (2.0f / 3 - squared) + cubed * 0.5f;
    weights[2] = (1.0f / 6 + u * 0.5f) + (squared - cubed) * 0.5f;
}

MW_INLINE run_keys find_keys(const mwf_run *run, const uint8_t *rows, mwf_curve curve,
                             const mw_sample_job *job) {
    run_keys keys = {rows, {1, 0, 0, 0}, false};
    if (curve == MWF_CURVE_CONSTANT)
        return keys;
    float phase = (float)(job->frame % run->stride);
    keys.first_row += (size_t)(job->frame / run->stride) * run->row_bytes;
    if (curve == MWF_CURVE_CUBIC) {
        float step = 1 / (float)run->stride;
        weigh_spline(phase * step, (phase + 1) * step, job->fraction, keys.weights);
    } else {
        keys.weights[1] = (phase + job->fraction) / (float)run->stride;
        keys.weights[0] = 1 - keys.weights[1];
        keys.may_hold = curve == MWF_CURVE_STEPPED && keys.weights[1] < 1;
    }
    return keys;
}

MW_INLINE uint32_t keys_read(mwf_curve curve) {
    return curve == MWF_CURVE_CONSTANT ? 1 : curve == MWF_CURVE_CUBIC ? 4 : 2;
}

#endif
