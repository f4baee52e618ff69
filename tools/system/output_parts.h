/* What output.c needs from each operating system. Each gives 0 or an errno. */
#ifndef TOOLS_SYSTEM_OUTPUT_PARTS_H
#define TOOLS_SYSTEM_OUTPUT_PARTS_H

#include "tools/base/arena.h"

/* Writes to a device or a pipe. */
int output_send(const char *path, const void *bytes, size_t size_bytes, arena *scratch);

/* Writes a new file beside `path` and renames it over that. A failure leaves nothing behind. */
int output_replace(const char *path, const void *bytes, size_t size_bytes, arena *scratch);

#endif
