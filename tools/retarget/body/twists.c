/* Finds the joints that lie along a limb's bones. They may hang from the bone, or beside it. */
#include "tools/retarget/body/parts.h"

/* In shares of the bone's length. */
#define MOST_OFF_AXIS 0.1
#define JOINT_ZONE 0.1

/* Where it lies along a bone, from 0 to 1; NaN if it is off it. */
static double share_along(const rig_tree *tree, uint32_t node, const uint32_t bone[2]) {
    vec3d axis = tree_span(tree, 0, bone[0], bone[1]);
    vec3d offset = tree_span(tree, 0, bone[0], node);
    double share = vec3d_dot(offset, axis) / vec3d_dot(axis, axis);
    vec3d aside = vec3d_add_scaled(offset, axis, -share);
    return vec3d_length(aside) < MOST_OFF_AXIS * vec3d_length(axis) ? share : NAN;
}

static bool is_mid_bone(double share) {
    return share > JOINT_ZONE && share < 1 - JOINT_ZONE;
}

/* At a joint, many helpers meet; there it takes a name, or a child further along. */
static bool is_twist(const rig_tree *tree, uint32_t node, const uint32_t bone[2]) {
    const tree_node *one = &tree->nodes[node];
    uint32_t above = tree->nodes[bone[0]].parent;
    if (!tree_is_branch(tree, node) || one->name.is_tip || above == SCENE_NONE ||
        !tree_holds(tree, above, node) || tree_holds(tree, bone[1], node) ||
        tree_holds(tree, node, bone[0]))
        return false;
    double share = share_along(tree, node, bone);
    if (is_mid_bone(share))
        return one->name.is_twist || tree_holds(tree, bone[0], node) ||
               is_twist(tree, one->parent, bone);
    if (!(fabs(share) <= JOINT_ZONE))
        return fabs(share - 1) <= JOINT_ZONE && one->name.is_twist && one->parent == bone[0] &&
               one->first_child == SCENE_NONE && share < 1 - 1e-3;
    return one->name.is_twist ||
           (one->first_child != SCENE_NONE && !tree_holds(tree, node, bone[1]) &&
            is_mid_bone(share_along(tree, one->first_child, bone)));
}

void body_find_twists(const rig_tree *tree, body_map *body, arena *memory) {
    bool *is_mapped = body_mark_nodes(body, tree->count, memory);
    for (const body_chain *limb = body->chains; limb != END_OF(body->chains, body->chain_count);
         limb++) {
        if (limb->role != BODY_ARM && limb->role != BODY_LEG)
            continue;
        for (uint32_t k = 0; k < 2 && k + 1 < limb->node_count; k++)
            for (uint32_t node = 0; node < tree->count; node++)
                if (!is_mapped[node] && is_twist(tree, node, limb->nodes + k)) {
                    is_mapped[node] = true;
                    *ARENA_PUSH(memory, body->twists, body->twist_count) =
                        (body_twist){node, limb->nodes[k]};
                }
    }
}
