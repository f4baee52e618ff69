/* The skeleton that is baked: the scene's nodes that matter, under the runtime's one rule,
 * world = parent's world * translation * rotation * scale. */
#ifndef TOOLS_BAKE_SKELETON_RIG_H
#define TOOLS_BAKE_SKELETON_RIG_H

#include "format/format.h"
#include "tools/base/report.h"
#include "tools/scene/evaluate.h"

/* A node whose uneven scale must not reach a child is two joints. */
typedef enum rig_role {
    RIG_WHOLE,
    RIG_UNSCALED,
    RIG_SCALE
} rig_role;

typedef struct rig_joint {
    const char *name;
    uint32_t node;
    uint32_t parent; /* an earlier joint, or SCENE_NONE */
    rig_role role;
    uint32_t lod_count; /* how many LODs, from the first, need it */
} rig_joint;

typedef struct rig {
    const scene *source;
    uint32_t joint_count;
    rig_joint *joints;
    uint32_t *node_joints; /* the joint with each node's world transform, or SCENE_NONE */
    bool *is_split;        /* per node */
    uint32_t morph_count;  /* morphs of one name that always agree are one */
    uint32_t *morph_sources;
    uint32_t *source_morphs; /* per morph of the scene, or SCENE_NONE if it has no shapes */
} rig;

/* Keeps each node with a count in `node_lod_counts`, the sockets, and their ancestors. Joints that
 * more LODs need come first. */
bool rig_build(const scene *source, const uint32_t *node_lod_counts, rig *result, arena *memory,
               report *log);

static inline uint32_t rig_slot_count(const rig *skeleton) {
    return mwf_pose_slots(skeleton->joint_count, skeleton->morph_count);
}

static inline const affine *rig_joint_world(const rig_joint *joint, const scene_pose *pose) {
    return joint->role == RIG_UNSCALED ? &pose->splits[joint->node].unscaled
                                       : &pose->worlds[joint->node];
}

/* Whether a node takes less than its parent's whole matrix, as in Maya's scale compensation. */
static inline bool node_skips_parent_matrix(const scene_node *node) {
    return node->parent != SCENE_NONE && node->inheritance != SCENE_INHERIT_MATRIX;
}

/* Fills every slot of a pose, laid out as in the file. */
void rig_read_pose(const rig *skeleton, const scene_pose *pose, double *slots);

/* Marks the slots that keep their value from `frame` until the next. Its scratch memory lies
 * beside the arena given, which is the calling thread's. */
void rig_read_holds(const rig *skeleton, const scene_clip *clip, uint32_t frame, bool *holds,
                    const arena *beside);

#endif
