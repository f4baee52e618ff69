/* What the tools ask of the operating system. Paths are UTF-8 on Windows, and any bytes elsewhere.
 * Any thread may call these. A failure leaves its cause in errno. */
#ifndef TOOLS_SYSTEM_SYSTEM_H
#define TOOLS_SYSTEM_SYSTEM_H

#include "tools/base/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Call first in main. On Windows, output then keeps its line ends and shows as UTF-8.
 * Elsewhere, children can then be waited for. */
void system_start(void);

bool system_is_terminal(FILE *stream);

typedef enum system_file_kind {
    SYSTEM_ABSENT, /* or out of reach */
    SYSTEM_FILE,
    SYSTEM_FOLDER,
    SYSTEM_SPECIAL /* a device or a pipe */
} system_file_kind;

typedef struct system_status {
    system_file_kind kind;
    bool is_link;      /* the path ends in a link; the other fields describe its target */
    bool is_read_only; /* it is marked so, for everybody */
    uint64_t size_bytes;
    int64_t modified_nanoseconds; /* since 1970 */
    uint64_t volume;              /* these two tell one file from another */
    uint64_t number;
} system_status;

system_status system_file_status(const char *path);

/* Whether both paths name one existing regular file. */
bool system_is_same_file(const char *a, const char *b);

/* The names in a folder, without "." and "..", in the order of strcmp. */
bool system_list_folder(const char *path, arena *memory, const char ***names, uint32_t *count);

/* Makes a folder and its missing parents. It is fine if they exist. */
bool system_make_folders(const char *path);

/* The absolute path of something that exists, with links followed; otherwise NULL. */
const char *system_real_path(const char *path, arena *memory);

/* Whether `path`, taken as a pattern of the shell, matches another file. False on Windows, which
 * has no glob. */
bool system_glob_matches_another(const char *path);

/* fopen. */
FILE *system_open_file(const char *path, const char *mode);

#endif
