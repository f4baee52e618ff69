/* A baked file's sections, which the public API does not show. */
#ifndef TOOLS_CLI_COMMON_STORED_H
#define TOOLS_CLI_COMMON_STORED_H

#include "format/validate.h"
#include "tools/base/report.h"

typedef struct stored_file {
    const mwf_header *header;
    const mwf_section *table;
    mwf_contents contents;
} stored_file;

/* Reads and checks the file. Everything lives in `memory`. */
bool stored_load(const char *path, arena *memory, stored_file *file, report *log);

/* For each clip, all that it needs when mapped. What clips share is counted in the first. */
uint64_t *stored_clip_bytes(const stored_file *file, arena *memory);

#endif
