/* Which way is up for a rig, and which way it faces. */
#include "tools/retarget/avatar/steps.h"

/* A rest pose from mid-motion may be turned this far, and still be taken to face +Z. */
#define MOST_TURNED (65 * DEGREES)

static vec3d span_in(const avatar *body, uint32_t pose, body_role from_role, uint32_t from,
                     body_role to_role, uint32_t to) {
    vec3d sum = {{0, 0, 0}};
    for (body_side side = BODY_LEFT; side <= BODY_RIGHT; side++)
        sum = vec3d_add(sum, tree_span(&body->rig->tree, pose,
                                       body_node(&body->rig->body, from_role, side, from),
                                       body_node(&body->rig->body, to_role, side, to)));
    return sum;
}

static vec3d upright_in(const avatar *body, uint32_t pose) {
    return direction_snap(span_in(body, pose, BODY_LEG, LIMB_LOWER, BODY_ARM, LIMB_UPPER));
}

/* A file that does not say that it is Z up looks like someone lying down. But it is straight at
 * rest and in motion, has its feet at zero, and passes through the floor. */
static vec3d find_up(const avatar *body) {
    const rig_tree *tree = &body->rig->tree;
    vec3d up = upright_in(body, 0);
    uint32_t agreeing = 0;
    double lowest = 0;
    for (uint32_t pose = 0; pose < tree->pose_count; pose++) {
        uint32_t knee = body_node(&body->rig->body, BODY_LEG, BODY_LEFT, LIMB_LOWER);
        double height = vec3d_dot(tree->nodes[knee].places[pose], up) / body->leg_length;
        agreeing += vec3d_dot(upright_in(body, pose), up) > 0 && height > 0.2;
        for (uint32_t i = 0; i < body->joint_count; i++)
            if (body->joints[i].node != SCENE_NONE)
                lowest = fmin(lowest, tree->nodes[body->joints[i].node].places[pose].y);
    }
    bool is_other = 2 * agreeing > tree->pose_count && lowest < -0.01 * body->leg_length &&
                    avatar_stands(body, body->rest);
    return is_other ? up : AXIS_UP;
}

/* From the chains on the right to those on the left. */
static vec3d find_left(const avatar *body, uint32_t pose) {
    const body_map *map = &body->rig->body;
    vec3d left = {{0, 0, 0}};
    for (const body_chain *chain = map->chains; chain != END_OF(map->chains, map->chain_count);
         chain++)
        if (chain->side != BODY_CENTER && (!body->rig->is_humanoid || chain->role == BODY_LEG))
            left = vec3d_add_scaled(left,
                                    tree_span(&body->rig->tree, pose, map->hips, chain->nodes[0]),
                                    chain->side == BODY_LEFT ? 1 : -1);
    return left;
}

/* A creature without sides, such as a snake, has its head before its hips and its tail behind. */
static vec3d find_left_by_length(const avatar *body) {
    vec3d forward = {{0, 0, 0}};
    for (const avatar_chain *chain = body->chains; chain != END_OF(body->chains, body->chain_count);
         chain++)
        forward = vec3d_add_scaled(
            forward, pose_span(body->rest, AVATAR_HIPS, chain->first + chain->count - 1),
            chain->role <= BODY_HEAD ? 1 : -0.1);
    return vec3d_cross(AXIS_UP, forward);
}

void avatar_choose_ground(avatar *body) {
    vec3d up = AXIS_UP;
    vec3d left = find_left(body, 0);
    if (body->rig->is_humanoid) {
        up = find_up(body);
        if (vec3d_dot(upright_in(body, 0), up) <= 0 && body->rig->tree.pose_count > 1)
            left = find_left(body, 1);
        if (!avatar_stands(body, body->rest) &&
            direction_radians(direction_across(left, up), AXIS_LEFT) < MOST_TURNED)
            left = AXIS_LEFT;
    } else if (vec3d_length(left) == 0) {
        left = find_left_by_length(body);
    }
    left = direction_across(left, up);
    /* One that was modelled askew is meant to face that way. One that was saved so is not. */
    if (!body->rig->is_humanoid || avatar_unevenness(body, body->rest) > 1 * DEGREES ||
        direction_radians(left, direction_snap(left)) < NEAR_AN_AXIS)
        left = direction_snap(left);
    body->ground = rotation_align(AXIS_UP, AXIS_LEFT, up, left);
    for (uint32_t i = 0; i < body->joint_count; i++)
        body->rest[i] = (joint_pose){rotation_within(body->ground, body->rest[i].frame),
                                     rotation_undo(body->ground, body->rest[i].place)};
}
