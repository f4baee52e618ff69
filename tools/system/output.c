#include "tools/system/output.h"

#include "tools/base/path.h"
#include "tools/system/output_parts.h"
#include "tools/system/program_heap.h"
#include "tools/system/system.h"

#include <errno.h>
#include <string.h>

/* Most file systems allow a name 255 bytes, and an encrypted one 143. */
#define MAX_STEM_BYTES 100

const char *output_temporary_stem(const char *path, arena *scratch) {
    const char *name = path_file_name(path);
    size_t length = strlen(name) < MAX_STEM_BYTES ? strlen(name) : MAX_STEM_BYTES;
    /* Some refuse half of a UTF-8 character. */
    while (length && ((uint8_t)name[length] & 0xc0) == 0x80)
        length--;
    return arena_text(scratch, path, (size_t)(name - path) + length);
}

static const char *remedy_for(int cause) {
    if (cause == ENOENT || cause == ENOTDIR)
        return "create its folder first";
#ifdef EDQUOT
    if (cause == EDQUOT)
        cause = ENOSPC;
#endif
    if (cause == ENOSPC || cause == EFBIG)
        return "free some space, or write elsewhere";
    if (cause == EACCES)
        return "make it and its folder writable, or choose another path";
    if (cause == EBUSY)
        return "close the program that has it open";
    return cause == EISDIR ? "name a file, not a folder" : "choose another path";
}

/* Perforce marks a file read-only until it is checked out. A rename would not mind. */
bool output_check_writable(const char *path, report *log) {
    system_status status = system_file_status(path);
    if (status.kind != SYSTEM_FILE || !status.is_read_only)
        return true;
    log->file = path;
    return report_fail(log,
                       "it is read-only; check it out or make it writable, or choose another path");
}

bool output_write(const char *path, const void *bytes, size_t size_bytes, report *log) {
    if (!output_check_writable(path, log))
        return false;
    arena scratch = program_arena();
    system_file_kind kind = system_file_status(path).kind;
    int cause = EISDIR;
    if (kind == SYSTEM_SPECIAL) {
        cause = output_send(path, bytes, size_bytes, &scratch);
    } else if (kind != SYSTEM_FOLDER) {
        /* Replace the file that a link leads to, not the link. */
        const char *target = system_real_path(path, &scratch);
        cause = output_replace(target ? target : path, bytes, size_bytes, &scratch);
    }
    arena_free(&scratch);
    log->file = path;
    return !cause ||
           report_fail(log, "cannot write it: %s; %s", strerror(cause), remedy_for(cause));
}
