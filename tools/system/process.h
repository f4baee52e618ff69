/* Runs other programs. Any thread may call these. A failure leaves its cause in errno. */
#ifndef TOOLS_SYSTEM_PROCESS_H
#define TOOLS_SYSTEM_PROCESS_H

#include "tools/base/arena.h"

#include <stdbool.h>

/* The absolute path of this program, or NULL. */
const char *process_own_path(arena *memory);

/* Runs the program at the path `arguments[0]`, with no shell and no input, and waits for it.
 * `arguments` ends in NULL. `*output` is its stdout and stderr together, followed by a NUL.
 * `*status` is its exit code, or negative if it crashed or was killed. */
bool process_run(const char *const *arguments, arena *memory, const char **output, int *status);

#endif
