/* Lays out an avatar's joints, from a rig's map of its body. */
#include "tools/retarget/avatar/steps.h"

#include <stdlib.h>

/* In leg lengths: a node this near to the hips belongs to them, and one this low is underfoot. */
#define NEAR_HIPS 0.5
#define UNDERFOOT 0.3

static uint32_t add_joint(avatar *body, joint_kind kind, uint32_t node, uint32_t parent,
                          arena *memory) {
    *ARENA_PUSH(memory, body->joints, body->joint_count) =
        (avatar_joint){kind, node, parent, .to_frame = QUATD_IDENTITY};
    if (node != SCENE_NONE)
        body->carriers[node] = body->joint_count - 1;
    return body->joint_count - 1;
}

/* The nearest joint above a node in the tree, where loose parts have been put back. */
static uint32_t joint_above(const avatar *body, uint32_t node) {
    const tree_node *nodes = body->rig->tree.nodes;
    for (node = nodes[node].parent; node != SCENE_NONE; node = nodes[node].parent)
        if (body->carriers[node] != SCENE_NONE)
            return body->carriers[node];
    return SCENE_NONE;
}

static uint32_t last_of(const avatar *body, body_role role, body_side side, uint32_t otherwise) {
    const avatar_chain *chain = avatar_chain_of(body, role, side);
    return chain ? chain->first + chain->count - 1 : otherwise;
}

static uint32_t choose_parent(const avatar *body, const body_chain *chain) {
    if (!body->rig->is_humanoid || chain->role == BODY_OTHER) {
        uint32_t above = joint_above(body, chain->nodes[0]);
        return above == SCENE_NONE ? AVATAR_HIPS : above;
    }
    uint32_t chest = last_of(body, BODY_SPINE, BODY_CENTER, AVATAR_HIPS);
    uint32_t neck = last_of(body, BODY_NECK, BODY_CENTER, chest);
    switch (chain->role) {
    case BODY_SPINE:
    case BODY_LEG:
        return AVATAR_HIPS;
    case BODY_NECK:
    case BODY_CLAVICLE:
        return chest;
    case BODY_HEAD:
        return neck;
    case BODY_JAW:
    case BODY_EYE:
        return last_of(body, BODY_HEAD, BODY_CENTER, neck);
    case BODY_ARM:
        return last_of(body, BODY_CLAVICLE, chain->side, chest);
    default:
        return last_of(body, BODY_ARM, chain->side, chest);
    }
}

static void add_chain(avatar *body, const body_chain *chain, arena *memory) {
    avatar_chain added = {chain->name, chain->role, chain->side, body->joint_count, 0};
    uint32_t parent = choose_parent(body, chain);
    for (uint32_t i = 0; i < chain->node_count; i++)
        parent = add_joint(body, JOINT_MAPPED, chain->nodes[i], parent, memory);
    if ((chain->role == BODY_ARM || chain->role == BODY_LEG) && chain->node_count == LIMB_END)
        add_joint(body, JOINT_MISSING, SCENE_NONE, parent, memory);
    added.count = body->joint_count - added.first;
    *ARENA_PUSH(memory, body->chains, body->chain_count) = added;
}

typedef struct ranked_chain {
    uint32_t rank;
    const body_chain *chain;
} ranked_chain;

static int compare_ranks(const void *left, const void *right) {
    const ranked_chain *a = left;
    const ranked_chain *b = right;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return (a->chain > b->chain) - (a->chain < b->chain);
}

/* Each after the one that it hangs from. */
static void add_chains(avatar *body, arena *memory) {
    const mapped_rig *rig = body->rig;
    ranked_chain *order = ARENA_NEW(memory, ranked_chain, rig->body.chain_count);
    for (uint32_t i = 0; i < rig->body.chain_count; i++) {
        const body_chain *chain = &rig->body.chains[i];
        bool has_role = rig->is_humanoid && chain->role != BODY_OTHER;
        order[i] = (ranked_chain){
            has_role ? chain->role : BODY_OTHER + rig->tree.nodes[chain->nodes[0]].depth, chain};
    }
    qsort(order, rig->body.chain_count, sizeof *order, compare_ranks);
    for (uint32_t i = 0; i < rig->body.chain_count; i++)
        add_chain(body, order[i].chain, memory);
    for (uint32_t i = 0; i < rig->body.twist_count; i++)
        add_joint(body, JOINT_TWIST, rig->body.twists[i].node,
                  body->carriers[rig->body.twists[i].bone], memory);
}

static double measure_size(const avatar *body) {
    box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < body->joint_count; i++)
        if (body->joints[i].node != SCENE_NONE)
            box_include(&bounds, avatar_node_place(body, body->joints[i].node));
    return box_diagonal(&bounds) > 0 ? box_diagonal(&bounds) / 2 : 1;
}

/* Gives every other node the joint that it moves with. One with skin that would be left behind
 * becomes a joint itself. */
static void add_strays(avatar *body, arena *memory) {
    const rig_tree *tree = &body->rig->tree;
    uint32_t *owners = ARENA_NEW(memory, uint32_t, tree->count);
    for (uint32_t node = 0; node < tree->count; node++)
        owners[node] = joint_above(body, node);
    uint32_t hips = body->joints[AVATAR_HIPS].node;
    for (uint32_t node = 0; node < tree->count; node++) {
        uint32_t parent = body->rig->source->nodes[node].parent;
        uint32_t carrier = parent == SCENE_NONE ? SCENE_NONE : body->carriers[parent];
        uint32_t owner = owners[node];
        if (body->carriers[node] != SCENE_NONE) {
            avatar_joint *joint = &body->joints[body->carriers[node]];
            joint->is_loose = joint->parent == SCENE_NONE || carrier != joint->parent;
            continue;
        }
        body->carriers[node] = carrier;
        if (owner == SCENE_NONE && tree_distance(tree, node, hips) < NEAR_HIPS * body->leg_length)
            owner = AVATAR_HIPS;
        bool is_carried = carrier == owner ||
                          (carrier != SCENE_NONE && body->joints[carrier].kind == JOINT_STRAY &&
                           body->joints[carrier].parent == owner);
        if (tree->nodes[node].weight > 0 && owner != SCENE_NONE && !is_carried) {
            uint32_t stray = add_joint(body, JOINT_STRAY, node, owner, memory);
            body->joints[stray].is_loose = true;
        }
    }
}

/* A missing hand or foot is as far beyond the middle of the bone's skin as the joint is before it,
 * but short of any fingers. */
static vec3d guess_end(const avatar *body, uint32_t lower) {
    const tree_node *node = &body->rig->tree.nodes[body->joints[lower].node];
    vec3d bone = pose_span(body->rest, body->joints[lower].parent, lower);
    vec3d to_skin = vec3d_subtract(node->skin_center, node->places[0]);
    if (node->weight > 0 && vec3d_length(to_skin) > 0.2 * vec3d_length(bone))
        bone = vec3d_scale(to_skin, 2);
    for (uint32_t i = lower + 2; i < body->joint_count; i++)
        if (body->joints[i].parent == lower + 1 && body->joints[i].kind == JOINT_MAPPED)
            bone = vec3d_scale(
                bone,
                fmin(0.8 * vec3d_length(pose_span(body->rest, lower, i)) / vec3d_length(bone), 1));
    return bone;
}

static void read_rest(avatar *body, arena *memory) {
    scene_pose pose = scene_pose_create(body->rig->source, memory);
    body->rest = ARENA_NEW(memory, joint_pose, body->joint_count);
    avatar_read(body, &pose, body->rest);
    for (uint32_t i = AVATAR_HIPS + 1; i < body->joint_count; i++) {
        avatar_joint *joint = &body->joints[i];
        if (joint->kind == JOINT_MISSING)
            body->rest[i].place = vec3d_add(body->rest[i].place, guess_end(body, joint->parent));
        joint->offset = avatar_local(body, joint->parent, body->rest[i].place);
    }
}

static double measure_leg(const avatar *body, const avatar_leg *leg) {
    double length = 0;
    for (uint32_t i = leg->upper + 1; i <= leg->end; i++)
        length += vec3d_length(body->joints[i].offset);
    return length;
}

/* A creature's legs are the chains on either side that come down to the ground. */
static bool is_leg(const avatar *body, const avatar_chain *chain, const avatar_leg *leg) {
    if (body->rig->is_humanoid)
        return chain->role == BODY_LEG;
    if (chain->side == BODY_CENTER || chain->count < 3)
        return false;
    double lowest = HUGE_VAL;
    for (uint32_t i = 0; i < body->joint_count; i++)
        lowest = fmin(lowest, body->rest[i].place.y);
    double height = body->rest[leg->upper].place.y - lowest;
    return height > 0.25 * measure_leg(body, leg) &&
           body->rest[chain->first + chain->count - 1].place.y - lowest < 0.3 * height;
}

static void find_legs(avatar *body, arena *memory) {
    double sum = 0;
    for (const avatar_chain *chain = body->chains; chain != END_OF(body->chains, body->chain_count);
         chain++) {
        uint32_t end = body->rig->is_humanoid || chain->count < 4 ? LIMB_END : chain->count - 2;
        avatar_leg leg = {chain->name, chain->first, chain->first + end / 2, chain->first + end};
        if (is_leg(body, chain, &leg) && measure_leg(body, &leg) > 0) {
            *ARENA_PUSH(memory, body->legs, body->leg_count) = leg;
            sum += measure_leg(body, &leg);
        }
    }
    body->leg_length = body->leg_count ? sum / body->leg_count : body->leg_length;
}

static uint32_t find_root(const avatar *body) {
    const scene_node *nodes = body->rig->source->nodes;
    double height =
        body->origin == STANCE_REST && body->leg_count ? body->rest[body->legs[0].end].place.y : 0;
    for (uint32_t node = nodes[body->joints[AVATAR_HIPS].node].parent; node != SCENE_NONE;
         node = nodes[node].parent) {
        double above = avatar_node_place(body, node).y - height;
        if (body->carriers[node] == SCENE_NONE && above < UNDERFOOT * body->leg_length)
            return node;
    }
    return SCENE_NONE;
}

avatar avatar_create(const mapped_rig *rig, const quatd *lent, arena *memory) {
    avatar body = {.rig = rig,
                   .carriers = ARENA_NEW(memory, uint32_t, rig->tree.count),
                   .ground = QUATD_IDENTITY};
    for (uint32_t node = 0; node < rig->tree.count; node++)
        body.carriers[node] = SCENE_NONE;
    add_joint(&body, JOINT_MAPPED, rig->body.hips, SCENE_NONE, memory);
    add_chains(&body, memory);
    body.leg_length = measure_size(&body);
    add_strays(&body, memory);
    read_rest(&body, memory);
    find_legs(&body, memory);
    avatar_choose_ground(&body);
    avatar_choose_stance(&body, lent, memory);
    if (rig->is_humanoid)
        avatar_align_limbs(&body);
    body.root = find_root(&body);
    return body;
}
