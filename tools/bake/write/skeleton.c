#include "tools/bake/write/skeleton.h"

#include "format/validate.h"

void write_pose(const rig *skeleton, const scene_clip *clip, sections *file) {
    arena scratch = arena_beside(file->memory);
    uint32_t slot_count = rig_slot_count(skeleton);
    double *slots = ARENA_NEW(&scratch, double, slot_count);
    scene_pose pose = scene_pose_create(skeleton->source, &scratch);
    scene_pose_set_frame(&pose, clip, 0);
    rig_read_pose(skeleton, &pose, slots);
    float *stored = sections_append(file, 0, MWF_POSES, NULL, slot_count);
    for (uint32_t i = 0; i < slot_count; i++)
        stored[i] = (float)slots[i];
    arena_free(&scratch);
}

static void write_name(sections *file, mwf_kind kind, const char *name) {
    sections_append(file, 0, kind, &(mwf_named){sections_add_string(file, name)}, 1);
}

void write_skeleton(const rig *skeleton, sections *file) {
    const scene *source = skeleton->source;
    for (uint32_t i = 0; i < skeleton->joint_count; i++) {
        const rig_joint *joint = &skeleton->joints[i];
        bool is_socket = source->nodes[joint->node].is_socket && joint->role != RIG_SCALE;
        mwf_joint record = {sections_add_string(file, joint->name), (uint16_t)joint->parent,
                            is_socket ? MWF_JOINT_SOCKET : 0};
        sections_append(file, 0, MWF_JOINTS, &record, 1);
    }
    for (uint32_t i = 0; i < skeleton->morph_count; i++)
        write_name(file, MWF_MORPHS, source->morphs[skeleton->morph_sources[i]].name);
    for (uint32_t i = 0; i < source->mask_count; i++) {
        const scene_mask *mask = &source->masks[i];
        write_name(file, MWF_MASKS, mask->name);
        float *weights =
            sections_append(file, 0, MWF_MASK_WEIGHTS, NULL,
                            mwf_mask_slots(skeleton->joint_count, skeleton->morph_count));
        for (uint32_t k = 0; k < skeleton->joint_count; k++)
            weights[k] = (float)mask->node_weights[skeleton->joints[k].node];
        weights += mwf_mask_slots(skeleton->joint_count, 0);
        for (uint32_t k = 0; k < skeleton->morph_count; k++)
            weights[k] = (float)mask->morph_weights[skeleton->morph_sources[k]];
    }
    write_pose(skeleton, NULL, file);
    mwf_info *info = sections_info(file);
    info->skeleton_hash =
        mwf_skeleton_hash((const mwf_joint *)file->at[0][MWF_JOINTS].bytes, skeleton->joint_count,
                          (const char *)file->at[0][MWF_STRINGS].bytes);
    info->meters_per_unit = (float)scene_meters_per_unit(source);
    info->flags |= source->space.z_up ? MWF_INFO_Z_UP : 0;
    info->flags |= source->space.left_handed ? MWF_INFO_LEFT_HANDED : 0;
    info->flags |= source->space.uv_from_top ? MWF_INFO_UV_FROM_TOP : 0;
    info->flags |= source->space.quarter_turns * MWF_INFO_QUARTER_TURN;
}
