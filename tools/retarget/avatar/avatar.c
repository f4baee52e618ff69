/* Looking things up in an avatar, and posing it. */
#include "tools/retarget/avatar/avatar.h"

#include <string.h>

/* Enough to find how a rig is usually held, at little cost. */
#define MOST_SAMPLES 240

const avatar_chain *avatar_find_chain(const avatar *body, const char *name) {
    for (uint32_t i = 0; i < body->chain_count; i++)
        if (strcmp(body->chains[i].name, name) == 0)
            return &body->chains[i];
    return NULL;
}

const avatar_chain *avatar_chain_of(const avatar *body, body_role role, body_side side) {
    for (uint32_t i = 0; i < body->chain_count; i++)
        if (body->chains[i].role == role && body->chains[i].side == side)
            return &body->chains[i];
    return NULL;
}

uint32_t avatar_joint_of(const avatar *body, body_role role, body_side side, uint32_t place) {
    const avatar_chain *chain = avatar_chain_of(body, role, side);
    return chain && place < chain->count ? chain->first + place : SCENE_NONE;
}

bool avatar_holds(const avatar *body, uint32_t top, uint32_t joint) {
    while (joint != SCENE_NONE && joint > top)
        joint = body->joints[joint].parent;
    return joint == top;
}

static vec3d place_under(const joint_pose *parent, vec3d offset) {
    return vec3d_add(parent->place, quatd_rotate(parent->frame, offset));
}

void avatar_read(const avatar *body, const scene_pose *from, joint_pose *pose) {
    for (uint32_t i = 0; i < body->joint_count; i++) {
        const avatar_joint *joint = &body->joints[i];
        bool is_missing = joint->kind == JOINT_MISSING;
        const affine *world = &from->worlds[body->joints[is_missing ? joint->parent : i].node];
        pose[i].frame =
            quatd_multiply(rotation_within(body->ground, rotation_of(world)), joint->to_frame);
        pose[i].place = is_missing ? place_under(&pose[joint->parent], joint->offset)
                                   : rotation_undo(body->ground, affine_column(world, 3));
    }
}

void avatar_place(const avatar *body, joint_pose *pose) {
    for (uint32_t i = AVATAR_HIPS + 1; i < body->joint_count; i++)
        pose[i].place = place_under(&pose[body->joints[i].parent], body->joints[i].offset);
}

void avatar_turn(const avatar *body, uint32_t joint, quatd turn, joint_pose *pose) {
    for (uint32_t i = joint; i < body->joint_count; i++) {
        if (!avatar_holds(body, joint, i))
            continue;
        pose[i].frame = quatd_multiply(turn, pose[i].frame);
        if (i != joint)
            pose[i].place = place_under(&pose[body->joints[i].parent], body->joints[i].offset);
    }
}

vec3d avatar_pelvis(const avatar *body, const joint_pose *pose) {
    vec3d sum = {{0, 0, 0}};
    for (uint32_t i = 0; i < body->leg_count; i++)
        sum = vec3d_add(sum, pose[body->legs[i].upper].place);
    return body->leg_count ? vec3d_scale(sum, 1.0 / body->leg_count) : pose[AVATAR_HIPS].place;
}

/* An outline shows nothing. */
static uint32_t frames_of(const scene_clip *clip) {
    return clip->track_count ? clip->frame_count : 0;
}

joint_pose *avatar_sample_clips(const avatar *body, uint32_t *count, arena *memory) {
    const scene *source = body->rig->source;
    uint64_t frame_count = 0;
    for (uint32_t i = 0; i < source->clip_count; i++)
        frame_count += frames_of(&source->clips[i]);
    *count = frame_count < MOST_SAMPLES ? (uint32_t)frame_count : MOST_SAMPLES;
    joint_pose *poses = ARENA_NEW(memory, joint_pose, (size_t)*count * body->joint_count);
    scene_pose pose = scene_pose_create(source, memory);
    for (uint32_t i = 0; i < *count; i++) {
        uint64_t frame = (2 * i + 1) * frame_count / (2 * *count);
        const scene_clip *clip = source->clips;
        for (; frame >= frames_of(clip); clip++)
            frame -= frames_of(clip);
        scene_pose_set_frame(&pose, clip, (uint32_t)frame);
        avatar_read(body, &pose, poses + (size_t)i * body->joint_count);
    }
    return poses;
}

vec3d avatar_tip(const avatar *body, uint32_t joint) {
    const rig_tree *tree = &body->rig->tree;
    vec3d tip = {{0, 0, 0}};
    if (body->joints[joint].node == SCENE_NONE)
        return tip;
    TREE_EACH_CHILD (child, tree, body->joints[joint].node) {
        vec3d local = avatar_local(body, joint, avatar_node_place(body, child));
        if (!tree->nodes[child].is_rigid_mesh && tree->nodes[child].name.part != PART_OTHER &&
            vec3d_length(local) > fmax(vec3d_length(tip), 1e-3 * body->leg_length))
            tip = local;
    }
    return tip;
}

vec3d avatar_ahead(const avatar *body, uint32_t foot) {
    const avatar_joint *next = &body->joints[foot + 1];
    bool has_toes =
        foot + 1 < body->joint_count && next->parent == foot && next->kind == JOINT_MAPPED;
    vec3d ahead = has_toes ? next->offset : avatar_tip(body, foot);
    return ahead.z > 0.3 * vec3d_length(ahead) ? ahead : vec3d_make(0, 0, 0);
}

void avatar_set_frame(avatar *body, uint32_t joint, quatd frame) {
    quatd change = rotation_within(body->stance[joint].frame, frame);
    body->stance[joint].frame = frame;
    body->rest[joint].frame = quatd_multiply(body->rest[joint].frame, change);
    body->joints[joint].to_frame = quatd_multiply(body->joints[joint].to_frame, change);
    for (uint32_t i = joint + 1; i < body->joint_count; i++)
        if (body->joints[i].parent == joint)
            body->joints[i].offset = rotation_undo(change, body->joints[i].offset);
}
