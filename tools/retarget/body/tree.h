/* A rig as the search for its body sees it: what each node is called, how much skin it moves,
 * where it stands in a few poses, and what it belongs under. */
#ifndef TOOLS_RETARGET_BODY_TREE_H
#define TOOLS_RETARGET_BODY_TREE_H

#include "tools/retarget/body/joint_name.h"

/* Enough frames to outvote a rest pose that is no pose at all, as in some motion capture. */
#define TREE_MAX_POSES 7

typedef struct tree_node {
    joint_name name;
    /* The scene's, except where a part of the body hangs from the root. */
    uint32_t parent;
    uint32_t first_child;
    uint32_t next_sibling;
    uint32_t depth;
    double weight;     /* of the points that follow it, or a rigid mesh just below it */
    double load;       /* that, and the same for all below it */
    vec3d skin_center; /* of those points, at rest */
    double extent;     /* the longest way down from it, along bones */
    bool is_rigid_mesh;
    bool moves;
    vec3d places[TREE_MAX_POSES]; /* the first is at rest */
} tree_node;

typedef struct rig_tree {
    uint32_t count;
    tree_node *nodes;
    uint32_t pose_count;
    bool has_skin;
    double size; /* across its joints, at rest */
} rig_tree;

rig_tree tree_build(const scene *source, arena *memory);

#define TREE_EACH_CHILD(child, tree, node)                                                         \
    for (uint32_t child = (tree)->nodes[node].first_child; (child) != SCENE_NONE;                  \
         (child) = (tree)->nodes[child].next_sibling)

/* The lowest node that holds both, or SCENE_NONE. */
uint32_t tree_fork(const rig_tree *tree, uint32_t a, uint32_t b);

/* Whether `node` is `top` or below it. */
static inline bool tree_holds(const rig_tree *tree, uint32_t top, uint32_t node) {
    return tree_fork(tree, top, node) == top;
}

/* The nodes from just below `top`, which holds `bottom`, down to `bottom`. */
uint32_t *tree_path(const rig_tree *tree, uint32_t top, uint32_t bottom, uint32_t *count,
                    arena *memory);

static inline vec3d tree_span(const rig_tree *tree, uint32_t pose, uint32_t from, uint32_t to) {
    return vec3d_subtract(tree->nodes[to].places[pose], tree->nodes[from].places[pose]);
}

static inline vec3d tree_middle(const rig_tree *tree, uint32_t pose, uint32_t a, uint32_t b) {
    return vec3d_add_scaled(tree->nodes[a].places[pose], tree_span(tree, pose, a, b), 0.5);
}

/* At rest. */
static inline double tree_distance(const rig_tree *tree, uint32_t from, uint32_t to) {
    return vec3d_length(tree_span(tree, 0, from, to));
}

/* Whether the skin follows it or something below it; true of any node where there is no skin. */
static inline bool tree_is_loaded(const rig_tree *tree, uint32_t node) {
    return !tree->has_skin || tree->nodes[node].load > 0;
}

/* How many of its children could be fingers or other bones: no meshes, props or handles. */
uint32_t tree_count_branches(const rig_tree *tree, uint32_t node);
bool tree_is_branch(const rig_tree *tree, uint32_t node);

#endif
