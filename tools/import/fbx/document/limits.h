/* A model's limits on translation, rotation and scaling. Tools disagree on whether a limit holds
 * keys back or only guides IK, so none is applied; going past one gets a warning. */
#ifndef TOOLS_IMPORT_FBX_DOCUMENT_LIMITS_H
#define TOOLS_IMPORT_FBX_DOCUMENT_LIMITS_H

#include "tools/import/fbx/document/import.h"
#include "tools/import/fbx/document/transforms.h"

typedef struct fbx_limits {
    bool has_any;
    box ranges[3];
} fbx_limits;

fbx_limits fbx_read_limits(const fbx_object *model);

/* `clip_name` is NULL for the pose as saved. */
void fbx_check_limits(fbx_import *import, const fbx_object *model, const fbx_limits *allowed,
                      const fbx_placement *placement, const char *clip_name);

#endif
