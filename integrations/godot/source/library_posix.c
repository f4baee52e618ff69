#include "library.h"

#include <dlfcn.h>
#include <stdio.h>

void *library_open(const char *path, mw_error *error) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        snprintf(error->message, sizeof error->message, "%s", dlerror());
    return library;
}

library_function *library_find(void *library, const char *name) {
    return (library_function *)dlsym(library, name);
}
