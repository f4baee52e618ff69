/* Paths as text. They are UTF-8 on Windows, and any bytes elsewhere. */
#ifndef TOOLS_BASE_PATH_H
#define TOOLS_BASE_PATH_H

#include "tools/base/arena.h"

/* The characters that can end a folder in a path. */
extern const char path_separators[];

/* Whether it would be wrong to put a folder before `path`. */
bool path_is_absolute(const char *path);

/* Whether it leads to a regular file on disk, readable or not. */
bool path_is_file(const char *path, arena *scratch);

/* Where the last part of `path` starts. What comes before is its folder, with the separator. */
const char *path_file_name(const char *path);

/* With its last separator; empty if the path has none. */
const char *path_folder(const char *path, arena *memory);

/* The file's name without its folder or extension. */
const char *path_stem(const char *path, arena *memory);

/* `extensions` are in lower case with a space on either side, as in " dae obj ". */
bool path_has_extension(const char *path, const char *extensions);

/* `folder` may be empty, and may end in a separator. */
const char *path_join(const char *folder, const char *name, arena *memory);

/* With / for each separator, where the system has another too. */
const char *path_with_slashes(const char *path, arena *memory);

#endif
