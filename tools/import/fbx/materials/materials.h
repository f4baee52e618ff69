/* Materials, and the images that they use. */
#ifndef TOOLS_IMPORT_FBX_MATERIALS_MATERIALS_H
#define TOOLS_IMPORT_FBX_MATERIALS_MATERIALS_H

#include "tools/import/fbx/document/import.h"

/* These give the index in the scene, converting the object on first use. A texture without an
 * image gives SCENE_NONE. */
uint32_t fbx_convert_material(fbx_import *import, fbx_object *material);
uint32_t fbx_convert_texture(fbx_import *import, fbx_object *texture);
/* Gives a material the map, unless it has one. */
void fbx_set_map(scene_material *material, scene_map map, uint32_t texture);

#endif
