/* Reads FBX 6100 and later, binary or ASCII. */
#ifndef TOOLS_IMPORT_FBX_READ_H
#define TOOLS_IMPORT_FBX_READ_H

#include "tools/import/common/source.h"

import_reader fbx_read;

#endif
