/* The body that a VRM model or animation states for itself. */
#ifndef TOOLS_RETARGET_BODY_VRM_H
#define TOOLS_RETARGET_BODY_VRM_H

#include "tools/retarget/body/body.h"

/* False if the nodes' `vrm_bone` names make no body. */
bool body_from_vrm(const scene *source, body_map *body, arena *memory);

#endif
