/* Spring bones in a scene, as a VRM file or the recipe gives them. */
#ifndef TOOLS_SCENE_SPRINGS_H
#define TOOLS_SCENE_SPRINGS_H

#include "tools/scene/math.h"

#include <stdint.h>

/* A capsule; or, if it is fitted, those that the baker fits to the node's skin. */
typedef struct scene_collider {
    uint32_t node; /* SCENE_NONE in a fitted one: every node that does not swing */
    bool is_fitted;
    vec3d ends[2]; /* in the node's space */
    double radius; /* in the scene's */
} scene_collider;

/* Lengths are in the scene's space, but for the tail. */
typedef struct scene_spring {
    uint32_t node;
    uint32_t center;  /* a node whose motion it does not feel, or SCENE_NONE */
    vec3d tail;       /* in the node's space */
    double stiffness; /* the tail's acceleration along the animated bone */
    vec3d gravity;
    double damping_ratio; /* of its swing against the animation; 1 does not overshoot */
    double drag;          /* a second, of its speed through the air */
    double radius;        /* of the tail, against colliders */
    double max_radians;
    bool follows_parent; /* as MWF_SPRING_FOLLOWS_PARENT */
    bool is_balanced;    /* the rest pose already shows what gravity does to it */
    uint32_t collider_count;
    const uint32_t *colliders; /* springs may share a list */
} scene_spring;

/* Of two springs on one node, the later counts. */
typedef struct scene_springs {
    uint32_t count;
    scene_spring *items;
    uint32_t collider_count;
    scene_collider *colliders;
} scene_springs;

/* These keep them in step with the rest of a scene. `factors` differ only in sign. */
void scene_springs_rescale(scene_springs *springs, vec3d factors);
void scene_springs_turn(scene_springs *springs, quatd turn);
void scene_springs_renumber(scene_springs *springs, const uint32_t *node_numbers);

#endif
