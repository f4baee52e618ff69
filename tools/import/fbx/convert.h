/* The steps that concern a file as a whole. read.c runs them, with those of the subfolders. Until
 * the last, the scene is in the file's own units and axes. */
#ifndef TOOLS_IMPORT_FBX_CONVERT_H
#define TOOLS_IMPORT_FBX_CONVERT_H

#include "tools/import/fbx/document/import.h"

bool fbx_read_settings(fbx_import *import);
bool fbx_convert_nodes(fbx_import *import);

/* Warns of what shows in the authoring tool and will not here, once the nodes and meshes are
 * converted. Hidden meshes are only marked, since a recipe may yet leave them out. */
void fbx_check_scene(fbx_import *import);

bool fbx_convert_space(fbx_import *import);

#endif
