/* Capsules that stand for a character's skin, for hit tests and as the springs' colliders. */
#ifndef TOOLS_BAKE_CAPSULES_CAPSULES_H
#define TOOLS_BAKE_CAPSULES_CAPSULES_H

#include "tools/bake/capsules/fit.h"
#include "tools/bake/skeleton/rig.h"

typedef struct body_capsule {
    uint32_t node; /* one that has a joint */
    uint32_t mesh; /* of the file, if all its skin is in that one; or SCENE_NONE */
    bool swings;   /* it is on or below a spring */
    capsule shape; /* in the node's space */
} body_capsule;

typedef struct body_capsules {
    uint32_t count;
    body_capsule *items; /* ascending by node */
} body_capsules;

/* Fits them to the full detail, at rest. */
body_capsules capsules_fit(const rig *skeleton, arena *memory);

#endif
