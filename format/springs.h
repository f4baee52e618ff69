/* The optional sections for hit tests and spring bones. docs/springs.md and docs/raycasts.md say
 * what their numbers mean. */
#ifndef MW_FORMAT_SPRINGS_H
#define MW_FORMAT_SPRINGS_H

#include "format/format.h"

#define MWF_MAX_COLLIDERS 16384u

/* All points within `radius` of the line between the ends, in the joint's space. */
typedef struct mwf_capsule {
    uint32_t joint;
    uint32_t mesh; /* the only one that it stands for, or MWF_NONE */
    float ends[2][3];
    float radius;
} mwf_capsule;

enum {
    /* Its pull turns as the springs above it swing. Otherwise the animation alone aims it. */
    MWF_SPRING_FOLLOWS_PARENT = 1,
    /* It keeps out of the whole body, so in a part it keeps out of the wearer's too. */
    MWF_SPRING_MEETS_BODY = 2
};

/* A joint that swings: a pendulum from the joint to its tail. They ascend by joint. */
typedef struct mwf_spring {
    uint32_t joint;
    uint32_t parent; /* the spring of the nearest joint above that has one, or MWF_NONE */
    uint32_t center; /* a joint whose motion it does not feel, or MWF_NONE */
    uint32_t flags;
    uint32_t contact_count; /* its contacts follow those of the spring before */
    float tail[3];          /* in the joint's space, like the next */
    float pull[3];          /* an acceleration of the tail */
    float gravity[3];       /* another, in model space, for each unit of its length */
    float damping;          /* a second, of the tail's speed against the animation's */
    float drag;             /* a second, of its speed through the air */
    float least_cosine;     /* of its angle from where it is aimed */
    float radius;           /* of the tail, in model space; its contacts allow for it */
} mwf_spring;

/* A tail stays `margin` clear of a collider. A negative margin lets it in that far. */
typedef struct mwf_spring_contact {
    uint32_t collider;
    float margin; /* in the space of the collider's joint */
} mwf_spring_contact;

#endif
