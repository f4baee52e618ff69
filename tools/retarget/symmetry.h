/* Which nodes of a rig are each other's mirror images, and a pose in which they are. */
#ifndef TOOLS_RETARGET_SYMMETRY_H
#define TOOLS_RETARGET_SYMMETRY_H

#include "tools/retarget/avatar/rotation.h"
#include "tools/retarget/body/rig_map.h"
#include "tools/scene/evaluate.h"

typedef struct rig_symmetry {
    /* Per node: its twin, itself if it is in the middle, or SCENE_NONE, as for a holster. The
     * parents of twins are twins. */
    uint32_t *twins;
    scene_pose pose; /* the rest pose, or else the bind pose */
    bool is_rest;
    vec3d up;
    affine reflection;
    affine plain_reflection; /* the same in metres, right-handed and Y up */
} rig_symmetry;

/* The rig need not have a body, if its joints' names tell their sides. */
bool symmetry_find(const mapped_rig *rig, arena *memory, rig_symmetry *result, report *log);

#endif
