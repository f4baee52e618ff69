/* Chooses which pair of limbs are the legs and which the arms, and which side is the left. */
#include "tools/retarget/body/find.h"

#include "tools/retarget/body/limbs.h"
#include "tools/retarget/body/parts.h"

#define ON_ALL_FOURS "it stands on four legs, so no arms were found"

typedef struct four_limbs {
    limb_pair legs;
    limb_pair arms;
} four_limbs;

static vec3d pair_middle(const rig_tree *tree, uint32_t pose, const limb_pair *pair, int place) {
    return tree_middle(tree, pose, pair->sides[0].nodes[place], pair->sides[1].nodes[place]);
}

static vec3d pair_line(const rig_tree *tree, uint32_t pose, const limb_pair *pair) {
    return vec3d_normalize(tree_span(tree, pose, pair->sides[1].nodes[0], pair->sides[0].nodes[0]));
}

static vec3d trunk_of(const rig_tree *tree, uint32_t pose, const four_limbs *body) {
    return vec3d_subtract(pair_middle(tree, pose, &body->arms, LIMB_UPPER),
                          pair_middle(tree, pose, &body->legs, LIMB_UPPER));
}

static bool are_apart(const rig_tree *tree, const limb_pair *outer, const limb_pair *inner) {
    for (int i = 0; i < 4; i++)
        if (tree_holds(tree, outer->sides[i / 2].nodes[0], inner->sides[i % 2].nodes[0]))
            return false;
    return true;
}

static bool is_named(const limb_pair *pair) {
    return pair->sides[0].name_score > 0 && pair->sides[1].name_score > 0;
}

/* A shin is no thigh, and a bun of hair no arm: limbs start near where they fork. */
static double measure_stalk(const rig_tree *tree, const limb_pair *pair) {
    if (tree->nodes[pair->sides[0].nodes[LIMB_UPPER]].parent == pair->fork)
        return 0;
    return vec3d_distance(pair_middle(tree, 0, pair, LIMB_UPPER),
                          tree->nodes[pair->fork].places[0]) /
           limb_length(&pair->sides[0]);
}

/* In the units of a limb's score; -HUGE_VAL for what cannot be a body. */
static double score_body(const rig_tree *tree, const four_limbs *body) {
    const limb_pair *legs = &body->legs;
    const limb_pair *arms = &body->arms;
    if (!are_apart(tree, legs, arms) || !are_apart(tree, arms, legs) ||
        tree_fork(tree, legs->fork, arms->fork) == SCENE_NONE)
        return -HUGE_VAL;
    double score = legs->score + arms->score;
    double trunk_length = 0;
    double straightest = -1;
    for (uint32_t pose = 0; pose < tree->pose_count; pose++) {
        vec3d trunk = trunk_of(tree, pose, body);
        vec3d thighs = vec3d_subtract(pair_middle(tree, pose, legs, LIMB_UPPER),
                                      pair_middle(tree, pose, legs, LIMB_LOWER));
        double straightness = vec3d_dot(vec3d_normalize(trunk), vec3d_normalize(thighs));
        score += (straightness + vec3d_normalize(trunk).y) / tree->pose_count;
        straightest = fmax(straightest, straightness);
        trunk_length = fmax(trunk_length, vec3d_length(trunk));
    }
    double leg_length = limb_length(&legs->sides[0]);
    /* Four fingers of one hand are no body. */
    if ((trunk_length + leg_length < 0.15 * tree->size && !is_named(legs)) ||
        fabs(log(trunk_length / leg_length)) > log(5) ||
        fabs(log(limb_length(&arms->sides[0]) / leg_length)) > log(4) ||
        (straightest < 0.6 && !is_named(legs)) || (straightest < -0.3 && !is_named(arms)))
        return -HUGE_VAL;
    uint32_t tops[] = {arms->sides[0].nodes[0], arms->sides[1].nodes[0], legs->sides[0].nodes[0],
                       legs->sides[1].nodes[0]};
    score -= (is_named(legs) ? 0 : 8) * fmax(measure_stalk(tree, legs) - 0.25, 0) +
             (is_named(arms) ? 0 : 4) * fmax(measure_stalk(tree, arms) - 0.6, 0);
    return score + tree_holds(tree, legs->fork, arms->fork) +
           (body_find_head_branch(tree, arms->fork, tops) != SCENE_NONE);
}

static bool choose_limbs(const rig_tree *tree, limb_pairs legs, limb_pairs arms, four_limbs *best) {
    double best_score = -HUGE_VAL;
    for (uint32_t i = 0; i < legs.count; i++)
        for (uint32_t k = 0; k < arms.count; k++) {
            four_limbs body = {legs.items[i], arms.items[k]};
            double score = score_body(tree, &body);
            if (score > best_score) {
                best_score = score;
                *best = body;
            }
        }
    return best_score > -HUGE_VAL;
}

static double lowest_below(const rig_tree *tree, uint32_t top) {
    double lowest = tree->nodes[top].places[0].y;
    TREE_EACH_CHILD (child, tree, top)
        if (tree_is_branch(tree, child))
            lowest = fmin(lowest, lowest_below(tree, child));
    return lowest;
}

/* Whether two pairs of limbs come steeply down to the ground at rest, one well before the other. */
static bool stands_on_four(const rig_tree *tree, limb_pairs pairs) {
    double ground = HUGE_VAL;
    for (uint32_t i = 0; i < pairs.count; i++)
        ground = fmin(ground, lowest_below(tree, pairs.items[i].sides[0].nodes[LIMB_UPPER]));
    const limb_pair *first = NULL;
    for (const limb_pair *pair = pairs.items; pair != END_OF(pairs.items, pairs.count); pair++) {
        double top = pair_middle(tree, 0, pair, LIMB_UPPER).y - ground;
        double end = lowest_below(tree, pair->sides[0].nodes[LIMB_UPPER]) - ground;
        if (top < 0.6 * limb_length(&pair->sides[0]) || end > 0.2 * top)
            continue;
        first = first ? first : pair;
        vec3d back = vec3d_subtract(pair_middle(tree, 0, pair, LIMB_UPPER),
                                    pair_middle(tree, 0, first, LIMB_UPPER));
        if (are_apart(tree, first, pair) && are_apart(tree, pair, first) &&
            hypot(back.x, back.z) > fmax(1.5 * fabs(back.y), 0.4 * top))
            return true;
    }
    return false;
}

/* With one pair of limbs, their names or else their fingers tell which pair it is. */
static const char *explain_missing(limb_pairs legs, limb_pairs arms) {
    if (!legs.count && !arms.count)
        return "no arms or legs were found (each needs two bones and a twin on the other side)";
    bool has_legs = !arms.count || (legs.count && legs.items[0].score > arms.items[0].score);
    return has_legs ? "no arms were found" : "no legs were found";
}

/* ---- Left and right ---- */

static uint32_t find_toes(const rig_tree *tree, const limb *leg) {
    uint32_t foot = leg->nodes[LIMB_END];
    uint32_t toes = SCENE_NONE;
    if (foot == SCENE_NONE)
        return toes;
    TREE_EACH_CHILD (child, tree, foot) {
        const tree_node *node = &tree->nodes[child];
        if (!tree_is_branch(tree, child) || node->name.is_tip || node->name.is_twist ||
            tree_distance(tree, foot, child) < 0.02 * limb_length(leg))
            continue;
        if (toes == SCENE_NONE || tree_distance(tree, foot, child) + node->extent >
                                      tree_distance(tree, foot, toes) + tree->nodes[toes].extent)
            toes = child;
    }
    return toes;
}

static double vote(double evidence, double most) {
    return fmax(-most, fmin(most, evidence));
}

/* Above 0 if `left` is the character's left: knees bend backwards, and feet point forwards. */
static double vote_with_leg(const rig_tree *tree, uint32_t pose, const limb *leg, vec3d left) {
    uint32_t foot = leg->nodes[LIMB_END];
    if (foot == SCENE_NONE)
        return 0;
    vec3d thigh = vec3d_normalize(tree_span(tree, pose, leg->nodes[0], leg->nodes[1]));
    vec3d shin = vec3d_normalize(tree_span(tree, pose, leg->nodes[1], foot));
    vec3d forward = vec3d_scale(vec3d_cross(shin, left), 1 / limb_length(leg));
    double votes = vote(2 * vec3d_dot(vec3d_cross(thigh, shin), left), 0.5);
    uint32_t toes = find_toes(tree, leg);
    toes = toes == SCENE_NONE ? tree->nodes[foot].first_child : toes;
    if (toes != SCENE_NONE)
        return votes + vote(10 * vec3d_dot(tree_span(tree, pose, foot, toes), forward), 1);
    const tree_node *node = &tree->nodes[foot];
    if (pose > 0 || node->weight == 0)
        return votes;
    vec3d to_skin = vec3d_subtract(node->skin_center, node->places[0]);
    return votes + tree->pose_count * vote(10 * vec3d_dot(to_skin, forward), 1);
}

static void swap_sides(limb_pair *pair) {
    limb first = pair->sides[0];
    pair->sides[0] = pair->sides[1];
    pair->sides[1] = first;
}

/* The shape outvotes the names, which are wrong in a mirrored export. */
static void put_left_first(const rig_tree *tree, four_limbs *body) {
    double votes = 0;
    double agreement = 0;
    for (uint32_t pose = 0; pose < tree->pose_count; pose++) {
        vec3d left = pair_line(tree, pose, &body->legs);
        for (int i = 0; i < 2; i++)
            votes += vote_with_leg(tree, pose, &body->legs.sides[i], left) / tree->pose_count;
        votes += 0.1 * left.x / tree->pose_count;
        agreement += vec3d_dot(left, pair_line(tree, pose, &body->arms));
    }
    body_side named = tree->nodes[body->legs.sides[0].nodes[0]].name.side;
    votes += named == BODY_LEFT ? 1.2 : named == BODY_RIGHT ? -1.2 : 0;
    if (votes < 0)
        swap_sides(&body->legs);
    if ((votes < 0) != (agreement < 0))
        swap_sides(&body->arms);
}

static void add_limb(const limb *one, body_role role, body_side side, uint32_t toes, body_map *body,
                     arena *memory) {
    uint32_t nodes[] = {one->nodes[0], one->nodes[1], one->nodes[2], toes};
    uint32_t count = nodes[LIMB_END] == SCENE_NONE ? 2 : toes == SCENE_NONE ? 3 : 4;
    body_add_chain(body, role, side, nodes, count, memory);
}

const char *body_find(const rig_tree *tree, body_map *body, arena *memory) {
    limb_pairs legs = limbs_find(tree, BODY_LEG, memory);
    limb_pairs arms = limbs_find(tree, BODY_ARM, memory);
    four_limbs found = {0};
    bool is_found = choose_limbs(tree, legs, arms, &found);
    if (!(is_found && is_named(&found.arms)) && stands_on_four(tree, legs))
        return ON_ALL_FOURS;
    if (!is_found)
        return explain_missing(legs, arms);
    put_left_first(tree, &found);
    *body = (body_map){0};
    for (body_side side = BODY_LEFT; side <= BODY_RIGHT; side++) {
        const limb *leg = &found.legs.sides[side];
        add_limb(&found.arms.sides[side], BODY_ARM, side, SCENE_NONE, body, memory);
        add_limb(leg, BODY_LEG, side, find_toes(tree, leg), body, memory);
    }
    if (body_is_on_all_fours(tree, body))
        return ON_ALL_FOURS;
    body_find_trunk(tree, body, memory);
    body_find_fingers(tree, BODY_LEFT, body, memory);
    body_find_fingers(tree, BODY_RIGHT, body, memory);
    body_find_twists(tree, body, memory);
    return NULL;
}

static vec3d limbs_middle(const rig_tree *tree, const body_map *body, body_role role, bool at_end) {
    const body_chain *left = body_chain_of(body, role, BODY_LEFT);
    const body_chain *right = body_chain_of(body, role, BODY_RIGHT);
    return tree_middle(tree, 0, left->nodes[at_end ? left->node_count - 1 : 0],
                       right->nodes[at_end ? right->node_count - 1 : 0]);
}

bool body_is_on_all_fours(const rig_tree *tree, const body_map *body) {
    vec3d hips = limbs_middle(tree, body, BODY_LEG, false);
    vec3d shoulders = limbs_middle(tree, body, BODY_ARM, false);
    vec3d hind = vec3d_subtract(limbs_middle(tree, body, BODY_LEG, true), hips);
    vec3d front = vec3d_subtract(limbs_middle(tree, body, BODY_ARM, true), shoulders);
    vec3d trunk = vec3d_normalize(vec3d_subtract(shoulders, hips));
    double level = vec3d_dot(vec3d_subtract(vec3d_add(shoulders, front), hips), hind);
    /* An ape leans on its hands too, but its back slopes. */
    return fabs(vec3d_dot(trunk, vec3d_normalize(hind))) < 0.45 &&
           vec3d_dot(vec3d_normalize(front), vec3d_normalize(hind)) > 0.8 &&
           level > 0.7 * vec3d_dot(hind, hind);
}
