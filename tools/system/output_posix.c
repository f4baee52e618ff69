#include "tools/system/output_parts.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

/* Closes `file`, and returns 0 or the first errno. */
static int write_and_close(int file, const char *bytes, size_t size_bytes, bool flush) {
    int cause = 0;
    while (size_bytes && !cause) {
        ssize_t written = write(file, bytes, size_bytes);
        if (written < 0) {
            cause = errno == EINTR ? 0 : errno;
        } else {
            bytes += written;
            size_bytes -= (size_t)written;
        }
    }
    if (!cause && flush && fsync(file) != 0 && errno != EINVAL)
        cause = errno;
    return close(file) != 0 && !cause ? errno : cause;
}

int output_send(const char *path, const void *bytes, size_t size_bytes, arena *scratch) {
    (void)scratch;
    int file = open(path, O_WRONLY | O_CLOEXEC);
    return file < 0 ? errno : write_and_close(file, bytes, size_bytes, false);
}

int output_replace(const char *path, const void *bytes, size_t size_bytes, arena *scratch) {
    /* A file-size limit should fail the write, not end the process with a stray file left. */
    signal(SIGXFSZ, SIG_IGN);
    const char *temporary;
    int file;
    unsigned attempt = 0;
    do {
        temporary = arena_format(scratch, "%s.%ld-%u.tmp", path, (long)getpid(), attempt++);
        file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (file < 0 && errno == EEXIST);
    if (file < 0)
        return errno;
    int cause = write_and_close(file, bytes, size_bytes, true);
    if (!cause && rename(temporary, path) != 0)
        cause = errno;
    if (cause)
        unlink(temporary);
    return cause;
}
