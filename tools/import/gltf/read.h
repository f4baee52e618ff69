/* Reads glTF 2. Assimp 5.2 takes every sampler as linear, finds joints by names that may repeat,
 * and crashes on some valid skins; so it gets only glTF 1, and files that the user
 * sends to it. */
#ifndef TOOLS_IMPORT_GLTF_READ_H
#define TOOLS_IMPORT_GLTF_READ_H

#include "tools/import/common/source.h"

/* An import_reader. */
bool gltf_read(const import_source *source, scene *result, report *log);

#endif
