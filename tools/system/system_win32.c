#include "tools/base/path.h"
#include "tools/base/win32.h"
#include "tools/system/program_heap.h"
#include "tools/system/system_parts.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

/* Windows counts time in steps of 100 ns from 1601. */
#define TICKS_BEFORE_1970 UINT64_C(116444736000000000)

static UINT shell_code_page;

static void restore_code_page(void) {
    fflush(NULL);
    SetConsoleOutputCP(shell_code_page);
}

void system_start(void) {
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    /* The console's code page outlives this process. */
    shell_code_page = GetConsoleOutputCP();
    if (shell_code_page != CP_UTF8 && SetConsoleOutputCP(CP_UTF8))
        atexit(restore_code_page);
}

/* _isatty would say yes to NUL too. */
bool system_is_terminal(FILE *stream) {
    DWORD mode;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): Windows returns this handle as an integer. */
    return GetConsoleMode((HANDLE)_get_osfhandle(_fileno(stream)), &mode);
}

/* Opens a file or a folder without getting in any other program's way. */
static HANDLE open_to_inspect(const WCHAR *path) {
    return CreateFileW(path, FILE_READ_ATTRIBUTES,
                       FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static uint64_t join(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static system_status describe(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION facts;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &facts))
        return (system_status){.kind = SYSTEM_SPECIAL};
    uint64_t ticks =
        join(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime);
    return (system_status){.kind = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? SYSTEM_FOLDER
                                                                                     : SYSTEM_FILE,
                           .is_read_only = facts.dwFileAttributes & FILE_ATTRIBUTE_READONLY,
                           .size_bytes = join(facts.nFileSizeHigh, facts.nFileSizeLow),
                           .modified_nanoseconds = (int64_t)((ticks - TICKS_BEFORE_1970) * 100),
                           .volume = facts.dwVolumeSerialNumber,
                           .number = join(facts.nFileIndexHigh, facts.nFileIndexLow)};
}

/* A file in a cloud folder is a reparse point too, but does not stand for another name. */
static bool is_link(const WCHAR *path) {
    DWORD attributes = GetFileAttributesW(path);
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT))
        return false;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(path, &entry);
    if (search == INVALID_HANDLE_VALUE)
        return true;
    FindClose(search);
    return IsReparseTagNameSurrogate(entry.dwReserved0);
}

system_status system_file_status(const char *path) {
    arena scratch = program_arena();
    const WCHAR *wide = win32_path(path, &scratch);
    system_status status = {0};
    HANDLE file = open_to_inspect(wide);
    if (file == INVALID_HANDLE_VALUE) {
        errno = win32_errno();
    } else {
        status = describe(file);
        CloseHandle(file);
    }
    status.is_link = is_link(wide);
    arena_free(&scratch);
    return status;
}

bool system_read_folder(const char *path, arena *memory, const char ***names, uint32_t *count) {
    system_file_kind kind = system_file_status(path).kind;
    if (kind != SYSTEM_FOLDER) {
        errno = kind == SYSTEM_ABSENT ? errno : ENOTDIR;
        return false;
    }
    const char *pattern = arena_format(memory, *path_file_name(path) ? "%s\\*" : "%s*", path);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(win32_path(pattern, memory), &entry);
    if (search == INVALID_HANDLE_VALUE) {
        errno = win32_errno();
        return errno == ENOENT; /* an empty drive has not even "." */
    }
    do
        *ARENA_PUSH(memory, *names, *count) = win32_narrow(entry.cFileName, memory);
    while (FindNextFileW(search, &entry));
    errno = GetLastError() == ERROR_NO_MORE_FILES ? 0 : win32_errno();
    FindClose(search);
    return !errno;
}

bool system_make_one_folder(const char *path) {
    arena scratch = program_arena();
    int cause = CreateDirectoryW(win32_path(path, &scratch), NULL) ? 0 : win32_errno();
    arena_free(&scratch);
    errno = cause;
    return !cause;
}

const char *system_real_path(const char *path, arena *memory) {
    const WCHAR *wide = win32_path(path, memory);
    HANDLE file = open_to_inspect(wide);
    if (file == INVALID_HANDLE_VALUE) {
        errno = win32_errno();
        return NULL;
    }
    DWORD count = GetFinalPathNameByHandleW(file, NULL, 0, 0);
    WCHAR *final = ARENA_NEW(memory, WCHAR, (size_t)count + 1);
    /* Some virtual drives cannot answer, and have no links either. */
    bool is_known = count && GetFinalPathNameByHandleW(file, final, count + 1, 0);
    CloseHandle(file);
    const char *real = win32_narrow(is_known ? final : wide, memory);
    if (strncmp(real, "\\\\?\\UNC\\", 8) == 0)
        return arena_format(memory, "\\%s", real + 7);
    return strncmp(real, "\\\\?\\", 4) == 0 ? real + 4 : real;
}

bool system_glob_matches_another(const char *path) {
    (void)path;
    return false;
}

FILE *system_open_file(const char *path, const char *mode) {
    arena scratch = program_arena();
    FILE *file = _wfopen(win32_path(path, &scratch), win32_widen(mode, &scratch));
    arena_free(&scratch);
    return file;
}
