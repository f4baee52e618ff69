/* Reads a file, and finds out what it is. */
#ifndef TOOLS_IMPORT_COMMON_LOAD_H
#define TOOLS_IMPORT_COMMON_LOAD_H

#include "tools/import/common/source.h"
#include "tools/import/common/text.h"

/* A whole regular file, up to the size limit. Refuses a Git LFS pointer. */
bool load_bytes(inputs *from, const char *path, byte_span *file, arena *memory, report *log);

/* Sets the bytes and format of a source that has its path. Refuses what cannot be a model: an
 * empty or zero-filled file, a native scene, an archive, a web page. */
bool load_source(import_source *source, arena *memory, report *log);

#endif
