/* What system.c needs from each operating system. */
#ifndef TOOLS_SYSTEM_SYSTEM_PARTS_H
#define TOOLS_SYSTEM_SYSTEM_PARTS_H

#include "tools/system/system.h"

/* Appends every entry of a folder with ARENA_PUSH, in any order. */
bool system_read_folder(const char *path, arena *memory, const char ***names, uint32_t *count);

/* mkdir. */
bool system_make_one_folder(const char *path);

#endif
