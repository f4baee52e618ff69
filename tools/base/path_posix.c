#include "tools/base/path.h"

#include <sys/stat.h>

const char path_separators[] = "/";

bool path_is_absolute(const char *path) {
#ifdef __EMSCRIPTEN__
    /* The same WebAssembly runs on Windows. */
    if (*path && path[1] == ':' && path[2] == '/')
        return true;
#endif
    return *path == '/';
}

bool path_is_file(const char *path, arena *scratch) {
    (void)scratch;
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode);
}
