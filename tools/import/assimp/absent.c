/* Takes the place of this folder in a build without Assimp. */
#include "tools/import/assimp/read.h"

#ifdef __EMSCRIPTEN__
#define OTHER_REMEDY "bake it with the native marrow"
#else
#define OTHER_REMEDY "build marrow with -Dassimp=enabled"
#endif

bool assimp_read(const import_source *source, scene *result, report *log) {
    (void)result;
    if (source->options->importer == IMPORTER_ASSIMP)
        return report_fail(log, "this marrow was built without Assimp; leave out --importer "
                                "assimp, or " OTHER_REMEDY);
    return report_fail(log, "needs Assimp, and this marrow was built without it; export it as FBX "
                            "or as glTF 2, or " OTHER_REMEDY);
}
