/* Loading a shared library, which then stays loaded. */
#ifndef MARROW_GODOT_LIBRARY_H
#define MARROW_GODOT_LIBRARY_H

#include <marrow/base.h>

typedef void library_function(void);

/* `path` is UTF-8. After NULL, the error's message says why. */
void *library_open(const char *path, mw_error *error);
library_function *library_find(void *library, const char *name);

#endif
