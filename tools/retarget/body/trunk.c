/* Finds what lies between and above the limbs. */
#include "tools/retarget/body/parts.h"

typedef struct trunk_search {
    const rig_tree *tree;
    uint32_t limbs[4]; /* the tops of the arms, then of the legs */
    double length;     /* from the thighs to the arms */
    uint32_t pose;     /* in which that is longest */
    vec3d up;
} trunk_search;

static vec3d middle_of_pair(const rig_tree *tree, uint32_t pose, const uint32_t nodes[2]) {
    return tree_middle(tree, pose, nodes[0], nodes[1]);
}

/* Whether a node lies between the shoulders' sides in some pose, as no ear or pigtail does. */
static bool is_central(const rig_tree *tree, uint32_t node, const uint32_t shoulders[2]) {
    bool is_near =
        tree->nodes[node].name.part == PART_HEAD || tree->nodes[node].name.part == PART_NECK;
    for (uint32_t pose = 0; pose < tree->pose_count; pose++) {
        vec3d across = tree_span(tree, pose, shoulders[0], shoulders[1]);
        vec3d offset =
            vec3d_subtract(tree->nodes[node].places[pose], middle_of_pair(tree, pose, shoulders));
        is_near |= fabs(vec3d_dot(offset, across)) < 0.06 * vec3d_dot(across, across);
    }
    return is_near;
}

static double height_over(const trunk_search *work, uint32_t node, const uint32_t pair[2]) {
    return vec3d_dot(work->up, vec3d_subtract(work->tree->nodes[node].places[work->pose],
                                              middle_of_pair(work->tree, work->pose, pair)));
}

static bool holds_part(const rig_tree *tree, uint32_t top, named_part part) {
    bool holds = tree->nodes[top].name.part == part && tree_is_branch(tree, top);
    TREE_EACH_CHILD (child, tree, top)
        holds = holds || holds_part(tree, child, part);
    return holds;
}

/* How well a branch carries on the way that the trunk goes. */
static double score_head_branch(const rig_tree *tree, uint32_t top, const uint32_t limbs[4]) {
    double score = holds_part(tree, top, PART_HEAD) || holds_part(tree, top, PART_NECK) ? 10 : 0;
    for (uint32_t pose = 0; pose < tree->pose_count; pose++) {
        vec3d shoulders = middle_of_pair(tree, pose, limbs);
        vec3d trunk = vec3d_subtract(shoulders, middle_of_pair(tree, pose, limbs + 2));
        vec3d onward = vec3d_subtract(tree->nodes[top].places[pose], shoulders);
        score += (vec3d_dot(onward, trunk) / vec3d_dot(trunk, trunk) + 0.2) / tree->pose_count;
    }
    uint32_t fork = tree->nodes[top].parent;
    if (tree->has_skin)
        return score + tree->nodes[top].load / tree->nodes[fork].load;
    return score + (tree->nodes[top].moves ? 0.1 : 0);
}

uint32_t body_find_head_branch(const rig_tree *tree, uint32_t fork, const uint32_t limbs[4]) {
    uint32_t best = SCENE_NONE;
    double best_score = 0;
    TREE_EACH_CHILD (child, tree, fork) {
        bool is_free = tree_is_branch(tree, child) && tree->nodes[child].name.side == BODY_CENTER &&
                       is_central(tree, child, limbs);
        for (int i = 0; i < 4; i++)
            is_free = is_free && !tree_holds(tree, child, limbs[i]);
        double score = is_free ? score_head_branch(tree, child, limbs) : 0;
        best = score > best_score ? child : best;
        best_score = fmax(score, best_score);
    }
    return best;
}

/* A head or an upper neck lies above its parent, and has much of the skin, which lies higher still.
 * Hair may have more, but it hangs. */
static bool carries_on(const trunk_search *work, uint32_t node, uint32_t child) {
    const rig_tree *tree = work->tree;
    const tree_node *next = &tree->nodes[child];
    vec3d up = vec3d_normalize(vec3d_subtract(middle_of_pair(tree, 0, work->limbs),
                                              middle_of_pair(tree, 0, work->limbs + 2)));
    vec3d bone = tree_span(tree, 0, node, child);
    bool hangs = next->weight > 0 &&
                 vec3d_dot(vec3d_subtract(next->skin_center, tree->nodes[node].places[0]), up) < 0;
    double least_share = vec3d_dot(bone, up) > 0.8 * vec3d_length(bone) ? 0.3 : 0.5;
    if (vec3d_length(bone) > 0.6 * work->length || hangs)
        return false;
    return next->load > least_share * tree->nodes[node].load;
}

/* The child that is still on the way to the head, or SCENE_NONE if this is the head. */
static uint32_t step_to_head(const trunk_search *work, uint32_t node) {
    const rig_tree *tree = work->tree;
    if (tree->nodes[node].name.part == PART_HEAD)
        return SCENE_NONE;
    TREE_EACH_CHILD (child, tree, node)
        if (holds_part(tree, child, PART_HEAD) && !tree->nodes[child].name.is_tip)
            return child;
    TREE_EACH_CHILD (child, tree, node) {
        const tree_node *next = &tree->nodes[child];
        bool is_most = tree->has_skin ? carries_on(work, node, child)
                                      : tree_count_branches(tree, node) == 1 &&
                                            (next->moves || next->first_child != SCENE_NONE);
        if (is_most && tree_is_branch(tree, child) && is_central(tree, child, work->limbs) &&
            next->name.part != PART_JAW && !next->name.is_tip)
            return child;
    }
    return SCENE_NONE;
}

/* A 3ds Max Biped hangs its thighs from the first joint of the spine. */
static uint32_t choose_hips(const trunk_search *work, uint32_t fork) {
    const tree_node *nodes = work->tree->nodes;
    uint32_t parent = nodes[fork].parent;
    if (parent == SCENE_NONE || nodes[fork].name.part == PART_HIP ||
        !tree_holds(work->tree, fork, work->limbs[0]))
        return fork;
    vec3d thighs = middle_of_pair(work->tree, work->pose, work->limbs + 2);
    double height = height_over(work, fork, work->limbs + 2);
    double most_distance = (nodes[parent].weight > 0 ? 0.7 : 0.3) * height;
    bool is_nearer = height > 0.05 * work->length &&
                     vec3d_distance(nodes[parent].places[work->pose], thighs) < most_distance;
    return is_nearer || (nodes[fork].name.part == PART_SPINE && nodes[parent].name.part == PART_HIP)
               ? parent
               : fork;
}

/* A Biped also hangs its clavicles from the neck. */
static bool is_neck(const trunk_search *work, uint32_t fork, uint32_t head, uint32_t hips) {
    const tree_node *nodes = work->tree->nodes;
    if (head == SCENE_NONE || nodes[fork].depth < nodes[hips].depth + 2)
        return false;
    if (nodes[fork].name.part != PART_UNKNOWN)
        return nodes[fork].name.part == PART_NECK;
    return nodes[head].parent == fork && height_over(work, fork, work->limbs) > 0;
}

/* The path down to `bottom`, less the nodes that have no bone: the next one does their work. */
static void add_path(const trunk_search *work, body_role role, uint32_t top, uint32_t bottom,
                     body_map *body, arena *memory) {
    uint32_t count;
    uint32_t *path = tree_path(work->tree, top, bottom, &count, memory);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (path[i] != body->hips &&
            (i + 1 == count ||
             tree_distance(work->tree, path[i], path[i + 1]) > 0.01 * work->length))
            path[kept++] = path[i];
    body_add_chain(body, role, BODY_CENTER, path, kept, memory);
}

static void add_spine(const trunk_search *work, uint32_t chest, body_map *body, arena *memory) {
    uint32_t top = tree_fork(work->tree, body->hips, chest);
    if (top == chest && chest != body->hips)
        body_add_chain(body, BODY_SPINE, BODY_CENTER, &chest, 1, memory);
    else
        add_path(work, BODY_SPINE, top, chest, body, memory);
}

static void add_clavicle(const trunk_search *work, body_side side, uint32_t fork, body_map *body,
                         arena *memory) {
    const rig_tree *tree = work->tree;
    uint32_t arm = work->limbs[side];
    for (uint32_t node = tree->nodes[arm].parent; node != fork; node = tree->nodes[node].parent)
        if (tree_distance(tree, node, arm) > 0.03 * work->length) {
            body_add_chain(body, BODY_CLAVICLE, side, &node, 1, memory);
            return;
        }
}

/* Only names tell a jaw or an eye from the other bones of a face. */
static void add_face(const rig_tree *tree, uint32_t head, body_map *body, arena *memory) {
    for (uint32_t i = 0; i < tree->count; i++) {
        joint_name name = tree->nodes[i].name;
        body_role role = name.part == PART_JAW ? BODY_JAW : BODY_EYE;
        bool is_part = name.part == (name.side == BODY_CENTER ? PART_JAW : PART_EYE);
        if (is_part && i != head && !name.is_tip && tree_is_branch(tree, i) &&
            tree_holds(tree, head, i) && !body_chain_of(body, role, name.side))
            body_add_chain(body, role, name.side, &i, 1, memory);
    }
}

static trunk_search start_search(const rig_tree *tree, const body_map *body) {
    trunk_search work = {.tree = tree};
    for (int i = 0; i < 4; i++)
        work.limbs[i] = body_node(body, i < 2 ? BODY_ARM : BODY_LEG, (body_side)(i % 2), 0);
    for (uint32_t pose = 0; pose < tree->pose_count; pose++) {
        vec3d trunk = vec3d_subtract(middle_of_pair(tree, pose, work.limbs),
                                     middle_of_pair(tree, pose, work.limbs + 2));
        if (vec3d_length(trunk) > 1.05 * work.length) {
            work.length = vec3d_length(trunk);
            work.pose = pose;
            work.up = vec3d_normalize(trunk);
        }
    }
    return work;
}

void body_find_trunk(const rig_tree *tree, body_map *body, arena *memory) {
    trunk_search work = start_search(tree, body);
    uint32_t fork = tree_fork(tree, work.limbs[0], work.limbs[1]);
    body->hips = choose_hips(&work, tree_fork(tree, work.limbs[2], work.limbs[3]));
    uint32_t head = SCENE_NONE;
    for (uint32_t next = body_find_head_branch(tree, fork, work.limbs); next != SCENE_NONE;
         next = step_to_head(&work, next))
        head = next;
    uint32_t chest = fork;
    while (is_neck(&work, chest, head, body->hips))
        chest = tree->nodes[chest].parent;
    add_spine(&work, chest, body, memory);
    add_clavicle(&work, BODY_LEFT, fork, body, memory);
    add_clavicle(&work, BODY_RIGHT, fork, body, memory);
    if (head == SCENE_NONE)
        return;
    add_path(&work, BODY_NECK, chest, tree->nodes[head].parent, body, memory);
    body_add_chain(body, BODY_HEAD, BODY_CENTER, &head, 1, memory);
    add_face(tree, head, body, memory);
}
