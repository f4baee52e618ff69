/* Takes the place of this folder in a build without Assimp. */
#include "tools/import/assimp/read.h"

bool assimp_read(const import_source *source, scene *result, report *log) {
    (void)result;
    if (source->options->importer == IMPORTER_ASSIMP)
        return report_fail(log, "this marrow was built without Assimp; leave out --importer "
                                "assimp, or build it with -Dassimp=enabled");
    return report_fail(log, "needs Assimp, and this marrow was built without it; export it as FBX "
                            "or as glTF 2, or build marrow with -Dassimp=enabled");
}
