/* Reads any format that Assimp knows. */
#ifndef TOOLS_IMPORT_ASSIMP_READ_H
#define TOOLS_IMPORT_ASSIMP_READ_H

#include "tools/import/common/source.h"

/* An import_reader. Assimp runs in a child process, so its crashes and hangs are errors. */
bool assimp_read(const import_source *source, scene *result, report *log);

#endif
