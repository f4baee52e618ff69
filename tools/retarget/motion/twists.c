/* Turns the target's twist joints about their bones. They do as the source's do, if it has as many.
 * Otherwise those of a forearm or shin follow the hand or foot, the more the nearer they are to it,
 * and those of an upper arm or thigh stay behind with the trunk. */
#include "tools/retarget/motion/motion.h"

/* From 0 to 1 along its bone, by its skin if it has any. */
static double share_along(const avatar *body, uint32_t joint) {
    uint32_t bone = body->joints[joint].parent;
    const tree_node *node = &body->rig->tree.nodes[body->joints[joint].node];
    vec3d axis = body->joints[bone + 1].offset;
    vec3d offset = node->weight > 0
                       ? avatar_local(body, bone, rotation_undo(body->ground, node->skin_center))
                       : body->joints[joint].offset;
    return fmax(0, fmin(1, vec3d_dot(offset, axis) / vec3d_dot(axis, axis)));
}

static bool twists_on(const avatar *body, uint32_t joint, uint32_t bone) {
    return body->joints[joint].kind == JOINT_TWIST && body->joints[joint].parent == bone;
}

/* How many twist joints of that bone lie nearer to its start than `distance`. */
static uint32_t count_before(const avatar *body, uint32_t bone, double distance) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < body->joint_count; i++)
        count += twists_on(body, i, bone) && vec3d_length(body->joints[i].offset) < distance;
    return count;
}

static uint32_t rank_of(const avatar *body, uint32_t joint) {
    return count_before(body, body->joints[joint].parent, vec3d_length(body->joints[joint].offset));
}

static uint32_t find_twin(const avatar *target, uint32_t joint, const avatar *source,
                          uint32_t bone) {
    if (count_before(source, bone, HUGE_VAL) !=
        count_before(target, target->joints[joint].parent, HUGE_VAL))
        return SCENE_NONE;
    for (uint32_t i = 0; i < source->joint_count; i++)
        if (twists_on(source, i, bone) && rank_of(source, i) == rank_of(target, joint))
            return i;
    return SCENE_NONE;
}

/* Of `joint` against its parent, about the axis of `bone`, since the stance. */
static double twist_of(const avatar *body, const joint_pose *pose, uint32_t joint, uint32_t bone) {
    uint32_t parent = body->joints[joint].parent;
    vec3d axis = vec3d_normalize(body->joints[bone + 1].offset);
    return remainder(
        rotation_twist(rotation_within(pose[parent].frame, pose[joint].frame), axis) -
            rotation_twist(rotation_within(body->stance[parent].frame, body->stance[joint].frame),
                           axis),
        2 * PI);
}

static void spread(const transfer *work, const avatar_chain *limb, uint32_t joint) {
    const avatar *source = &work->source.who->body;
    const avatar *target = &work->target.who->body;
    uint32_t bone = target->joints[joint].parent;
    uint32_t source_bone = avatar_joint_of(source, limb->role, limb->side, bone - limb->first);
    uint32_t twin =
        source_bone == SCENE_NONE ? SCENE_NONE : find_twin(target, joint, source, source_bone);
    double share = share_along(target, joint);
    for (uint32_t frame = 0; frame < work->frame_count; frame++) {
        joint_pose *pose = motion_pose(&work->target, frame);
        double twist = twin != SCENE_NONE
                           ? twist_of(source, motion_pose(&work->source, frame), twin, source_bone)
                       : bone == limb->first ? (share - 1) * twist_of(target, pose, bone, bone)
                                             : share * twist_of(target, pose, bone + 1, bone);
        pose[joint].frame = quatd_multiply(
            pose[bone].frame,
            quatd_from_axis_angle(vec3d_normalize(target->joints[bone + 1].offset), twist));
    }
}

void transfer_spread_twists(transfer *work) {
    const avatar *body = &work->target.who->body;
    for (const avatar_chain *limb = body->chains; limb != END_OF(body->chains, body->chain_count);
         limb++)
        for (uint32_t i = 0; body->rig->is_humanoid && i < body->joint_count; i++)
            if ((limb->role == BODY_ARM || limb->role == BODY_LEG) &&
                (twists_on(body, i, limb->first) || twists_on(body, i, limb->first + LIMB_LOWER)))
                spread(work, limb, i);
}
