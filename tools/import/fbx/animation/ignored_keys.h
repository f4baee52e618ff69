/* Warns of what moves in the authoring tool, and will not here. Each kind gets one warning a file,
 * and only where it changes the result. */
#ifndef TOOLS_IMPORT_FBX_ANIMATION_IGNORED_KEYS_H
#define TOOLS_IMPORT_FBX_ANIMATION_IGNORED_KEYS_H

#include "tools/import/fbx/animation/takes.h"

/* For a driver of a property that moves no node or morph. */
void fbx_check_unused_driver(fbx_import *import, const fbx_object *owner, const char *property,
                             const fbx_driver *driver, const fbx_take *take);

/* For the drivers of a node, with their curves read. */
void fbx_check_node_drivers(fbx_import *import, const fbx_object *model, const fbx_driver *drivers,
                            const scene_clip *clip);

#endif
