/* Takes become clips. */
#ifndef TOOLS_IMPORT_FBX_ANIMATION_CLIPS_H
#define TOOLS_IMPORT_FBX_ANIMATION_CLIPS_H

#include "tools/import/fbx/document/import.h"

bool fbx_convert_clips(fbx_import *import);

#endif
