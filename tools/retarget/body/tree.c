#include "tools/retarget/body/tree.h"

#include "tools/scene/evaluate.h"

/* A node this share of the body's size from the hips is not where a limb joins them. */
#define NEAR_HIPS 0.25

static void read_poses(rig_tree *tree, const scene *source, scene_pose *pose) {
    tree->pose_count = source->clip_count ? TREE_MAX_POSES : 1;
    for (uint32_t k = tree->pose_count; k--;) {
        const scene_clip *clip = k ? &source->clips[(k - 1) % source->clip_count] : NULL;
        scene_pose_set_frame(pose, clip, k ? (k - 1) * clip->frame_count / tree->pose_count : 0);
        for (uint32_t i = 0; i < tree->count; i++)
            tree->nodes[i].places[k] = affine_column(&pose->worlds[i], 3);
    }
    for (const scene_clip *clip = source->clips; clip != END_OF(source->clips, source->clip_count);
         clip++)
        for (uint32_t i = 0; i < clip->track_count; i++) {
            tree_node *node = &tree->nodes[clip->tracks[i].node];
            node->moves = node->moves || scene_track_moves(&clip->tracks[i]);
        }
}

static void add_weight(rig_tree *tree, uint32_t node, double weight, vec3d place) {
    tree->nodes[node].weight += weight;
    tree->nodes[node].skin_center = vec3d_add_scaled(tree->nodes[node].skin_center, place, weight);
}

static void weigh_skin(rig_tree *tree, const scene_mesh *mesh, scene_pose *rest) {
    scene_prepare_mesh(rest, mesh);
    for (uint32_t point = 0; point < mesh->point_count; point++)
        for (uint32_t i = mesh->first_influence[point]; i < mesh->first_influence[point + 1]; i++) {
            scene_influence one = mesh->influences[i];
            if (one.weight > 0)
                add_weight(tree, mesh->bindings[one.binding].node, one.weight,
                           affine_point(&rest->skin_matrices[one.binding], mesh->points[point]));
        }
}

/* A rigid mesh is a prop or a hat where there is a skin, and otherwise a part of the body. */
static void weigh_meshes(rig_tree *tree, const scene *source, scene_pose *rest) {
    const scene_mesh *end = END_OF(source->meshes, source->mesh_count);
    bool is_skinned = false;
    for (const scene_mesh *mesh = source->meshes; mesh != end; mesh++)
        is_skinned |= !scene_mesh_is_rigid(mesh);
    for (const scene_mesh *mesh = source->meshes; mesh != end; mesh++) {
        if (!scene_mesh_is_rigid(mesh)) {
            weigh_skin(tree, mesh, rest);
        } else if (!is_skinned) {
            affine placed = affine_multiply(&rest->worlds[mesh->node], &mesh->geometry_to_node);
            for (uint32_t i = 0; i < mesh->point_count; i++)
                add_weight(tree, mesh->node, 1, affine_point(&placed, mesh->points[i]));
        }
    }
    for (const scene_mesh *mesh = source->meshes; is_skinned && mesh < end; mesh++)
        tree->nodes[mesh->node].is_rigid_mesh = tree->nodes[mesh->node].weight == 0;
    for (tree_node *node = tree->nodes; node < tree->nodes + tree->count; node++) {
        if (node->weight > 0)
            node->skin_center = vec3d_scale(node->skin_center, 1 / node->weight);
        if (!source->mesh_count && node->name.deforms) {
            node->weight = 1;
            node->skin_center = node->places[0];
        }
        tree->has_skin |= node->weight > 0;
    }
}

static void link_children(rig_tree *tree) {
    for (tree_node *node = tree->nodes; node < tree->nodes + tree->count; node++) {
        node->first_child = node->next_sibling = SCENE_NONE;
        node->depth = 0;
        node->load = node->extent = 0;
    }
    for (uint32_t i = tree->count; i--;) {
        tree_node *node = &tree->nodes[i];
        if (node->parent != SCENE_NONE) {
            node->next_sibling = tree->nodes[node->parent].first_child;
            tree->nodes[node->parent].first_child = i;
        }
    }
}

static void measure_branch(rig_tree *tree, uint32_t top) {
    tree_node *node = &tree->nodes[top];
    node->load = node->weight;
    TREE_EACH_CHILD (child, tree, top) {
        tree->nodes[child].depth = node->depth + 1;
        measure_branch(tree, child);
        node->load += tree->nodes[child].load;
        if (tree_is_branch(tree, child))
            node->extent =
                fmax(node->extent, tree_distance(tree, top, child) + tree->nodes[child].extent);
    }
}

static void relink(rig_tree *tree) {
    link_children(tree);
    for (uint32_t i = 0; i < tree->count; i++)
        if (tree->nodes[i].parent == SCENE_NONE)
            measure_branch(tree, i);
}

static bool has_above(const rig_tree *tree, uint32_t node, named_part first, named_part last) {
    for (node = tree->nodes[node].parent; node != SCENE_NONE; node = tree->nodes[node].parent)
        if (tree->nodes[node].name.part >= first && tree->nodes[node].name.part <= last &&
            !tree->nodes[node].name.is_control)
            return true;
    return false;
}

static uint32_t find_named(const rig_tree *tree, named_part part, body_side side) {
    for (uint32_t i = 0; i < tree->count; i++) {
        joint_name name = tree->nodes[i].name;
        if (name.part == part && name.side == side && !name.is_control && !name.is_twist &&
            tree_is_loaded(tree, i))
            return i;
    }
    return SCENE_NONE;
}

/* Where names tell, a foot or hand that is no part of its limb goes under it. */
static void rejoin_named(rig_tree *tree, named_part limb, named_part lower, named_part end) {
    for (body_side side = BODY_LEFT; side <= BODY_RIGHT; side++) {
        uint32_t loose = find_named(tree, end, side);
        uint32_t holder = find_named(tree, lower, side);
        if (loose == SCENE_NONE || holder == SCENE_NONE || has_above(tree, loose, limb, lower) ||
            tree_holds(tree, loose, holder))
            continue;
        tree->nodes[loose].parent = holder;
        relink(tree);
    }
}

/* The highest nodes that the skin follows, and which of them carries the most. */
static uint32_t *find_tops(const rig_tree *tree, uint32_t *count, uint32_t *trunk, arena *memory) {
    uint32_t *tops = NULL;
    for (uint32_t i = 0; i < tree->count; i++) {
        uint32_t above = tree->nodes[i].parent;
        while (above != SCENE_NONE && tree->nodes[above].weight == 0)
            above = tree->nodes[above].parent;
        if (tree->nodes[i].weight == 0 || above != SCENE_NONE)
            continue;
        if (!*count || tree->nodes[i].load > tree->nodes[*trunk].load)
            *trunk = i;
        *ARENA_PUSH(memory, tops, *count) = i;
    }
    return tops;
}

static void mark_branch(const rig_tree *tree, uint32_t top, bool *marks) {
    marks[top] = true;
    TREE_EACH_CHILD (child, tree, top)
        mark_branch(tree, child, marks);
}

/* Joins the loose branch that is nearest to the body, at the nearest joint. */
static bool rejoin_nearest(rig_tree *tree, const uint32_t *tops, uint32_t count, bool *is_joined) {
    uint32_t loose = SCENE_NONE;
    uint32_t holder = SCENE_NONE;
    for (const uint32_t *top = tops; top != END_OF(tops, count); top++)
        for (uint32_t i = 0; !is_joined[*top] && i < tree->count; i++)
            if (is_joined[i] && tree->nodes[i].weight > 0 &&
                (loose == SCENE_NONE ||
                 tree_distance(tree, *top, i) < tree_distance(tree, loose, holder))) {
                loose = *top;
                holder = i;
            }
    if (loose == SCENE_NONE)
        return false;
    tree->nodes[loose].parent = holder;
    mark_branch(tree, loose, is_joined);
    return true;
}

/* Exporters that keep only deforming bones, and rigs that are animated by IK, leave parts of the
 * body hanging from the root. */
static void rejoin_by_place(rig_tree *tree, arena *memory) {
    enum {
        MOST_TOPS = 256 /* more are debris, not limbs */
    };
    uint32_t count = 0;
    uint32_t trunk = SCENE_NONE;
    const uint32_t *tops = find_tops(tree, &count, &trunk, memory);
    if (count < 2 || count > MOST_TOPS)
        return;
    bool *is_joined = ARENA_NEW(memory, bool, tree->count);
    for (const uint32_t *top = tops; top != END_OF(tops, count); top++) {
        uint32_t fork = tree_fork(tree, *top, trunk);
        if (fork != SCENE_NONE && fmax(tree_distance(tree, fork, *top),
                                       tree_distance(tree, fork, trunk)) <= NEAR_HIPS * tree->size)
            mark_branch(tree, *top, is_joined);
    }
    while (rejoin_nearest(tree, tops, count, is_joined))
        continue;
    relink(tree);
}

/* Without a skin, a camera or a far root could be any node, so only deep ones count. */
static double measure_size(const rig_tree *tree) {
    box bounds = BOX_EMPTY;
    for (const tree_node *node = tree->nodes; node < tree->nodes + tree->count; node++)
        if (tree->has_skin ? node->weight > 0 : node->depth > 3)
            box_include(&bounds, node->places[0]);
    return isfinite(box_diagonal(&bounds)) ? box_diagonal(&bounds) : 0;
}

rig_tree tree_build(const scene *source, arena *memory) {
    rig_tree tree = {.count = source->node_count,
                     .nodes = ARENA_NEW(memory, tree_node, source->node_count)};
    for (uint32_t i = 0; i < tree.count; i++) {
        tree.nodes[i].name = joint_name_read(source->nodes[i].name);
        tree.nodes[i].parent = source->nodes[i].parent;
    }
    scene_pose pose = scene_pose_create(source, memory);
    read_poses(&tree, source, &pose);
    weigh_meshes(&tree, source, &pose);
    relink(&tree);
    rejoin_named(&tree, PART_LEG, PART_SHIN, PART_FOOT);
    rejoin_named(&tree, PART_ARM, PART_FOREARM, PART_HAND);
    tree.size = measure_size(&tree);
    rejoin_by_place(&tree, memory);
    return tree;
}

uint32_t tree_fork(const rig_tree *tree, uint32_t a, uint32_t b) {
    while (a != b && a != SCENE_NONE && b != SCENE_NONE) {
        uint32_t *deeper = tree->nodes[a].depth > tree->nodes[b].depth ? &a : &b;
        *deeper = tree->nodes[*deeper].parent;
    }
    return a == b ? a : SCENE_NONE;
}

uint32_t *tree_path(const rig_tree *tree, uint32_t top, uint32_t bottom, uint32_t *count,
                    arena *memory) {
    *count = tree->nodes[bottom].depth - tree->nodes[top].depth;
    uint32_t *path = ARENA_NEW(memory, uint32_t, *count);
    for (uint32_t i = *count; i--; bottom = tree->nodes[bottom].parent)
        path[i] = bottom;
    return path;
}

bool tree_is_branch(const rig_tree *tree, uint32_t node) {
    const tree_node *one = &tree->nodes[node];
    return tree_is_loaded(tree, node) && one->name.part != PART_OTHER &&
           (one->weight > 0 || !one->name.is_control);
}

uint32_t tree_count_branches(const rig_tree *tree, uint32_t node) {
    uint32_t count = 0;
    TREE_EACH_CHILD (child, tree, node)
        count += tree_is_branch(tree, child);
    return count;
}
