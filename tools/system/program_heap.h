/* The heap of the command and the tests. The baker library does not use it. */
#ifndef TOOLS_SYSTEM_PROGRAM_HEAP_H
#define TOOLS_SYSTEM_PROGRAM_HEAP_H

#include "tools/base/arena.h"

/* An empty arena. If memory runs out, the program says so and exits with 1, which is safe because
 * outputs are only ever renamed into place. */
arena program_arena(void);

/* What the program then prints on standard output as well, or NULL. The text is not copied. */
void program_set_failure_report(const char *text);

#endif
