#include "tools/base/path.h"
#include "tools/system/program_heap.h"
#include "tools/system/system_parts.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool system_is_same_file(const char *a, const char *b) {
    system_status first = system_file_status(a);
    system_status second = system_file_status(b);
    return first.kind == SYSTEM_FILE && second.kind == SYSTEM_FILE &&
           first.volume == second.volume && first.number == second.number;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool system_list_folder(const char *path, arena *memory, const char ***names, uint32_t *count) {
    uint32_t entry_count = 0;
    *names = NULL;
    *count = 0;
    if (!system_read_folder(path, memory, names, &entry_count))
        return false;
    for (uint32_t i = 0; i < entry_count; i++)
        if (strcmp((*names)[i], ".") != 0 && strcmp((*names)[i], "..") != 0)
            (*names)[(*count)++] = (*names)[i];
    if (*count)
        qsort(*names, *count, sizeof **names, compare_names);
    return true;
}

bool system_make_folders(const char *path) {
    arena scratch = program_arena();
    size_t length = strlen(path);
    int cause = 0;
    /* Only the whole path has to come out as a folder: a drive or a server cannot be made. */
    for (size_t end = 1; end <= length; end++)
        if ((end == length || strchr(path_separators, path[end])) &&
            !system_make_one_folder(arena_text(&scratch, path, end)) && (!cause || errno != ENOENT))
            cause = errno == EEXIST ? 0 : errno;
    arena_free(&scratch);
    if (!length || system_file_status(path).kind == SYSTEM_FOLDER)
        return true;
    errno = cause ? cause : ENOTDIR;
    return false;
}
