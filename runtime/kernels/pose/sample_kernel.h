/* The kernel that samples a clip. The including file supplies the `lanes` vocabulary and
 * `decode_run`. */
#ifndef MW_KERNELS_POSE_SAMPLE_KERNEL_H
#define MW_KERNELS_POSE_SAMPLE_KERNEL_H

#include "runtime/kernels/pose/mix_kernel.h"
#include "runtime/kernels/pose/run_keys.h"
#include "runtime/kernels/pose/scatter.h"
#include "runtime/kernels/pose/slerp.h"

/* From the slot of the joints in hand to that of the next ones. */
MW_INLINE size_t next_joints(size_t slot) {
    slot += LANE_COUNT;
    return slot % MWF_LANES ? slot : slot + (MWF_POSE_BLOCK_SLOTS - MWF_LANES);
}

/* A slot without a channel keeps the base pose's value. Rotations are turns away from the base,
 * so theirs is no turn, and no change. */
MW_INLINE void start_from_base(const mw_sample_job *job, bool with_changes,
                               const decode_target *target) {
    const float *base = job->base_pose;
    size_t joint_slots = mwf_morph_slot(job->joint_count, 0);
    size_t slot_count = job->slot_count;
    for (size_t block = 0; block < joint_slots; block += MWF_POSE_BLOCK_SLOTS)
        for (size_t lane = 0; lane < MWF_LANES; lane += LANE_COUNT)
            for (uint32_t row = 0; row < MWF_JOINT_ROWS; row++) {
                size_t slot = row_slot(block + lane, row);
                bool turns = row >= MWF_ROTATION && row < MWF_SCALE;
                lanes no_turn = lanes_splat(row == MWF_ROTATION + 3 ? 1.0f : 0.0f);
                lanes_store(target->slots + slot, turns ? no_turn : lanes_load(base + slot));
                if (turns && with_changes)
                    lanes_store(target->changes + slot, lanes_splat(0));
            }
    for (size_t slot = joint_slots; slot < slot_count; slot += LANE_COUNT)
        lanes_store(target->slots + slot, lanes_load(base + slot));
}

MW_INLINE void decode_batch(const run_batch *batch, bool with_changes,
                            const decode_target *target) {
    for (size_t i = 0; i < batch->count; i++) {
        mwf_curve curve = (mwf_curve)batch->runs[i]->curve;
        /* Spelled out so that each curve gets a loop of its own. */
        if (curve == MWF_CURVE_CUBIC)
            decode_run(batch, i, MWF_CURVE_CUBIC, with_changes, target);
        else if (curve == MWF_CURVE_LINEAR)
            decode_run(batch, i, MWF_CURVE_LINEAR, with_changes, target);
        else if (curve == MWF_CURVE_CONSTANT)
            decode_run(batch, i, MWF_CURVE_CONSTANT, false, target);
        else
            decode_run(batch, i, MWF_CURVE_STEPPED, with_changes, target);
    }
}

MW_INLINE float *find_changes(const mw_sample_job *job, float *slots) {
    return slots + mw_sample_room(job->slot_count) / 2;
}

MW_INLINE void decode_segment(const mw_sample_job *job, bool with_changes, float *slots) {
    const mwf_segment *segment = job->segment;
    decode_target target = {slots, find_changes(job, slots), job->slot_map,
                            (uint32_t)segment->exponent << 23};
    run_cursor cursor = {(const mwf_run *)(job->tracks + segment->offset),
                         job->keys + segment->key_offset, segment->run_count};
    run_batch batch;
    take_batch(&cursor, job->frame, &batch);
    /* Here it fills the wait for the batch's divisions. */
    start_from_base(job, with_changes, &target);
    for (;;) {
        weigh_batch(&batch, job->fraction, with_changes);
        decode_batch(&batch, with_changes, &target);
        if (!cursor.left)
            return;
        take_batch(&cursor, job->frame, &batch);
    }
}

MW_OUT_OF_LINE void decode_on_lines(const mw_sample_job *job, float *slots) {
    decode_segment(job, false, slots);
}

/* Both frames read the same keys, so one pass gives each channel's value and change. */
MW_OUT_OF_LINE void decode_with_changes(const mw_sample_job *job, float *slots) {
    decode_segment(job, true, slots);
}

/* A line between two frames' turns follows the right path, but at an uneven pace. */
static void even_the_pace(const mw_sample_job *job, float *slots) {
    const float *changes = find_changes(job, slots);
    size_t end = mwf_joint_slot(job->joint_count, 0);
    slerp_series series = slerp_series_at(job->fraction);
    for (size_t slot = 0; slot < end; slot = next_joints(slot)) {
        lane_quaternion turn = load_rotations(slots + slot);
        lane_quaternion change = load_rotations(changes + slot);
        lanes correction = slerp_correction(turn, change, job->fraction, &series);
        for (int i = 0; i < 4; i++)
            turn.at[i] = lanes_add_product(turn.at[i], correction, change.at[i]);
        store_rotations(slots + slot, turn);
    }
}

static void turn_from_base(const float *base, uint32_t joint_count, float *slots) {
    size_t end = mwf_joint_slot(joint_count, 0);
    if (end == 0)
        return;
    /* A length takes long to arrive, so each is asked for one step ahead. */
    lanes scale = lanes_inverse_length(load_rotations(slots).at, 4);
    for (size_t slot = 0; slot < end; slot = next_joints(slot)) {
        lane_quaternion turn = quaternion_scale(load_rotations(slots + slot), scale);
        if (next_joints(slot) < end)
            scale = lanes_inverse_length(load_rotations(slots + next_joints(slot)).at, 4);
        store_rotations(slots + slot, quaternion_multiply(load_rotations(base + slot), turn));
    }
}

static void sample(const mw_sample_job *job, float *slots) {
    if (job->may_use_lines || job->fraction == 0 || job->fraction == 1) {
        decode_on_lines(job, slots);
    } else {
        decode_with_changes(job, slots);
        even_the_pace(job, slots);
    }
    turn_from_base(job->base_pose, job->joint_count, slots);
}

#endif
