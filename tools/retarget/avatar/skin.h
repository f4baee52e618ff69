/* What retargeting needs of a body's surface: probes, which are the points of the skin that touch
 * things first, and hulls around the trunk. A rig without a mesh gets made-up probes. */
#ifndef TOOLS_RETARGET_AVATAR_SKIN_H
#define TOOLS_RETARGET_AVATAR_SKIN_H

#include "tools/retarget/avatar/hull.h"

typedef struct probe_influence {
    uint32_t joint;
    double weight;
    vec3d offset; /* in the joint's frame */
} probe_influence;

typedef struct skin_probe {
    uint32_t influence_count;
    probe_influence *influences;
} skin_probe;

typedef struct probe_set {
    uint32_t count;
    skin_probe *probes;
} probe_set;

typedef struct avatar_skin {
    bool is_real;
    probe_set *soles;    /* per leg */
    probe_set hands[2];  /* a humanoid's */
    probe_set trunk;     /* all else that may lie on the floor */
    double ankle_height; /* above the soles, on average */
    double foot_size;    /* from the ankle to the farthest part, likewise */
    uint32_t hull_count;
    skin_hull *hulls;
} avatar_skin;

/* Also levels the frames of a humanoid's feet, if their soles are not flat in the stance. */
avatar_skin skin_create(avatar *body, arena *memory);

vec3d probe_place(const skin_probe *probe, const joint_pose *pose);

/* The height of the lowest probe; HUGE_VAL if there is none. */
double probes_lowest(probe_set set, const joint_pose *pose);

#endif
