/* How sources are to be read. */
#ifndef TOOLS_IMPORT_COMMON_OPTIONS_H
#define TOOLS_IMPORT_COMMON_OPTIONS_H

#include "tools/base/inputs.h"

typedef enum importer_choice {
    IMPORTER_AUTO, /* by the file's contents */
    IMPORTER_FBX,
    IMPORTER_ASSIMP
} importer_choice;

typedef struct import_options {
    importer_choice importer;
    double frames_per_second;    /* 0: as each clip needs */
    double tolerance_meters;     /* how closely to follow curves; 0: the baker's default */
    bool samples_between_frames; /* for `verify`: a clip with curves gets `frame_seconds` */
    const char *name_encoding;   /* of names that are not UTF-8, as iconv spells it; or NULL */
    inputs *files;
    bool isolates_assimp; /* runs it in a child process */

    /* budget.h sets the rest. */
    bool may_outline; /* from the clip that passes `uncounted_samples` on, give only outlines */
    double uncounted_samples;
    double most_growth; /* the factor by which a clip's rate may rise; 0: any */
} import_options;

#endif
