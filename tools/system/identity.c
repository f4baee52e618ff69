#include "tools/system/identity.h"

#include "tools/base/path.h"
#include "tools/system/system.h"

#include <string.h>

static const char *parent_of(const char *path, arena *memory) {
    size_t length = (size_t)(path_file_name(path) - path);
    return arena_text(memory, path, length > 1 ? length - 1 : length);
}

const char *path_identity(const char *path, arena *memory) {
    const char **missing = NULL; /* the last parts, which do not exist; innermost first */
    size_t count = 0;
    const char *real;
    while (!(real = system_real_path(*path ? path : ".", memory))) {
        const char *parent = parent_of(path, memory);
        if (strlen(parent) == strlen(path))
            break;
        *ARENA_PUSH(memory, missing, count) = path_file_name(path);
        path = parent;
    }
    real = real ? real : path;
    while (count--) {
        if (strcmp(missing[count], "..") == 0)
            real = parent_of(real, memory);
        else if (*missing[count] && strcmp(missing[count], ".") != 0)
            real = path_join(real, missing[count], memory);
    }
    return path_with_slashes(real, memory);
}

const char *path_entry_identity(const char *path, arena *memory) {
    return path_join(path_identity(path_folder(path, memory), memory), path_file_name(path),
                     memory);
}
