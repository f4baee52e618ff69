#include "runtime/pose/frame.h"

void mw_frame_write(float *slots, uint32_t joint, const mw_frame *frame) {
    mw_slots_write(slots, joint, MWF_TRANSLATION, 3, frame->position);
    mw_slots_write(slots, joint, MWF_ROTATION, 4, frame->rotation);
    mw_slots_write(slots, joint, MWF_SCALE, 3, frame->scale);
}

void mw_rotation_mirror(const float scale[3], versor rotation) {
    for (int axis = 0; axis < 3; axis++)
        if ((scale[(axis + 1) % 3] < 0) != (scale[(axis + 2) % 3] < 0))
            rotation[axis] = -rotation[axis];
}

void mw_rotation_multiply(versor first, versor second, versor product) {
    versor result;
    glm_quat_mul(first, second, result);
    glm_quat_copy(result, product);
}

void mw_rotation_accumulate(versor sum, versor rotation, float weight) {
    glm_vec4_muladds(rotation, glm_quat_dot(sum, rotation) < 0 ? -weight : weight, sum);
}

/* Unlike glm_quat_rotatev, this does not spend most of its time normalising the rotation. */
static void rotate(versor rotation, vec3 vector, vec3 result) {
    vec3 twice;
    glm_vec3_cross(rotation, vector, twice);
    glm_vec3_add(twice, twice, twice);
    glm_vec3_cross(rotation, twice, result);
    glm_vec3_muladds(twice, rotation[3], result);
    glm_vec3_add(result, vector, result);
}

void mw_frame_place(mw_frame *frame, const float point[3], vec3 placed) {
    vec3 scaled = {point[0], point[1], point[2]};
    glm_vec3_mul(scaled, frame->scale, scaled);
    rotate(frame->rotation, scaled, placed);
    glm_vec3_add(placed, frame->position, placed);
}

void mw_frame_unplace(mw_frame *frame, vec3 placed, vec3 point) {
    versor back;
    vec3 offset;
    glm_quat_conjugate(frame->rotation, back);
    glm_vec3_sub(placed, frame->position, offset);
    rotate(back, offset, point);
    for (int axis = 0; axis < 3; axis++)
        point[axis] = isnormal(frame->scale[axis]) ? point[axis] / frame->scale[axis] : 0;
}

mw_frame mw_frame_chain(mw_frame *parent, mw_frame *child) {
    mw_frame result = *child;
    mw_frame_place(parent, child->position, result.position);
    mw_rotation_mirror(parent->scale, result.rotation);
    mw_rotation_multiply(parent->rotation, result.rotation, result.rotation);
    glm_vec3_mul(parent->scale, child->scale, result.scale);
    return result;
}

mw_frame mw_frame_locate_from(const mw_asset *asset, const float *slots, uint32_t joint,
                              uint32_t known_joint, mw_frame *known) {
    if (joint == known_joint)
        return *known;
    if (joint == MW_NONE)
        return mw_frame_locate(asset, slots, MW_NONE);
    mw_frame result = mw_frame_read(slots, joint);
    while ((joint = asset->joints[joint].parent) != MW_NONE) {
        if (joint == known_joint)
            return mw_frame_chain(known, &result);
        mw_frame parent = mw_frame_read(slots, joint);
        result = mw_frame_chain(&parent, &result);
    }
    return result;
}

mw_frame mw_frame_locate(const mw_asset *asset, const float *slots, uint32_t joint) {
    mw_frame identity = {{0, 0, 0, 1}, {0, 0, 0}, {1, 1, 1}};
    return joint == MW_NONE ? identity
                            : mw_frame_locate_from(asset, slots, joint, MW_NONE, &identity);
}

void mw_frame_find_local_rotation(mw_frame *parent, versor rotation, versor local) {
    versor back;
    glm_quat_conjugate(parent->rotation, back);
    mw_rotation_multiply(back, rotation, local);
    mw_rotation_mirror(parent->scale, local);
    glm_quat_normalize(local);
}
