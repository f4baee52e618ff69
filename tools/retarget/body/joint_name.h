/* What a joint's name says of it, in the words that riggers use. */
#ifndef TOOLS_RETARGET_BODY_JOINT_NAME_H
#define TOOLS_RETARGET_BODY_JOINT_NAME_H

#include "tools/retarget/body/body.h"

/* Rigs disagree about some words, such as "shoulder" and "leg", so those have parts of their own.
 */
typedef enum named_part {
    PART_UNKNOWN,
    PART_HIP,
    PART_SPINE,
    PART_NECK,
    PART_HEAD,
    PART_JAW,
    PART_EYE,
    PART_CLAVICLE,
    PART_SHOULDER,
    PART_ARM,
    PART_UPPER_ARM,
    PART_FOREARM,
    PART_HAND,
    PART_LEG,
    PART_THIGH,
    PART_SHIN,
    PART_FOOT,
    PART_TOES,
    PART_THUMB,
    PART_INDEX,
    PART_MIDDLE,
    PART_RING,
    PART_LITTLE,
    PART_FINGER,
    PART_OTHER /* hair, clothes, a tail, a prop */
} named_part;

typedef struct joint_name {
    named_part part;
    body_side side;
    bool is_twist;
    bool is_control; /* an IK target or other handle, which the skin does not follow */
    bool is_tip;     /* only marks where a bone ends */
    bool deforms;    /* says that the skin follows it, as Rigify's "DEF-" does */
} joint_name;

joint_name joint_name_read(const char *name);

/* The name with left and right exchanged, in its own style; NULL if it has no side. */
const char *joint_name_other_side(const char *name, arena *memory);

static inline bool part_is_finger(named_part part) {
    return part >= PART_THUMB && part <= PART_FINGER;
}

#endif
