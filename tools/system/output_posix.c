#include "tools/base/path.h"
#include "tools/system/output_parts.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/stat.h>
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

/* As far as it can: only root gives a file away, and some file systems have no permissions. */
static void copy_permissions(int file, const struct stat *old) {
    if (fchown(file, old->st_uid, old->st_gid) != 0)
        (void)!fchown(file, (uid_t)-1, old->st_gid);
    fchmod(file, old->st_mode & 0777);
}

/* Until then, a power cut may undo the rename. A folder that may not be read cannot be synced. */
static int sync_folder(const char *path, arena *scratch) {
    const char *name = path_folder(path, scratch);
    int folder = open(*name ? name : ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return errno == EACCES ? 0 : errno;
    return write_and_close(folder, NULL, 0, true);
}

int output_replace(const char *path, const void *bytes, size_t size_bytes, arena *scratch) {
    /* A file-size limit should fail the write, not end the process with a stray file left. */
    signal(SIGXFSZ, SIG_IGN);
    struct stat old;
    bool exists = stat(path, &old) == 0;
    const char *stem = output_temporary_stem(path, scratch);
    const char *temporary;
    int file;
    unsigned attempt = 0;
    do {
        temporary = arena_format(scratch, "%s.%ld-%u.tmp", stem, (long)getpid(), attempt++);
        file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
    } while (file < 0 && errno == EEXIST);
    if (file < 0)
        return errno;
    if (exists)
        copy_permissions(file, &old);
    int cause = write_and_close(file, bytes, size_bytes, true);
    if (!cause && rename(temporary, path) != 0)
        cause = errno;
    if (cause)
        unlink(temporary);
    return cause ? cause : sync_folder(path, scratch);
}
