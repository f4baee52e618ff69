/* Finds a character's feet, the legs that carry them, and when they are on the ground. */
#ifndef TOOLS_GAIT_FEET_H
#define TOOLS_GAIT_FEET_H

#include "tools/gait/motion.h"

/* The clips of a space that keep in step. */
typedef struct gait_set {
    const gait_body *body;
    uint32_t count;
    gait_motion *motions;
} gait_set;

/* Gives how many there are, with nodes for joints: none if there are over MWF_MAX_FEET. */
uint32_t feet_find(const gait_set *gaits, mwf_foot feet[MWF_MAX_FEET], arena *memory);

/* A node that strides along the floor but belongs to none of these legs, or SCENE_NONE. */
uint32_t feet_find_stray(const gait_set *gaits, const mwf_foot *feet, uint32_t count);

/* In order of `down_seconds`, which is within the clip. The last may lift in the next loop. */
typedef struct stance {
    double down_seconds;
    double up_seconds;
    vec3d skid[MWF_SKID_SAMPLES]; /* as in mwf_contact */
} stance;

typedef struct stance_list {
    uint32_t count; /* 0 if the foot never lands, or never lifts */
    stance *items;
} stance_list;

stance_list feet_find_stances(const gait_motion *motion, uint32_t ankle, arena *memory);

#endif
