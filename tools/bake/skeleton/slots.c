/* Turns a pose of the scene into the file's slots: one number for each part of each joint's
 * local transform, then one for each morph. */
#include "tools/bake/skeleton/rig.h"

#include <string.h>

static transform joint_transform(const rig *skeleton, const rig_joint *joint,
                                 const scene_pose *pose) {
    const scene_node *node = &skeleton->source->nodes[joint->node];
    transform local = TRANSFORM_IDENTITY;
    if (joint->role != RIG_UNSCALED)
        local.scale = pose->splits[joint->node].scale;
    if (joint->role == RIG_SCALE)
        return local;
    local.translation = pose->locals[joint->node].translation;
    local.rotation = pose->locals[joint->node].rotation;
    if (!node_skips_parent_matrix(node))
        return local;
    vec3d parent_scale = pose->splits[node->parent].scale;
    if (skeleton->is_split[node->parent])
        local.translation = vec3d_multiply(local.translation, parent_scale);
    else
        local.scale = vec3d_scale(local.scale, 1 / parent_scale.x);
    return local;
}

void rig_read_pose(const rig *skeleton, const scene_pose *pose, double *slots) {
    for (uint32_t joint = 0; joint < mwf_block_count(skeleton->joint_count) * MWF_LANES; joint++) {
        transform local = joint < skeleton->joint_count
                              ? joint_transform(skeleton, &skeleton->joints[joint], pose)
                              : TRANSFORM_IDENTITY;
        for (uint32_t i = 0; i < 3; i++) {
            slots[mwf_joint_slot(joint, MWF_TRANSLATION + i)] = local.translation.at[i];
            slots[mwf_joint_slot(joint, MWF_SCALE + i)] = local.scale.at[i];
        }
        for (uint32_t i = 0; i < 4; i++)
            slots[mwf_joint_slot(joint, MWF_ROTATION + i)] = local.rotation.at[i];
    }
    for (uint32_t i = 0; i < mwf_block_count(skeleton->morph_count) * MWF_LANES; i++)
        slots[mwf_morph_slot(skeleton->joint_count, i)] =
            i < skeleton->morph_count ? pose->morph_weights[skeleton->morph_sources[i]] : 0;
}

static void hold_joint(uint32_t joint, uint8_t parts, bool *holds) {
    for (uint32_t row = 0; row < MWF_JOINT_ROWS; row++) {
        int part = row < MWF_ROTATION ? SCENE_HOLD_TRANSLATION
                   : row < MWF_SCALE  ? SCENE_HOLD_ROTATION
                                      : SCENE_HOLD_SCALE;
        holds[mwf_joint_slot(joint, row)] = parts & part;
    }
}

static bool jumps(double start, double end, double next) {
    return fabs(end - start) < fabs(next - end);
}

/* Where a node does not take its parent's matrix, its translation or scale is a product with
 * the scales above, of which some may be held and others not. It is held if it then changes less
 * during the interval than it jumps at the end. */
static void hold_inherited(const rig *skeleton, const scene_clip *clip, uint32_t frame, bool *holds,
                           const arena *beside) {
    arena scratch = arena_beside(beside);
    const scene_moment moments[] = {{frame, 0}, {frame, 1}, {frame + 1, 0}};
    scene_pose poses[COUNT_OF(moments)] = {0};
    for (uint32_t joint = 0; joint < skeleton->joint_count; joint++) {
        if (!node_skips_parent_matrix(&skeleton->source->nodes[skeleton->joints[joint].node]))
            continue;
        transform at[COUNT_OF(moments)];
        for (size_t i = 0; i < COUNT_OF(moments); i++) {
            if (!poses[i].source) {
                poses[i] = scene_pose_create(skeleton->source, &scratch);
                scene_pose_set_moment(&poses[i], clip, moments[i]);
            }
            at[i] = joint_transform(skeleton, &skeleton->joints[joint], &poses[i]);
        }
        for (uint32_t i = 0; i < 3; i++) {
            holds[mwf_joint_slot(joint, MWF_TRANSLATION + i)] =
                jumps(at[0].translation.at[i], at[1].translation.at[i], at[2].translation.at[i]);
            holds[mwf_joint_slot(joint, MWF_SCALE + i)] =
                jumps(at[0].scale.at[i], at[1].scale.at[i], at[2].scale.at[i]);
        }
    }
    arena_free(&scratch);
}

void rig_read_holds(const rig *skeleton, const scene_clip *clip, uint32_t frame, bool *holds,
                    const arena *beside) {
    memset(holds, 0, rig_slot_count(skeleton) * sizeof *holds);
    bool holds_scale = false;
    for (uint32_t i = 0; i < clip->track_count; i++) {
        const scene_track *track = &clip->tracks[i];
        uint32_t joint = skeleton->node_joints[track->node];
        if (joint == SCENE_NONE || !track->holds || track->sample_count == 1)
            continue;
        hold_joint(joint, track->holds[frame], holds);
        holds_scale |= track->holds[frame] & SCENE_HOLD_SCALE;
        if (skeleton->is_split[track->node])
            hold_joint(joint - 1, track->holds[frame], holds);
    }
    if (holds_scale && frame + 1 < clip->frame_count)
        hold_inherited(skeleton, clip, frame, holds, beside);
    for (uint32_t i = 0; i < clip->morph_track_count; i++) {
        const scene_morph_track *track = &clip->morph_tracks[i];
        uint32_t morph = skeleton->source_morphs[track->morph];
        if (morph != SCENE_NONE && track->holds && track->sample_count > 1)
            holds[mwf_morph_slot(skeleton->joint_count, morph)] =
                track->holds[frame] & SCENE_HOLD_WEIGHT;
    }
}
