#include "tools/system/output.h"

#include "tools/system/output_parts.h"
#include "tools/system/program_heap.h"
#include "tools/system/system.h"

#include <errno.h>
#include <string.h>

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

bool output_write(const char *path, const void *bytes, size_t size_bytes, report *log) {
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
