/* Where one bake's files come from, and which of them it has read. */
#ifndef TOOLS_BASE_INPUTS_H
#define TOOLS_BASE_INPUTS_H

#include "tools/base/arena.h"

/* Always followed by a NUL. */
typedef struct byte_span {
    const uint8_t *bytes;
    size_t size_bytes;
} byte_span;

/* XXH3-128 as hexadecimal text; empty for a file that could not be read. */
typedef struct content_hash {
    char digits[33];
} content_hash;

/* A file that was looked for in vain is listed too: the result may change when it appears. */
typedef struct input_file {
    const char *path;
    content_hash hash; /* of the very bytes that were read */
} input_file;

/* One thread at a time. Wherever one is asked for, NULL reads from disk and keeps no list. */
typedef struct inputs {
    arena memory;
    /* As mw_bake_options.read_file; NULL: the disk. */
    bool (*read_file)(void *context, const char *path, const void **bytes, size_t *size_bytes);
    void *context;
    uint32_t count;
    input_file *files; /* in the order of reading */
} inputs;

content_hash content_hash_of(const void *bytes, size_t size_bytes);

/* A copy of a whole file in `memory`. One above `max_bytes` is MW_ERROR_LIMIT. */
bool inputs_read(inputs *from, const char *path, size_t max_bytes, byte_span *file, arena *memory,
                 mw_error *error);

/* Whether there is a file, even if it cannot be read. */
bool inputs_have(const inputs *from, const char *path, arena *scratch);

/* Lists a file that was read in some other way. The first record of a path stands. */
void inputs_add(inputs *to, input_file file);

#endif
