/* Turns a model file and its clip files into one scene. */
#ifndef TOOLS_IMPORT_IMPORT_H
#define TOOLS_IMPORT_IMPORT_H

#include "tools/base/inputs.h"
#include "tools/base/report.h"
#include "tools/scene/scene.h"

typedef enum importer_choice {
    IMPORTER_AUTO, /* by the file's contents */
    IMPORTER_FBX,
    IMPORTER_ASSIMP
} importer_choice;

typedef struct import_options {
    importer_choice importer;
    double frames_per_second;  /* 0: the source's own rate */
    const char *name_encoding; /* of names that are not UTF-8, as iconv spells it; or NULL */
    inputs *files;
    bool isolates_assimp; /* runs it in a child process */
} import_options;

/* Reads `paths[0]` as the model and binds the clips of the other paths to it by node name.
 * The result has passed scene_check and scene_tidy. It is on the heap of `log`; free it with
 * scene_free, after a failure too. */
bool import_sources(const char *const *paths, uint32_t path_count, const import_options *options,
                    scene *result, report *log);

#endif
