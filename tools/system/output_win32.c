#include "tools/base/win32.h"
#include "tools/system/output_parts.h"

#include <errno.h>
#include <stdbool.h>
#include <string.h>
#include <wchar.h>

#define MAX_WRITE_BYTES (1u << 24)

/* Virus scanners and indexers hold a new file open for a moment. */
#define RENAME_ATTEMPTS 10
#define RENAME_PAUSE_MILLISECONDS 50

/* FileRenameInfoEx and its flags, which MinGW's headers hide or lack. */
#define RENAME_WITH_FLAGS 22
#define RENAME_REPLACING 1u
#define RENAME_AS_POSIX 2u

static int write_and_close(HANDLE file, const char *bytes, size_t size_bytes, bool flush) {
    int cause = 0;
    while (size_bytes && !cause) {
        DWORD count = size_bytes < MAX_WRITE_BYTES ? (DWORD)size_bytes : MAX_WRITE_BYTES;
        cause = WriteFile(file, bytes, count, &count, NULL) ? 0 : win32_errno();
        bytes += count;
        size_bytes -= count;
    }
    if (!cause && flush && !FlushFileBuffers(file))
        cause = win32_errno();
    CloseHandle(file);
    return cause;
}

int output_send(const char *path, const void *bytes, size_t size_bytes, arena *scratch) {
    HANDLE file = CreateFileW(win32_path(path, scratch), GENERIC_WRITE,
                              FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    return file == INVALID_HANDLE_VALUE ? win32_errno()
                                        : write_and_close(file, bytes, size_bytes, false);
}

static const WCHAR *path_beside(const char *path, unsigned number, const char *extension,
                                arena *scratch) {
    return win32_path(arena_format(scratch, "%s.%lu-%u.%s", output_temporary_stem(path, scratch),
                                   GetCurrentProcessId(), number, extension),
                      scratch);
}

/* Replaces, in one step, a file that a reader still has. Only a local NTFS drive can. */
static bool rename_as_posix(const WCHAR *from, const WCHAR *to, arena *scratch) {
    HANDLE file = CreateFileW(from, DELETE, 0, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    size_t name_bytes = wcslen(to) * sizeof *to;
    size_t size_bytes = sizeof(FILE_RENAME_INFO) + name_bytes;
    FILE_RENAME_INFO *request = arena_allocate(scratch, 1, size_bytes);
    const DWORD flags = RENAME_REPLACING | RENAME_AS_POSIX;
    memcpy(request, &flags, sizeof flags);
    request->FileNameLength = (DWORD)name_bytes;
    memcpy((char *)request + offsetof(FILE_RENAME_INFO, FileName), to, name_bytes);
    bool ok = SetFileInformationByHandle(file, RENAME_WITH_FLAGS, request, (DWORD)size_bytes);
    CloseHandle(file);
    return ok;
}

/* A mapped file cannot be replaced, but it can be renamed. Killed between the two steps, this
 * leaves both files whole under their other names. */
static int rename_in_two_steps(const WCHAR *from, const WCHAR *to, const WCHAR *aside) {
    if (!MoveFileExW(to, aside, 0))
        return win32_errno();
    if (!MoveFileExW(from, to, MOVEFILE_WRITE_THROUGH)) {
        int cause = win32_errno();
        MoveFileExW(aside, to, 0);
        return cause;
    }
    /* DeleteFile refuses a mapped file, whereas this one goes with its last reader. */
    HANDLE old = CreateFileW(aside, DELETE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                             NULL, OPEN_EXISTING, FILE_FLAG_DELETE_ON_CLOSE, NULL);
    if (old != INVALID_HANDLE_VALUE)
        CloseHandle(old);
    return 0;
}

static int rename_over(const WCHAR *from, const char *path, unsigned number, arena *scratch) {
    const WCHAR *to = win32_path(path, scratch);
    bool exists = GetFileAttributesW(to) != INVALID_FILE_ATTRIBUTES;
    if (MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
        return 0;
    if (!exists)
        return win32_errno();
    if (rename_as_posix(from, to, scratch))
        return 0;
    return rename_in_two_steps(from, to, path_beside(path, number, "old", scratch));
}

/* Who may use the file. NULL, which takes the folder's list, if it is absent or has none. */
static void *access_list_of(const WCHAR *path, arena *scratch) {
    DWORD size_bytes = 0;
    GetFileSecurityW(path, DACL_SECURITY_INFORMATION, NULL, 0, &size_bytes);
    void *list = arena_allocate(scratch, 1, size_bytes);
    return size_bytes &&
                   GetFileSecurityW(path, DACL_SECURITY_INFORMATION, list, size_bytes, &size_bytes)
               ? list
               : NULL;
}

int output_replace(const char *path, const void *bytes, size_t size_bytes, arena *scratch) {
    /* Never the same twice, since an earlier ".old" lasts as long as its reader. */
    static LONG last_number;
    SECURITY_ATTRIBUTES security = {sizeof security,
                                    access_list_of(win32_path(path, scratch), scratch), FALSE};
    unsigned number;
    const WCHAR *temporary;
    HANDLE file;
    do {
        number = (unsigned)InterlockedIncrement(&last_number);
        temporary = path_beside(path, number, "tmp", scratch);
        file = CreateFileW(temporary, GENERIC_WRITE, 0, &security, CREATE_NEW, 0, NULL);
    } while (file == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_EXISTS);
    if (file == INVALID_HANDLE_VALUE)
        return win32_errno();
    int cause = write_and_close(file, bytes, size_bytes, true);
    if (!cause)
        cause = rename_over(temporary, path, number, scratch);
    for (int attempt = 1; cause == EBUSY && attempt < RENAME_ATTEMPTS; attempt++) {
        Sleep(RENAME_PAUSE_MILLISECONDS);
        cause = rename_over(temporary, path, number, scratch);
    }
    if (cause)
        DeleteFileW(temporary);
    return cause;
}
