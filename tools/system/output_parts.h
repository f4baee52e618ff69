/* What output.c needs from each operating system. An int is 0 or an errno. */
#ifndef TOOLS_SYSTEM_OUTPUT_PARTS_H
#define TOOLS_SYSTEM_OUTPUT_PARTS_H

#include "tools/base/arena.h"

/* For both: `path` with its name cut so short that a temporary file's suffix fits. */
const char *output_temporary_stem(const char *path, arena *scratch);

/* Writes to a device or a pipe. */
int output_send(const char *path, const void *bytes, size_t size_bytes, arena *scratch);

/* Writes a new file beside `path` and renames it over that. A failure leaves nothing behind. */
int output_replace(const char *path, const void *bytes, size_t size_bytes, arena *scratch);

#endif
