#include "tools/base/path.h"

#include "tools/base/win32.h"

const char path_separators[] = "/\\:";

bool path_is_absolute(const char *path) {
    return *path == '/' || *path == '\\' || (*path && path[1] == ':');
}

bool path_is_file(const char *path, arena *scratch) {
    DWORD attributes = GetFileAttributesW(win32_path(path, scratch));
    return attributes != INVALID_FILE_ATTRIBUTES && !(attributes & FILE_ATTRIBUTE_DIRECTORY);
}
