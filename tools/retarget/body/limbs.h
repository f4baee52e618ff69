/* Finds a rig's arms and legs. */
#ifndef TOOLS_RETARGET_BODY_LIMBS_H
#define TOOLS_RETARGET_BODY_LIMBS_H

#include "tools/retarget/body/tree.h"

typedef struct limb {
    uint32_t nodes[3]; /* LIMB_UPPER to LIMB_END; the end may be SCENE_NONE */
    double lengths[2];
    double score;
    double name_score; /* the part of it that names give */
} limb;

typedef struct limb_pair {
    limb sides[2]; /* in either order */
    uint32_t fork;
    double score;
} limb_pair;

/* The likeliest pairs of one kind, the best first. */
typedef struct limb_pairs {
    uint32_t count;
    limb_pair *items;
} limb_pairs;

/* `role` is BODY_ARM or BODY_LEG. */
limb_pairs limbs_find(const rig_tree *tree, body_role role, arena *memory);

static inline double limb_length(const limb *one) {
    return one->lengths[0] + one->lengths[1];
}

#endif
