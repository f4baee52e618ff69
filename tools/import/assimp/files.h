/* The files as Assimp sees them: the source's checked bytes, and its companions. */
#ifndef TOOLS_IMPORT_ASSIMP_FILES_H
#define TOOLS_IMPORT_ASSIMP_FILES_H

#include "tools/import/common/source.h"

#include <assimp/cfileio.h>

typedef struct assimp_files {
    const import_source *source;
    const arena *memory;
    bool gave_up; /* on that heap, while Assimp was running */
} assimp_files;

/* `files` must outlive the result. */
struct aiFileIO assimp_files_calls(assimp_files *files);

#endif
