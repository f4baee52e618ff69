/* Layers whose rotations are mixed in model space. A layer outdates the pose's model stage, so that
 * stage's memory holds each joint's rotations meanwhile. */
#include "runtime/pose/frame.h"
#include "runtime/pose/mix.h"

#include <string.h>

/* The rows of a joint's matrix. */
enum {
    UNDER, /* the pose's own, and then the result */
    OVER,
    REFERENCE
};

/* Bit i: axis i of a joint's space is mirrored. */
typedef uint8_t mirror_bits;

static void apply_mirror(mirror_bits bits, versor rotation) {
    float signs[3] = {bits & 1 ? -1 : 1, bits & 2 ? -1 : 1, bits & 4 ? -1 : 1};
    mw_rotation_mirror(signs, rotation);
}

/* The row of the matrices gets each joint's rotation in model space. */
static void chain_rotations(mw_pose *pose, const float *slots, int row, mirror_bits *mirrors) {
    for (uint32_t joint = 0; joint < pose->asset->info.joint_count; joint++) {
        uint32_t parent = pose->asset->joints[joint].parent;
        mw_frame local = mw_frame_read(slots, joint);
        mirror_bits above = parent == MW_NONE ? 0 : mirrors[parent];
        mirrors[joint] = (mirror_bits)(above ^ ((local.scale[0] < 0) | (local.scale[1] < 0) << 1 |
                                                (local.scale[2] < 0) << 2));
        if (parent != MW_NONE) {
            apply_mirror(above, local.rotation);
            mw_rotation_multiply(pose->model[parent].rows[row], local.rotation, local.rotation);
        }
        glm_quat_copy(local.rotation, pose->model[joint].rows[row]);
    }
}

/* As the kernels read a mask, which in a damaged file may hold anything. */
static float weight_at(float weight, const mw_mask *mask, uint32_t joint) {
    if (!mask || joint == MW_NONE)
        return joint == MW_NONE ? 0 : weight;
    return weight * fminf(fmaxf(mask->joint_weights[joint], 0), 1);
}

static void mix_rotation(mw_matrix *rotations, bool adds, float weight) {
    float *under = rotations->rows[UNDER];
    versor target;
    glm_quat_copy(rotations->rows[OVER], target);
    if (adds) {
        versor undo;
        glm_quat_conjugate(rotations->rows[REFERENCE], undo);
        mw_rotation_multiply(target, undo, target);
        mw_rotation_multiply(target, under, target);
    }
    float side = glm_quat_dot(under, target) < 0 ? -1 : 1;
    glm_vec4_scale(under, 1 - weight, under);
    glm_vec4_muladds(target, side * weight, under);
    glm_quat_normalize(under);
}

void mw_pose_apply_model_layer(mw_pose *pose, const float *source, const float *reference,
                               float weight, const mw_mask *mask) {
    mirror_bits mirrors[MWF_MAX_JOINTS];
    if (reference)
        chain_rotations(pose, reference, REFERENCE, mirrors);
    chain_rotations(pose, source, OVER, mirrors);
    chain_rotations(pose, pose->slots, UNDER, mirrors);
    mw_pose_apply_layer(pose, source, reference, weight, mask);
    for (uint32_t joint = 0; joint < pose->asset->info.joint_count; joint++) {
        uint32_t parent = pose->asset->joints[joint].parent;
        float share = weight_at(weight, mask, joint);
        if (share == 0 && weight_at(weight, mask, parent) == 0)
            continue;
        mix_rotation(&pose->model[joint], reference, share);
        versor local = GLM_QUAT_IDENTITY_INIT;
        if (parent != MW_NONE)
            glm_quat_conjugate(pose->model[parent].rows[UNDER], local);
        mw_rotation_multiply(local, pose->model[joint].rows[UNDER], local);
        apply_mirror(parent == MW_NONE ? 0 : mirrors[parent], local);
        glm_quat_normalize(local);
        mw_slots_write(pose->slots, joint, MWF_ROTATION, 4, local);
    }
}
