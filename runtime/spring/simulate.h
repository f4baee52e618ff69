/* The springs' state, and how it advances. Everything is in the world's axes, measured from where
 * the character stands, so that it keeps its precision far from the origin. */
#ifndef MW_SPRING_SIMULATE_H
#define MW_SPRING_SIMULATE_H

#include "format/springs.h"

#include <cglm/vec3.h>

/* Where the animation alone puts a spring. */
typedef struct mw_spring_drive {
    vec3 head;
    vec3 bone; /* from the head to the tail */
    vec3 pull;
} mw_spring_drive;

typedef struct mw_spring_state {
    vec3 tail;
    vec3 velocity;
    vec3 centered_tail;        /* in the space of its centre, if it has one */
    mw_spring_drive drives[2]; /* at the last update, and at this one */

    /* Worked out within an update. */
    vec3 carry;    /* how far its centre takes the tail */
    vec3 head;     /* as the springs above have swung it */
    vec3 target;   /* the animation's head */
    float turn[4]; /* a quaternion, from the animation's bone to its own */
} mw_spring_state;

typedef struct mw_collider_state {
    vec3 ends[2][2]; /* at the last update, and at this one */

    /* Worked out within an update. */
    vec3 start;
    vec3 axis;
    float inverse_squared_length;
    float scale;
} mw_collider_state;

typedef struct mw_spring_system {
    uint32_t spring_count;
    uint32_t collider_count;
    const mwf_spring *springs;
    const mwf_capsule *colliders;
    const mwf_spring_contact *contacts;
    mw_spring_state *spring_states;
    mw_collider_state *collider_states;
    vec3 wind;
} mw_spring_system;

/* Takes every spring from the first of its drives to the second, in equal steps. */
void mw_springs_simulate(const mw_spring_system *system, float seconds, uint32_t step_count);

/* Turns a vector by a unit quaternion. cglm's needs an alignment that the state does not have. */
static inline void mw_turn_vector(float turn[4], vec3 vector, vec3 result) {
    vec3 once;
    vec3 twice;
    glm_vec3_cross(turn, vector, once);
    glm_vec3_cross(turn, once, twice);
    for (int axis = 0; axis < 3; axis++)
        result[axis] = vector[axis] + 2 * (turn[3] * once[axis] + twice[axis]);
}

#endif
