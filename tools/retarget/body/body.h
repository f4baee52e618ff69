/* Which nodes of a rig are which parts of a body. docs/rig-maps.md has the rules and the JSON. */
#ifndef TOOLS_RETARGET_BODY_BODY_H
#define TOOLS_RETARGET_BODY_BODY_H

#include "tools/base/report.h"
#include "tools/scene/scene.h"

/* The character's own left and right. */
typedef enum body_side {
    BODY_CENTER,
    BODY_LEFT,
    BODY_RIGHT
} body_side;

typedef enum body_role {
    BODY_SPINE,    /* above the hips, up to the joint that carries the arms */
    BODY_NECK,     /* between that and the head */
    BODY_HEAD,     /* one node */
    BODY_JAW,      /* one node */
    BODY_EYE,      /* one node; this role and those below it have a side */
    BODY_CLAVICLE, /* one node */
    BODY_ARM,      /* upper arm, forearm and, unless the rig has none, hand */
    BODY_LEG,      /* thigh, shin and, unless the rig has none, foot and toes */
    BODY_THUMB,    /* up to three nodes; the first of three is at the wrist */
    BODY_INDEX,    /* up to three nodes, from the knuckle on: a metacarpal is not among them */
    BODY_MIDDLE,
    BODY_RING,
    BODY_LITTLE,
    BODY_OTHER /* named freely in a rig map, such as "tail" or "left_wing"; of any length */
} body_role;

/* Places in an arm's and a leg's `nodes`. */
enum {
    BODY_UPPER_ARM,
    BODY_FOREARM,
    BODY_HAND
};
enum {
    BODY_THIGH,
    BODY_SHIN,
    BODY_FOOT,
    BODY_TOES
};

/* Joints that follow each other along the body. Other nodes may lie between two of them, and one
 * need not hang from the one before: some rigs hang feet from the root (see body_hangs_from). */
typedef struct body_chain {
    const char *name; /* "spine", "left_arm", "tail": unique in its map, and alike in all maps */
    body_role role;
    body_side side;
    uint32_t node_count; /* at least 1 */
    uint32_t *nodes;     /* from the trunk outward */
    uint32_t tip;        /* a node that only marks where the last bone ends; or SCENE_NONE */
} body_chain;

/* A joint that lies along a limb's bone and spreads its twist. It is in no chain. */
typedef struct body_twist {
    uint32_t node;
    uint32_t bone; /* an upper arm, forearm, thigh or shin */
    double share;  /* where it lies: 0 at the bone's own joint, 1 at the next */
} body_twist;

/* No node is in it twice. A part that the rig lacks has no chain. */
typedef struct body_map {
    uint32_t hips;
    /* Unit and square, in the scene's space and rest pose; left = up x forward. `up` is the
     * scene's axis that is nearest to the trunk, and `forward` is the way the hips face. */
    vec3d up;
    vec3d forward;
    vec3d left;
    /* It has both arms and both legs. Otherwise a rig map gave it chains of its own. */
    bool is_humanoid;
    uint32_t chain_count;
    body_chain *chains;
    uint32_t twist_count;
    body_twist *twists;
} body_map;

/* What --rig-map names: corrections to what would be found, for any number of rigs. */
typedef struct body_rig_map body_rig_map;

/* Reads a rig map's JSON. NULL, with an error, if it is malformed. */
body_rig_map *body_rig_map_read(const char *text, size_t length, arena *memory, report *log);

/* Once every file has been through body_find: fails if a rig of the map fitted none of them. */
bool body_rig_map_check_used(const body_rig_map *given, report *log);

/* Finds the body of a scene, tidy or not, with or without meshes, in metres and Y up. `path` is its
 * file, by which `given` may name it; either may be NULL. On failure an error says what was not
 * found, and points to --rig-map. It reports nothing else. */
bool body_find(const scene *source, const char *path, body_rig_map *given, arena *memory,
               body_map *body, report *log);

/* One entry of a rig map's "rigs", as JSON, with each line indented by four spaces. */
const char *body_write(const body_map *body, const scene *source, const char *path, arena *memory);

/* NULL if the body lacks it. */
static inline const body_chain *body_chain_of(const body_map *body, body_role role,
                                              body_side side) {
    for (uint32_t i = 0; i < body->chain_count; i++)
        if (body->chains[i].role == role && body->chains[i].side == side)
            return &body->chains[i];
    return NULL;
}

/* Such as body_node(body, BODY_LEG, BODY_LEFT, BODY_FOOT). SCENE_NONE if the body lacks it. */
static inline uint32_t body_node(const body_map *body, body_role role, body_side side,
                                 uint32_t place) {
    const body_chain *chain = body_chain_of(body, role, side);
    return chain && place < chain->node_count ? chain->nodes[place] : SCENE_NONE;
}

/* Whether `node` is `ancestor` or below it. */
static inline bool body_hangs_from(const scene *source, uint32_t node, uint32_t ancestor) {
    while (node != SCENE_NONE && node > ancestor)
        node = source->nodes[node].parent;
    return node == ancestor;
}

#endif
