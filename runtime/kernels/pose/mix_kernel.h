/* The kernels that mix poses. The including file supplies the `lanes` vocabulary. */
#ifndef MW_KERNELS_POSE_MIX_KERNEL_H
#define MW_KERNELS_POSE_MIX_KERNEL_H

#include "runtime/kernels/lanes/geometry.h"
#include "runtime/kernels/pose/job.h"

#include <string.h>

/* A scale below this is taken as zero, which has no ratio to another. */
#define TINY_SCALE 1e-12f

/* `joints` points at row 0 of the first joint in hand. */
MW_INLINE lane_quaternion load_rotations(const float *joints) {
    lane_quaternion rotation;
    for (uint32_t i = 0; i < 4; i++)
        rotation.at[i] = lanes_load(joints + (MWF_ROTATION + i) * MWF_LANES);
    return rotation;
}

MW_INLINE void store_rotations(float *joints, lane_quaternion rotation) {
    for (uint32_t i = 0; i < 4; i++)
        lanes_store(joints + (MWF_ROTATION + i) * MWF_LANES, rotation.at[i]);
}

MW_INLINE size_t row_slot(size_t joint_slot, uint32_t row) {
    return joint_slot + row * MWF_LANES;
}

/* sum + weight * rotation, with the rotation negated where `side` is negative. */
MW_INLINE lane_quaternion add_rotation(lane_quaternion sum, lane_quaternion rotation, lanes weight,
                                       lanes side) {
    weight = lanes_times_sign(weight, side);
    for (int i = 0; i < 4; i++)
        sum.at[i] = lanes_add_product(sum.at[i], weight, rotation.at[i]);
    return sum;
}

/* slots = keep * slots + weight * source, for one row. */
MW_INLINE void mix_row(float *slots, const float *source, size_t slot, lanes keep, lanes weight) {
    lanes kept = lanes_multiply(lanes_load(slots + slot), keep);
    lanes_store(slots + slot, lanes_add_product(kept, weight, lanes_load(source + slot)));
}

/* The same for the joints in hand. Their rotations are returned, not normalised or stored. */
MW_INLINE lane_quaternion mix_joints(float *slots, const float *source, size_t slot, lanes keep,
                                     lanes weight) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        mix_row(slots, source, row_slot(slot, MWF_TRANSLATION + axis), keep, weight);
        mix_row(slots, source, row_slot(slot, MWF_SCALE + axis), keep, weight);
    }
    lane_quaternion old = load_rotations(slots + slot);
    lane_quaternion rotation = load_rotations(source + slot);
    return add_rotation(quaternion_scale(old, keep), rotation, weight,
                        lanes_dot(old.at, rotation.at, 4));
}

static void accumulate(const mw_sum_job *job, float *slots) {
    lanes keep = lanes_splat(job->keep);
    lanes weight = lanes_splat(job->weight);
    for (uint32_t joint = 0; joint < job->joint_count; joint += LANE_COUNT) {
        size_t slot = mwf_joint_slot(joint, 0);
        lane_quaternion sum = mix_joints(slots, job->source, slot, keep, weight);
        store_rotations(slots + slot, job->is_last ? quaternion_normalize(sum) : sum);
    }
    for (uint32_t morph = 0; morph < job->morph_count; morph += LANE_COUNT)
        mix_row(slots, job->source, mwf_morph_slot(job->joint_count, morph), keep, weight);
}

/* `weight` times the mask from `first` on. A caller's mask has no padding to read, and a damaged
 * file's may hold anything. */
MW_INLINE lanes load_masked(float weight, const float *mask, uint32_t first, uint32_t count) {
    if (!mask)
        return lanes_splat(weight);
    float padded[LANE_COUNT] = {0};
    const float *from = mask + first;
    if (count - first < LANE_COUNT)
        from = memcpy(padded, from, (count - first) * sizeof *from);
    lanes share = lanes_min(lanes_max(lanes_load(from), lanes_splat(0)), lanes_splat(1));
    return lanes_multiply(share, lanes_splat(weight));
}

/* Normalising would change the last bits of a joint that the mask leaves out. */
MW_INLINE void store_weighted_rotations(float *joints, lane_quaternion rotation, lanes weight) {
    lane_quaternion old = load_rotations(joints);
    lanes size = lanes_times_sign(weight, weight);
    rotation = quaternion_normalize(rotation);
    for (int i = 0; i < 4; i++)
        rotation.at[i] = lanes_if_greater(size, lanes_splat(0), rotation.at[i], old.at[i]);
    store_rotations(joints, rotation);
}

static void layer(const mw_layer_job *job, float *slots) {
    lanes one = lanes_splat(1);
    for (uint32_t joint = 0; joint < job->joint_count; joint += LANE_COUNT) {
        size_t slot = mwf_joint_slot(joint, 0);
        lanes weight = load_masked(job->weight, job->joint_mask, joint, job->joint_count);
        lane_quaternion sum =
            mix_joints(slots, job->source, slot, lanes_subtract(one, weight), weight);
        store_weighted_rotations(slots + slot, sum, weight);
    }
    for (uint32_t morph = 0; morph < job->morph_count; morph += LANE_COUNT) {
        lanes weight = load_masked(job->weight, job->morph_mask, morph, job->morph_count);
        mix_row(slots, job->source, mwf_morph_slot(job->joint_count, morph),
                lanes_subtract(one, weight), weight);
    }
}

MW_INLINE lanes load_difference(const mw_layer_job *job, size_t slot) {
    return lanes_subtract(lanes_load(job->source + slot), lanes_load(job->reference + slot));
}

MW_INLINE void add_difference(const mw_layer_job *job, float *slots, size_t slot, lanes weight) {
    lanes_store(slots + slot,
                lanes_add_product(lanes_load(slots + slot), weight, load_difference(job, slot)));
}

MW_INLINE void multiply_by_ratio(const mw_layer_job *job, float *slots, size_t slot, lanes weight) {
    lanes reference = lanes_load(job->reference + slot);
    lanes size = lanes_times_sign(reference, reference);
    lanes tiny = lanes_splat(TINY_SCALE);
    lanes divisor = lanes_if_greater(size, tiny, reference, lanes_splat(1));
    lanes growth = lanes_divide(load_difference(job, slot), divisor);
    growth = lanes_multiply(growth, lanes_if_greater(size, tiny, weight, lanes_splat(0)));
    lanes scale = lanes_load(slots + slot);
    lanes_store(slots + slot, lanes_add_product(scale, scale, growth));
}

static void add(const mw_layer_job *job, float *slots) {
    lanes zero = lanes_splat(0);
    for (uint32_t joint = 0; joint < job->joint_count; joint += LANE_COUNT) {
        size_t slot = mwf_joint_slot(joint, 0);
        lanes weight = load_masked(job->weight, job->joint_mask, joint, job->joint_count);
        lane_quaternion undo = quaternion_conjugate(load_rotations(job->reference + slot));
        lane_quaternion turn = quaternion_multiply(undo, load_rotations(job->source + slot));
        lane_quaternion stay = {{zero, zero, zero, lanes_subtract(lanes_splat(1), weight)}};
        turn = add_rotation(stay, turn, weight, turn.at[3]);
        store_weighted_rotations(slots + slot,
                                 quaternion_multiply(load_rotations(slots + slot), turn), weight);
        for (uint32_t axis = 0; axis < 3; axis++) {
            add_difference(job, slots, row_slot(slot, MWF_TRANSLATION + axis), weight);
            multiply_by_ratio(job, slots, row_slot(slot, MWF_SCALE + axis), weight);
        }
    }
    for (uint32_t morph = 0; morph < job->morph_count; morph += LANE_COUNT)
        add_difference(job, slots, mwf_morph_slot(job->joint_count, morph),
                       load_masked(job->weight, job->morph_mask, morph, job->morph_count));
}

#endif
