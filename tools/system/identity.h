/* Tells whether two paths lead to one place. */
#ifndef TOOLS_SYSTEM_IDENTITY_H
#define TOOLS_SYSTEM_IDENTITY_H

#include "tools/base/arena.h"

/* One spelling for every path that leads to the same place, whether or not a file is there yet. */
const char *path_identity(const char *path, arena *memory);

/* The same, but a link in the last part is not followed. */
const char *path_entry_identity(const char *path, arena *memory);

#endif
