/* Any three nodes along one branch could be a limb, and each such choice gets a score. A limb has
 * two long bones of about one length, little beyond them, and a twin on the other side. Scores are
 * like logarithms of odds: a name that fits is worth 1, and so is being 65% longer. */
#include "tools/retarget/body/limbs.h"

#include <stdlib.h>

/* Two bones, each cut in up to three by twist joints, and some helpers. */
#define MAX_LIMB_NODES 9
/* Fingers and hair make many short candidates, and the work is quadratic in those that are kept. */
#define MAX_LIMBS 96
#define MAX_PAIRS 48

typedef struct slot_names {
    named_part sure;
    named_part possible[2];
} slot_names;

static const slot_names arm_names[] = {{PART_UPPER_ARM, {PART_ARM, PART_SHOULDER}},
                                       {PART_FOREARM, {PART_ARM}},
                                       {PART_HAND, {PART_ARM}}};
static const slot_names leg_names[] = {
    {PART_THIGH, {PART_LEG, PART_HIP}}, {PART_SHIN, {PART_LEG}}, {PART_FOOT, {PART_LEG}}};

static double score_name(const tree_node *node, const slot_names *slot) {
    joint_name name = node->name;
    if (name.is_twist || (name.is_control && node->weight == 0))
        return -1.5;
    if (name.part == PART_UNKNOWN || name.is_tip)
        return 0;
    if (name.part == slot->sure)
        return 1;
    return name.part == slot->possible[0] || name.part == slot->possible[1] ? 0.4 : -1.5;
}

/* How far a node strays from the line between two others, as a share of its length. */
static double measure_kink(const rig_tree *tree, uint32_t from, uint32_t node, uint32_t to) {
    double worst = 0;
    for (uint32_t pose = 0; pose < tree->pose_count; pose++) {
        vec3d bone = tree_span(tree, pose, from, to);
        vec3d area = vec3d_cross(bone, tree_span(tree, pose, from, node));
        worst = fmax(worst, vec3d_length(area) / vec3d_dot(bone, bone));
    }
    return worst;
}

/* Nodes that a bone passes over are helpers at its ends, or twist joints that cut it evenly. */
static double score_skipped(const rig_tree *tree, uint32_t from, uint32_t to, int *twist_count) {
    double length = tree_distance(tree, from, to);
    double score = 0;
    double longest_piece = 0;
    uint32_t below = to;
    for (uint32_t node = tree->nodes[to].parent; node != from; node = tree->nodes[node].parent) {
        if (fmin(tree_distance(tree, from, node), tree_distance(tree, node, to)) < 0.05 * length) {
            score -= 0.05;
        } else if (!tree->nodes[node].name.is_twist) {
            score -= measure_kink(tree, from, node, to) < 0.08 ? 0.25 : 1.5;
            longest_piece = fmax(longest_piece, tree_distance(tree, node, below));
            below = node;
            ++*twist_count;
        }
    }
    longest_piece = fmax(longest_piece, tree_distance(tree, from, below));
    return score - (longest_piece / length > 0.12 + 1.0 / (*twist_count + 1) ? 0.3 : 0);
}

/* Nothing else is as telling as a fan of short chains. */
static double score_fingers(const rig_tree *tree, uint32_t hand) {
    uint32_t count = 0;
    TREE_EACH_CHILD (child, tree, hand)
        count += tree_is_branch(tree, child) && tree->nodes[child].first_child != SCENE_NONE;
    return (tree_count_branches(tree, hand) > 1 ? 0.6 : 0) + 0.4 * fmin(fmax(count - 1.0, 0), 4);
}

static double score_end(const rig_tree *tree, const limb *one, body_role role) {
    uint32_t lower = one->nodes[LIMB_LOWER];
    uint32_t end = one->nodes[LIMB_END];
    if (end == SCENE_NONE)
        return -1.2 - 2 * fmax(tree->nodes[lower].extent / one->lengths[0] - 2.2, 0) +
               (role == BODY_ARM ? score_fingers(tree, lower) / 2 : 0);
    int twist_counts[2] = {0, 0};
    double score = score_skipped(tree, one->nodes[LIMB_UPPER], lower, &twist_counts[0]) +
                   score_skipped(tree, lower, end, &twist_counts[1]);
    /* A limb does not go on through its own hand. */
    score -= score_fingers(tree, lower) > 0.6 && tree_count_branches(tree, end) < 2 ? 1.5 : 0;
    score -= twist_counts[0] != twist_counts[1] ? 0.35 : 0;
    score -= 1.5 * fmax(fabs(log(one->lengths[0] / one->lengths[1])) - 0.25, 0);
    score -= fmin(2 * fmax(tree->nodes[end].extent / limb_length(one) - 0.55, 0), 1);
    return score + (role == BODY_ARM ? score_fingers(tree, end) : 0) -
           (tree_is_loaded(tree, end) ? 0 : 0.3);
}

static void consider(const rig_tree *tree, body_role role, limb one, limb *best) {
    one.lengths[0] = tree_distance(tree, one.nodes[LIMB_UPPER], one.nodes[LIMB_LOWER]);
    one.lengths[1] = one.nodes[LIMB_END] == SCENE_NONE
                         ? one.lengths[0]
                         : tree_distance(tree, one.nodes[LIMB_LOWER], one.nodes[LIMB_END]);
    if (!(fmin(one.lengths[0], one.lengths[1]) > 0.1 * limb_length(&one)) ||
        !tree_is_loaded(tree, one.nodes[LIMB_LOWER]))
        return;
    for (int i = 0; i < 3 && one.nodes[i] != SCENE_NONE; i++)
        one.name_score += score_name(&tree->nodes[one.nodes[i]],
                                     role == BODY_ARM ? &arm_names[i] : &leg_names[i]);
    one.score = one.name_score + 2 * log(limb_length(&one)) + score_end(tree, &one, role);
    limb *kept = &best[one.nodes[LIMB_UPPER]];
    if (limb_length(kept) == 0 || one.score > kept->score)
        *kept = one;
}

static void consider_ending_at(const rig_tree *tree, body_role role, uint32_t end, limb *best) {
    uint32_t path[MAX_LIMB_NODES];
    uint32_t count = 0;
    for (uint32_t node = end; node != SCENE_NONE && count < MAX_LIMB_NODES;
         node = tree->nodes[node].parent)
        path[count++] = node;
    if (count > 1)
        consider(tree, role, (limb){.nodes = {path[1], end, SCENE_NONE}}, best);
    for (uint32_t lower = 1; lower < count; lower++)
        for (uint32_t upper = lower + 1; upper < count; upper++)
            consider(tree, role, (limb){.nodes = {path[upper], path[lower], end}}, best);
}

static int compare_limbs(const void *left, const void *right) {
    const limb *a = left;
    const limb *b = right;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return (a->nodes[0] > b->nodes[0]) - (a->nodes[0] < b->nodes[0]);
}

static int compare_pairs(const void *left, const void *right) {
    const limb_pair *a = left;
    const limb_pair *b = right;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    int order = compare_limbs(&a->sides[0], &b->sides[0]);
    return order ? order : compare_limbs(&a->sides[1], &b->sides[1]);
}

static bool score_pair(const rig_tree *tree, limb_pair *pair) {
    const limb *a = &pair->sides[0];
    const limb *b = &pair->sides[1];
    const tree_node *tops[] = {&tree->nodes[a->nodes[0]], &tree->nodes[b->nodes[0]]};
    double mismatch =
        fmax(fabs(log(a->lengths[0] / b->lengths[0])), fabs(log(a->lengths[1] / b->lengths[1])));
    double width = 0;
    for (uint32_t pose = 0; pose < tree->pose_count; pose++)
        width = fmax(width, vec3d_length(tree_span(tree, pose, a->nodes[0], b->nodes[0])));
    bool are_sided = tops[0]->name.side != BODY_CENTER && tops[1]->name.side != BODY_CENTER;
    pair->fork = tree_fork(tree, a->nodes[0], b->nodes[0]);
    pair->score = a->score + b->score - 4 * mismatch + (are_sided ? 0.5 : 0) -
                  (tops[0]->depth != tops[1]->depth ? 1 : 0);
    return pair->fork != SCENE_NONE && pair->fork != a->nodes[0] && pair->fork != b->nodes[0] &&
           mismatch < 0.3 && width > 0.03 * limb_length(a) && width < 3 * limb_length(a) &&
           !(are_sided && tops[0]->name.side == tops[1]->name.side) &&
           fmin(a->name_score, b->name_score) > -1;
}

limb_pairs limbs_find(const rig_tree *tree, body_role role, arena *memory) {
    limb *limbs = ARENA_NEW(memory, limb, tree->count);
    for (uint32_t end = 0; end < tree->count; end++)
        if (!tree->nodes[end].is_rigid_mesh)
            consider_ending_at(tree, role, end, limbs);
    uint32_t count = 0;
    for (uint32_t i = 0; i < tree->count; i++)
        if (limb_length(&limbs[i]) > 0)
            limbs[count++] = limbs[i];
    qsort(limbs, count, sizeof *limbs, compare_limbs);
    count = count < MAX_LIMBS ? count : MAX_LIMBS;
    limb_pairs found = {0, ARENA_NEW(memory, limb_pair, count * count / 2 + 1)};
    for (uint32_t a = 0; a < count; a++)
        for (uint32_t b = a + 1; b < count; b++) {
            found.items[found.count] = (limb_pair){.sides = {limbs[a], limbs[b]}};
            found.count += score_pair(tree, &found.items[found.count]);
        }
    qsort(found.items, found.count, sizeof *found.items, compare_pairs);
    found.count = found.count < MAX_PAIRS ? found.count : MAX_PAIRS;
    return found;
}
