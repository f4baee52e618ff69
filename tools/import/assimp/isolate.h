/* Runs a reader where it can do no harm. */
#ifndef TOOLS_IMPORT_ASSIMP_ISOLATE_H
#define TOOLS_IMPORT_ASSIMP_ISOLATE_H

#include "tools/import/common/source.h"

/* Calls `reader` in a child process and brings back its scene and messages. A crash, runaway
 * memory, or more than `cpu_seconds` of work becomes an error. Call it while no other thread runs.
 * Windows cannot fork, so there the reader is called directly. */
bool isolate_read(import_reader *reader, const import_source *source, uint32_t cpu_seconds,
                  scene *result, report *log);

#endif
