/* Finds the fingers of a hand, and which is which. */
#include "tools/retarget/body/parts.h"

#define FINGER_COUNT 5
#define MAX_BRANCHES 12
/* A metacarpal, three bones and a tip. */
#define MAX_FINGER_NODES 5

typedef struct finger {
    uint32_t nodes[MAX_FINGER_NODES];
    uint32_t count;
    named_part part;
} finger;

typedef struct hand_search {
    const rig_tree *tree;
    uint32_t wrist;
    vec3d forward; /* of the body, at rest */
    finger fingers[MAX_BRANCHES];
    uint32_t count;
} hand_search;

static uint32_t only_branch(const rig_tree *tree, uint32_t node) {
    TREE_EACH_CHILD (child, tree, node)
        if (tree_is_branch(tree, child))
            return child;
    return SCENE_NONE;
}

static bool forks(const rig_tree *tree, uint32_t node) {
    for (; node != SCENE_NONE; node = only_branch(tree, node))
        if (tree_count_branches(tree, node) > 1)
            return true;
    return false;
}

static void drop_first(finger *one) {
    one->count--;
    for (uint32_t i = 0; i < one->count; i++)
        one->nodes[i] = one->nodes[i + 1];
}

static finger follow_finger(const rig_tree *tree, uint32_t top) {
    finger found = {0};
    for (uint32_t node = top; node != SCENE_NONE && found.count < MAX_FINGER_NODES;
         node = only_branch(tree, node)) {
        joint_name name = tree->nodes[node].name;
        if (name.is_tip || name.is_twist)
            break;
        found.nodes[found.count++] = node;
        if (name.part != PART_UNKNOWN && (found.part < PART_THUMB || found.part == PART_FINGER))
            found.part = name.part;
    }
    return found;
}

static void gather(hand_search *work, uint32_t palm) {
    const rig_tree *tree = work->tree;
    TREE_EACH_CHILD (child, tree, palm) {
        if (!tree_is_branch(tree, child) || work->count == MAX_BRANCHES)
            continue;
        if (forks(tree, child)) {
            gather(work, child);
            continue;
        }
        finger found = follow_finger(tree, child);
        if (found.count && (part_is_finger(found.part) || (!found.part && found.count > 1)))
            work->fingers[work->count++] = found;
    }
}

/* Leaves at most three bones. A metacarpal starts near the wrist, and is longer than the rest. */
static void trim(const hand_search *work, finger *one, bool is_thumb) {
    const rig_tree *tree = work->tree;
    while (one->count > 1) {
        double start = tree_distance(tree, work->wrist, one->nodes[0]);
        double bone = tree_distance(tree, one->nodes[0], one->nodes[1]);
        bool is_palm = tree->nodes[one->nodes[0]].name.part == PART_HAND;
        if (!is_palm && (is_thumb || start > bone * (one->count > 3 ? 1 : 0.5)))
            break;
        drop_first(one);
    }
    one->count = one->count < 3 ? one->count : 3;
}

/* Where the finger leaves the palm, roughly, whatever its bones. */
static vec3d knuckle_of(const hand_search *work, const finger *one) {
    finger trimmed = *one;
    trim(work, &trimmed, false);
    return tree_span(work->tree, 0, work->wrist, trimmed.nodes[0]);
}

/* By name, or else the one that ends nearest to the wrist along its bones, if it also starts so. */
static uint32_t find_thumb(const hand_search *work) {
    uint32_t shortest = 0;
    bool has_names = false;
    double farthest_start = 0;
    for (uint32_t i = 0; i < work->count; i++) {
        const finger *one = &work->fingers[i];
        if (one->part == PART_THUMB)
            return i;
        has_names |= one->part > PART_THUMB && one->part < PART_FINGER;
        double start = vec3d_length(knuckle_of(work, one));
        if (start < vec3d_length(knuckle_of(work, &work->fingers[shortest])))
            shortest = i;
        farthest_start = fmax(farthest_start, start);
    }
    bool stands_out =
        work->count >= FINGER_COUNT ||
        vec3d_length(knuckle_of(work, &work->fingers[shortest])) < 0.85 * farthest_start;
    return stands_out && !has_names ? shortest : SCENE_NONE;
}

/* How many of the other fingers come before this one, counting from the thumb or the front. */
static uint32_t rank_of(const hand_search *work, uint32_t index, uint32_t thumb) {
    vec3d from = work->forward;
    if (thumb != SCENE_NONE)
        from = tree_span(work->tree, 0, work->wrist,
                         work->fingers[thumb].nodes[work->fingers[thumb].count > 1]);
    vec3d along = {{0, 0, 0}};
    for (uint32_t i = 0; i < work->count; i++)
        along = vec3d_add_scaled(along, knuckle_of(work, &work->fingers[i]), i != thumb);
    along = vec3d_normalize(along);
    vec3d across = vec3d_add_scaled(from, along, -vec3d_dot(from, along));
    double own = vec3d_dot(knuckle_of(work, &work->fingers[index]), across);
    uint32_t rank = 0;
    for (uint32_t i = 0; i < work->count; i++)
        rank += i != thumb && vec3d_dot(knuckle_of(work, &work->fingers[i]), across) > own;
    return rank;
}

void body_find_fingers(const rig_tree *tree, body_side side, body_map *body, arena *memory) {
    const body_chain *arm = body_chain_of(body, BODY_ARM, side);
    hand_search work = {.tree = tree, .wrist = arm->nodes[arm->node_count - 1]};
    uint32_t thigh = body_node(body, BODY_LEG, BODY_LEFT, LIMB_UPPER);
    work.forward =
        vec3d_cross(tree_span(tree, 0, body_node(body, BODY_LEG, BODY_RIGHT, LIMB_UPPER), thigh),
                    tree_span(tree, 0, thigh, body_node(body, BODY_ARM, BODY_LEFT, LIMB_UPPER)));
    gather(&work, work.wrist);
    if (!work.count)
        return;
    uint32_t thumb = find_thumb(&work);
    for (uint32_t i = 0; i < work.count; i++) {
        finger one = work.fingers[i];
        uint32_t number = i == thumb ? 0 : 1 + rank_of(&work, i, thumb);
        if (one.part >= PART_THUMB && one.part < PART_FINGER)
            number = one.part - PART_THUMB;
        body_role role = (body_role)(BODY_THUMB + number);
        trim(&work, &one, i == thumb);
        if (number < FINGER_COUNT && !body_chain_of(body, role, side))
            body_add_chain(body, role, side, one.nodes, one.count, memory);
    }
}
