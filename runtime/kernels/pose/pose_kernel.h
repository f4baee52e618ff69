/* The pose kernels, eight joints to a block. The including file supplies the `lanes` vocabulary
 * and `decode_run`. */
#ifndef MW_KERNELS_POSE_POSE_KERNEL_H
#define MW_KERNELS_POSE_POSE_KERNEL_H

#include "runtime/kernels/lanes/geometry.h"
#include "runtime/kernels/pose/job.h"
#include "runtime/kernels/pose/mix_kernel.h"
#include "runtime/kernels/pose/slerp.h"

/* A slot without a channel keeps the base pose's value. Rotations are turns away from the base,
 * so theirs is no turn. */
static void start_from_base(const float *base, uint32_t joint_count, uint32_t slot_count,
                            float *slots) {
    for (uint32_t joint = 0; joint < mwf_block_count(joint_count) * MWF_LANES; joint += LANE_COUNT)
        for (uint32_t row = 0; row < MWF_JOINT_ROWS; row++) {
            size_t slot = (size_t)mwf_joint_slot(joint, 0) + row * MWF_LANES;
            bool turns = row >= MWF_ROTATION && row < MWF_SCALE;
            lanes_store(slots + slot, turns ? lanes_splat(row == MWF_ROTATION + 3 ? 1.0f : 0.0f)
                                            : lanes_load(base + slot));
        }
    for (uint32_t slot = mwf_morph_slot(joint_count, 0); slot < slot_count; slot += LANE_COUNT)
        lanes_store(slots + slot, lanes_load(base + slot));
}

MW_INLINE void decode_runs(const mw_sample_job *job, bool with_changes, float *slots) {
    const mwf_run *run = (const mwf_run *)(job->tracks + job->segment->offset);
    const uint8_t *rows = job->keys + job->segment->key_offset;
    for (uint32_t i = 0; i < job->segment->run_count; i++, run = mwf_run_next(run)) {
        /* Spelled out so that each curve gets a loop of its own. */
        if (run->curve == MWF_CURVE_CUBIC)
            decode_run(run, rows, MWF_CURVE_CUBIC, job, with_changes, slots);
        else if (run->curve == MWF_CURVE_LINEAR)
            decode_run(run, rows, MWF_CURVE_LINEAR, job, with_changes, slots);
        else if (run->curve == MWF_CURVE_CONSTANT)
            decode_run(run, rows, MWF_CURVE_CONSTANT, job, false, slots);
        else
            decode_run(run, rows, MWF_CURVE_STEPPED, job, with_changes, slots);
        rows += mwf_key_bytes(run);
    }
}

MW_INLINE void turn_from_base(const float *base, lane_quaternion turn, float *joints) {
    store_rotations(joints, quaternion_multiply(load_rotations(base), quaternion_normalize(turn)));
}

static void sample_on_lines(const mw_sample_job *job, float *slots) {
    decode_runs(job, false, slots);
    for (uint32_t joint = 0; joint < job->joint_count; joint += LANE_COUNT) {
        uint32_t slot = mwf_joint_slot(joint, 0);
        turn_from_base(job->base_pose + slot, load_rotations(slots + slot), slots + slot);
    }
}

/* A line between two frames' turns follows the right path, but at an uneven pace. Both frames read
 * the same keys, so one pass gives each channel's value and change, and from those both turns. */
static void sample_on_arcs(const mw_sample_job *job, float *slots) {
    float *changes = find_changes(job, slots);
    lanes zero = lanes_splat(0);
    for (uint32_t joint = 0; joint < job->joint_count; joint += LANE_COUNT)
        store_rotations(changes + mwf_joint_slot(joint, 0),
                        (lane_quaternion){{zero, zero, zero, zero}});
    decode_runs(job, true, slots);
    slerp_pace pace = slerp_pace_at(job->fraction);
    lanes fraction = lanes_splat(job->fraction);
    for (uint32_t joint = 0; joint < job->joint_count; joint += LANE_COUNT) {
        uint32_t slot = mwf_joint_slot(joint, 0);
        lane_quaternion turn = load_rotations(slots + slot);
        lane_quaternion change = load_rotations(changes + slot);
        lane_quaternion from;
        lane_quaternion to;
        for (int i = 0; i < 4; i++) {
            from.at[i] = lanes_subtract_product(turn.at[i], fraction, change.at[i]);
            to.at[i] = lanes_add(from.at[i], change.at[i]);
        }
        lanes correction = lanes_subtract(slerp_share(from, to, &pace), fraction);
        for (int i = 0; i < 4; i++)
            turn.at[i] = lanes_add_product(turn.at[i], correction, change.at[i]);
        turn_from_base(job->base_pose + slot, turn, slots + slot);
    }
}

static void sample(const mw_sample_job *job, float *slots) {
    start_from_base(job->base_pose, job->joint_count, job->slot_count, slots);
    if (job->may_use_lines || job->fraction == 0 || job->fraction == 1)
        sample_on_lines(job, slots);
    else
        sample_on_arcs(job, slots);
}

static void compute_model(const float *slots, const mwf_joint *joints, uint32_t joint_count,
                          mw_matrix *model) {
    for (uint32_t joint = 0; joint < joint_count; joint += LANE_COUNT) {
        const float *rows = slots + mwf_joint_slot(joint, 0);
        lane_matrix local;
        matrix_set_rotation(&local, load_rotations(rows));
        for (uint32_t row = 0; row < 3; row++) {
            words columns[4];
            for (uint32_t column = 0; column < 3; column++) {
                lanes scale = lanes_load(rows + (MWF_SCALE + column) * MWF_LANES);
                columns[column] = words_of_floats(lanes_multiply(local.rows[row][column], scale));
            }
            columns[3] = words_of_floats(lanes_load(rows + (MWF_TRANSLATION + row) * MWF_LANES));
            words_store_strided((char *)model[joint].rows[row], sizeof *model, columns, 4);
        }
    }
    /* MWF_NO_PARENT wraps round to the root matrix. */
    const mw_matrix *above = model - 1;
    for (uint32_t joint = 0; joint < joint_count; joint++)
        matrix_multiply(&above[(uint16_t)(joints[joint].parent + 1)], above[joint + 1].rows,
                        &model[joint]);
}

static void compute_palette(const mw_matrix *model, const mwf_binding *bindings,
                            uint32_t binding_count, mw_matrix *palette) {
    for (uint32_t i = 0; i < binding_count; i++)
        matrix_multiply(&model[bindings[i].joint], bindings[i].inverse_bind, &palette[i]);
}

#define POSE_KERNELS                                                                               \
    { sample, compute_model, compute_palette, accumulate, layer, add }

#endif
