/* The properties of materials and of the nodes between them and their images.
 *
 * A tool's own properties have a path, as "3dsMax|Parameters|base_color" has. A name here that
 * holds a | matches the end of such a path, in either case. NULL matches nothing. */
#ifndef TOOLS_IMPORT_FBX_MATERIALS_SETTINGS_H
#define TOOLS_IMPORT_FBX_MATERIALS_SETTINGS_H

#include "tools/import/fbx/document/import.h"

bool fbx_name_matches(const char *property, const char *name);

const fbx_record *fbx_setting(const fbx_object *object, const char *name);
double fbx_setting_number(const fbx_object *object, const char *name, double fallback);
/* One number serves for all three. */
vec3d fbx_setting_vector(const fbx_object *object, const char *name, vec3d fallback);
/* "" where there is none. */
const char *fbx_setting_text(const fbx_object *object, const char *name);

/* Whether the link is to a texture, and the owner has not switched that off. */
bool fbx_is_live_map(fbx_import *import, const fbx_object *owner, const fbx_link *link);
/* The first live map in that slot, or NULL. */
const fbx_link *fbx_map_in_slot(fbx_import *import, const fbx_object *owner, const char *slot);

#endif
