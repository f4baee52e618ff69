#include "tools/base/path.h"

#include <sys/stat.h>

const char path_separators[] = "/";

bool path_is_absolute(const char *path) {
    return *path == '/';
}

bool path_is_file(const char *path, arena *scratch) {
    (void)scratch;
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode);
}
