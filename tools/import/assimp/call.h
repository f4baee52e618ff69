/* The one call into Assimp. It throws when memory runs out, so the call is made from C++. */
#ifndef TOOLS_IMPORT_ASSIMP_CALL_H
#define TOOLS_IMPORT_ASSIMP_CALL_H

#include <assimp/cimport.h>

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct assimp_outcome {
    const struct aiScene *scene; /* for aiReleaseImport; or NULL */
    bool is_out_of_memory;
    char complaint[1024]; /* why there is no scene */
} assimp_outcome;

/* One thread at a time. `steps` are aiPostProcessSteps. Neither `files` nor `listener` may give up.
 */
assimp_outcome assimp_call(const char *path, unsigned steps, struct aiFileIO *files,
                           const struct aiLogStream *listener);

#ifdef __cplusplus
}
#endif

#endif
