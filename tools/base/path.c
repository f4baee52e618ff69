#include "tools/base/path.h"

#include "tools/base/ascii.h"

#include <string.h>

const char *path_file_name(const char *path) {
    for (const char *at; (at = strpbrk(path, path_separators));)
        path = at + 1;
    return path;
}

const char *path_folder(const char *path, arena *memory) {
    return arena_text(memory, path, (size_t)(path_file_name(path) - path));
}

const char *path_stem(const char *path, arena *memory) {
    const char *name = path_file_name(path);
    const char *dot = strrchr(name, '.');
    return arena_text(memory, name, dot ? (size_t)(dot - name) : strlen(name));
}

bool path_has_extension(const char *path, const char *extensions) {
    const char *dot = strrchr(path, '.');
    size_t length = dot ? strlen(dot + 1) : 0;
    for (const char *at = extensions; length && at[1]; at = strchr(at + 1, ' '))
        if (ascii_same_start(at + 1, dot + 1, length) && at[length + 1] == ' ')
            return true;
    return false;
}

const char *path_join(const char *folder, const char *name, arena *memory) {
    return arena_format(memory, "%s%s%s", folder, *path_file_name(folder) ? "/" : "", name);
}

const char *path_with_slashes(const char *path, arena *memory) {
    char *copy = arena_text(memory, path, strlen(path));
    if (strchr(path_separators, '\\'))
        for (char *at = strchr(copy, '\\'); at; at = strchr(at, '\\'))
            *at = '/';
    return copy;
}
