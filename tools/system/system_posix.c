#include "tools/system/system_parts.h"

#include <dirent.h>
#include <errno.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

void system_start(void) {
    /* Ignoring it is inherited, and throws the exit status of every child away. */
    signal(SIGCHLD, SIG_DFL);
}

bool system_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

system_status system_file_status(const char *path) {
    struct stat facts;
    if (lstat(path, &facts) != 0)
        return (system_status){0};
    bool is_link = S_ISLNK(facts.st_mode);
    if (is_link && stat(path, &facts) != 0)
        return (system_status){.is_link = true};
    /* Unsigned, since a date may be set centuries away. */
    uint64_t modified =
        (uint64_t)facts.st_mtim.tv_sec * 1000000000u + (uint64_t)facts.st_mtim.tv_nsec;
    return (system_status){.kind = S_ISREG(facts.st_mode)   ? SYSTEM_FILE
                                   : S_ISDIR(facts.st_mode) ? SYSTEM_FOLDER
                                                            : SYSTEM_SPECIAL,
                           .is_link = is_link,
                           .is_read_only = !(facts.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)),
                           .size_bytes = (uint64_t)facts.st_size,
                           .modified_nanoseconds = (int64_t)modified,
                           .volume = (uint64_t)facts.st_dev,
                           .number = (uint64_t)facts.st_ino};
}

bool system_read_folder(const char *path, arena *memory, const char ***names, uint32_t *count) {
    DIR *listing = opendir(path);
    if (!listing)
        return false;
    for (const struct dirent *entry; errno = 0, (entry = readdir(listing));)
        *ARENA_PUSH(memory, *names, *count) = arena_format(memory, "%s", entry->d_name);
    int cause = errno;
    closedir(listing);
    errno = cause;
    return !cause;
}

bool system_make_one_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

const char *system_real_path(const char *path, arena *memory) {
    char *resolved = realpath(path, NULL);
    const char *copy = resolved ? arena_text(memory, resolved, strlen(resolved)) : NULL;
    free(resolved);
    return copy;
}

bool system_glob_matches_another(const char *path) {
    glob_t found = {0};
    int outcome = glob(path, GLOB_NOSORT, NULL, &found);
    bool is_another =
        outcome == 0 && (found.gl_pathc > 1 || !system_is_same_file(path, found.gl_pathv[0]));
    globfree(&found);
    return is_another || outcome == GLOB_NOSPACE;
}

FILE *system_open_file(const char *path, const char *mode) {
    return fopen(path, mode);
}
