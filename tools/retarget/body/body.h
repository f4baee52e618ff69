/* Which nodes of a rig are which parts of a body. docs/retargeting.md has the rules. */
#ifndef TOOLS_RETARGET_BODY_BODY_H
#define TOOLS_RETARGET_BODY_BODY_H

#include "tools/scene/scene.h"

/* The character's own left and right. */
typedef enum body_side {
    BODY_LEFT,
    BODY_RIGHT,
    BODY_CENTER
} body_side;

/* The chain that one hangs from has an earlier role. */
typedef enum body_role {
    BODY_SPINE,    /* above the hips, up to the joint that carries the arms */
    BODY_NECK,     /* between that and the head */
    BODY_HEAD,     /* one node */
    BODY_JAW,      /* one node */
    BODY_EYE,      /* one node; this role and those after it have a side */
    BODY_CLAVICLE, /* one node */
    BODY_ARM,      /* upper arm, forearm and, unless the rig has none, hand */
    BODY_LEG,      /* thigh, shin and, unless the rig has none, foot and toes */
    BODY_THUMB,    /* up to three nodes; the first of three is at the wrist */
    BODY_INDEX,    /* up to three nodes, from the knuckle on */
    BODY_MIDDLE,
    BODY_RING,
    BODY_LITTLE,
    BODY_OTHER /* named freely in a rig map, such as "tail" or "left_wing" */
} body_role;

/* Places in an arm or a leg. */
enum {
    LIMB_UPPER,
    LIMB_LOWER,
    LIMB_END,
    LIMB_TOES
};

/* Joints that follow each other along the body. Other nodes may lie between two of them, and one
 * need not hang from the one before: some rigs hang their feet from the root. */
typedef struct body_chain {
    const char *name; /* "spine", "left_arm", "tail": unique in its map, and alike in all maps */
    body_role role;
    body_side side;
    uint32_t node_count; /* at least 1 */
    uint32_t *nodes;     /* from the trunk outward */
} body_chain;

/* A joint that lies along a limb's bone and spreads its twist. It is in no chain. */
typedef struct body_twist {
    uint32_t node;
    uint32_t bone; /* an upper arm, forearm, thigh or shin */
} body_twist;

/* No node is in it twice. A part that the rig lacks has no chain. */
typedef struct body_map {
    uint32_t hips;
    uint32_t chain_count;
    body_chain *chains;
    uint32_t twist_count;
    body_twist *twists;
} body_map;

/* Adds a chain of a known role, unless `count` is 0. */
void body_add_chain(body_map *body, body_role role, body_side side, const uint32_t *nodes,
                    uint32_t count, arena *memory);

/* A chain without nodes yet, with the role and side that its name gives it. */
body_chain body_name_chain(const char *name, arena *memory);

/* These give NULL or SCENE_NONE for what the body lacks. */
const body_chain *body_chain_of(const body_map *body, body_role role, body_side side);
uint32_t body_node(const body_map *body, body_role role, body_side side, uint32_t place);

/* Whether it has both arms and both legs. */
bool body_has_four_limbs(const body_map *body);

/* Per node: whether it is the hips, in a chain, or a twist joint. */
bool *body_mark_nodes(const body_map *body, uint32_t node_count, arena *memory);

#endif
