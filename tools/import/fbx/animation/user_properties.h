/* Keyed user properties of nodes, which become a clip's curves. */
#ifndef TOOLS_IMPORT_FBX_ANIMATION_USER_PROPERTIES_H
#define TOOLS_IMPORT_FBX_ANIMATION_USER_PROPERTIES_H

#include "tools/import/fbx/animation/tracks.h"

/* The take's list for that property, made on first use; NULL if it is not a user's. */
fbx_drivers *fbx_find_user_drivers(const fbx_object *owner, const char *property, fbx_take *take);

/* A curve has its property's name; "node.name" if several nodes have that property; and ".x", ".y"
 * or ".z" after it if it has several numbers. */
void fbx_add_user_tracks(const fbx_track_maker *maker, const fbx_take *take);

#endif
