/* A rig's body in terms that all rigs share.
 *
 * Its joints hang as a body's do, whatever the rig's hierarchy. Places are in ground space, where
 * the character's left is +X, up is +Y, and it faces +Z. Each joint has a frame in place of the
 * rig's own axes. All frames are the identity when a humanoid stands in a T, with its palms down
 * and its feet flat, or when another creature stands at rest. So the same frames are the same pose,
 * on any rig. */
#ifndef TOOLS_RETARGET_AVATAR_AVATAR_H
#define TOOLS_RETARGET_AVATAR_AVATAR_H

#include "tools/retarget/avatar/rotation.h"
#include "tools/retarget/body/rig_map.h"
#include "tools/scene/evaluate.h"

#define AVATAR_HIPS 0u

typedef struct joint_pose {
    quatd frame;
    vec3d place;
} joint_pose;

typedef enum joint_kind {
    JOINT_MAPPED,
    JOINT_MISSING, /* a hand or foot that the rig lacks; it has no node */
    JOINT_TWIST,
    JOINT_STRAY /* moves skin, and hangs outside the part that it belongs to */
} joint_kind;

typedef struct avatar_joint {
    joint_kind kind;
    uint32_t node;
    uint32_t parent; /* an earlier joint; SCENE_NONE for the hips */
    bool is_loose;   /* its node does not hang from its parent's, so it must be moved as well */
    vec3d offset;    /* from the parent, in the parent's frame */
    quatd to_frame;  /* frame = the node's rotation in ground space * this */
} avatar_joint;

typedef struct avatar_chain {
    const char *name;
    body_role role;
    body_side side;
    uint32_t first; /* its joints follow each other */
    uint32_t count;
} avatar_chain;

typedef struct avatar_leg {
    const char *name; /* its chain's */
    uint32_t upper;
    uint32_t lower;
    uint32_t end;
} avatar_leg;

/* Where the pose in which it stands still came from. */
typedef enum stance_origin {
    STANCE_REST,
    STANCE_CALIBRATION,
    STANCE_BIND,
    STANCE_LENT,
    STANCE_MOTION
} stance_origin;

typedef struct avatar {
    const mapped_rig *rig;
    uint32_t joint_count;
    avatar_joint *joints;
    uint32_t chain_count;
    avatar_chain *chains;
    uint32_t *carriers; /* per node: the joint that it is or moves with, or SCENE_NONE */
    uint32_t root;      /* a node above the hips that lies at the feet, or SCENE_NONE */
    quatd ground;       /* from ground space to the model's */
    joint_pose *rest;   /* per joint, as is the stance */
    joint_pose *stance;
    stance_origin origin;
    uint32_t leg_count;
    avatar_leg *legs;
    double leg_length; /* thigh and shin, on average; without legs, the body's size */
} avatar;

/* `rig` has a body. `lent` is NULL, or has a stance of the same rig from another file: per node, a
 * rotation in that model's space, or zeros. */
avatar avatar_create(const mapped_rig *rig, const quatd *lent, arena *memory);

/* These give NULL or SCENE_NONE for what the body lacks. */
const avatar_chain *avatar_find_chain(const avatar *body, const char *name);
const avatar_chain *avatar_chain_of(const avatar *body, body_role role, body_side side);
uint32_t avatar_joint_of(const avatar *body, body_role role, body_side side, uint32_t place);

/* Whether `joint` is `top` or below it. */
bool avatar_holds(const avatar *body, uint32_t top, uint32_t joint);

/* A pose has one item for each joint. */
void avatar_read(const avatar *body, const scene_pose *from, joint_pose *pose);
/* Works out every place but the hips', from the frames. */
void avatar_place(const avatar *body, joint_pose *pose);
/* Turns a joint, with all below it, about its place. */
void avatar_turn(const avatar *body, uint32_t joint, quatd turn, joint_pose *pose);

/* Midway between the tops of the legs, which rigs agree on more than on the hips' own place. */
vec3d avatar_pelvis(const avatar *body, const joint_pose *pose);

/* Poses from all over the rig's clips, one after the other. `*count` is 0 if it has none. */
joint_pose *avatar_sample_clips(const avatar *body, uint32_t *count, arena *memory);

/* Whether a clip opens with one frame of a humanoid standing to be measured, as many captures do,
 * and then jumps into its motion. */
bool avatar_calibrates(const avatar *body, const scene_clip *clip, arena *memory);

/* In a joint's frame, the farthest node just below it; zero if there is none. */
vec3d avatar_tip(const avatar *body, uint32_t joint);

/* In a foot's frame, the way to its toes or its tip; zero if that is not forward. */
vec3d avatar_ahead(const avatar *body, uint32_t foot);

/* Gives a joint other axes, such that it has `frame` in the stance. Nothing moves. */
void avatar_set_frame(avatar *body, uint32_t joint, quatd frame);

static inline vec3d pose_span(const joint_pose *pose, uint32_t from, uint32_t to) {
    return vec3d_subtract(pose[to].place, pose[from].place);
}

/* Where a place of the rest pose lies in a joint's frame. */
static inline vec3d avatar_local(const avatar *body, uint32_t joint, vec3d place) {
    return rotation_undo(body->rest[joint].frame, vec3d_subtract(place, body->rest[joint].place));
}

/* A node's place at rest, in ground space. */
static inline vec3d avatar_node_place(const avatar *body, uint32_t node) {
    return rotation_undo(body->ground, body->rig->tree.nodes[node].places[0]);
}

#endif
