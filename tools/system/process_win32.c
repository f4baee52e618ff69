#include "tools/system/process.h"

#include "tools/base/runtime_internals.h"
#include "tools/base/win32.h"
#include "tools/system/program_heap.h"

#include <errno.h>
#include <string.h>

#define MAX_PATH_UNITS 32768

const char *process_own_path(arena *memory) {
    WCHAR *path = ARENA_NEW(memory, WCHAR, MAX_PATH_UNITS);
    if (GetModuleFileNameW(NULL, path, MAX_PATH_UNITS))
        return win32_narrow(path, memory);
    errno = win32_errno();
    return NULL;
}

/* The child's C library splits the line again. Only before a quote does a backslash escape. */
static const char *quote(const char *argument, arena *memory) {
    char *quoted = arena_allocate(memory, strlen(argument) + 2, 2);
    char *to = quoted;
    *to++ = '"';
    for (const char *at = argument; *at; at++) {
        char after_backslashes = at[strspn(at, "\\")];
        if (after_backslashes == '"' || !after_backslashes)
            *to++ = '\\';
        *to++ = *at;
    }
    *to = '"';
    return quoted;
}

/* Gives 0 or an errno. */
static int spawn(const char *const *arguments, HANDLE write_end, HANDLE *child) {
    arena scratch = program_arena();
    const char *line = quote(arguments[0], &scratch);
    for (size_t i = 1; arguments[i]; i++)
        line = arena_format(&scratch, "%s %s", line, quote(arguments[i], &scratch));
    STARTUPINFOW start_up = {.cb = sizeof start_up,
                             .dwFlags = STARTF_USESTDHANDLES,
                             .hStdOutput = write_end,
                             .hStdError = write_end};
    PROCESS_INFORMATION started = {0};
    bool ok = SetHandleInformation(write_end, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
              CreateProcessW(win32_path(arguments[0], &scratch), win32_widen(line, &scratch), NULL,
                             NULL, TRUE, 0, NULL, NULL, &start_up, &started);
    int cause = ok ? 0 : win32_errno();
    if (ok)
        CloseHandle(started.hThread);
    *child = started.hProcess;
    arena_free(&scratch);
    return cause;
}

/* One at a time, or another thread's child would inherit the pipe and hold it open. */
static int start(const char *const *arguments, HANDLE *read_end, HANDLE *child) {
    static mw_mutex starting = MW_MUTEX_INITIALIZER;
    HANDLE write_end;
    if (!CreatePipe(read_end, &write_end, NULL, 0))
        return win32_errno();
    mw_mutex_lock(&starting);
    int cause = spawn(arguments, write_end, child);
    CloseHandle(write_end);
    mw_mutex_unlock(&starting);
    if (cause)
        CloseHandle(*read_end);
    return cause;
}

static const char *read_to_end(HANDLE read_end, arena *memory) {
    char *text = NULL;
    size_t length = 0;
    char piece[4096];
    for (DWORD count; ReadFile(read_end, piece, sizeof piece, &count, NULL);)
        for (DWORD i = 0; i < count; i++)
            *ARENA_PUSH(memory, text, length) = piece[i];
    return arena_text(memory, text, length);
}

bool process_run(const char *const *arguments, arena *memory, const char **output, int *status) {
    HANDLE read_end = NULL;
    HANDLE child = NULL;
    errno = start(arguments, &read_end, &child);
    if (errno)
        return false;
    *output = read_to_end(read_end, memory);
    CloseHandle(read_end);
    WaitForSingleObject(child, INFINITE);
    /* The code of a crash has its top bit set, and so is negative. */
    DWORD code;
    *status = GetExitCodeProcess(child, &code) ? (int)code : -1;
    CloseHandle(child);
    return true;
}
