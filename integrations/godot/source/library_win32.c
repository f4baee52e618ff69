#include "library.h"

#include <stdio.h>
#include <windows.h>

void *library_open(const char *path, mw_error *error) {
    wchar_t wide[4096];
    HMODULE library = NULL;
    if (MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, sizeof wide / sizeof *wide)) {
        /* LoadLibrary asks for backslashes, and Godot's paths have none. */
        for (wchar_t *letter = wide; *letter; letter++)
            *letter = *letter == L'/' ? L'\\' : *letter;
        library = LoadLibraryW(wide);
    }
    if (!library)
        snprintf(error->message, sizeof error->message, "%.200s: Windows error %lu", path,
                 GetLastError());
    return library;
}

library_function *library_find(void *library, const char *name) {
    return (library_function *)GetProcAddress(library, name);
}
