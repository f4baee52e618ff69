/* Materials, and the images that they use. */
#ifndef TOOLS_IMPORT_FBX_MATERIALS_MATERIALS_H
#define TOOLS_IMPORT_FBX_MATERIALS_MATERIALS_H

#include "tools/import/fbx/document/import.h"

/* What the polygons that have a material add to it. */
typedef struct fbx_material_user {
    bool is_drawn; /* false if there are none */
    uint32_t uv_set_count;
    const char *const *uv_set_names;
    fbx_links textures; /* which before 7000 belong to polygons */
} fbx_material_user;

/* Gives the index in the scene. A material that comes out differently for two users, as when their
 * UV sets are in another order, is there twice under one name. */
uint32_t fbx_convert_material(fbx_import *import, fbx_object *material,
                              const fbx_material_user *user);

#endif
