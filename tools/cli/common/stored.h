/* A baked file's sections, which the public API does not show. */
#ifndef TOOLS_CLI_COMMON_STORED_H
#define TOOLS_CLI_COMMON_STORED_H

#include "format/validate.h"
#include "tools/cli/common/cli.h"

typedef struct stored_file {
    const mwf_header *header;
    const mwf_section *table;
    mwf_contents contents;
} stored_file;

/* Reads and checks the file. Everything lives in `memory`. */
bool stored_load(const char *path, arena *memory, stored_file *file, report *log);

/* For each clip, all that it needs when mapped. What clips share is counted in the first. */
uint64_t *stored_clip_bytes(const stored_file *file, arena *memory);

/* stored_load, for a file that is in memory and aligned as mw_asset_open_memory asks. */
mw_status stored_open(const void *bytes, size_t size_bytes, arena *memory, stored_file *file,
                      mw_error *error);

/* The report on a clip, or NULL if it was not retargeted. */
const mwf_retargeting *stored_retargeting(const mwf_contents *contents, uint32_t clip);

/* The same as JSON, or null. */
json_t *stored_retargeting_json(const mwf_contents *contents, uint32_t clip);

#endif
