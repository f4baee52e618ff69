#include "tools/import/assimp/call.h"

#include <assimp/config.h>

#include <cstdio>
#include <cstring>
#include <memory>
#include <new>

namespace {

void import_file(const char *path, unsigned steps, aiFileIO *files, assimp_outcome *outcome) {
    std::unique_ptr<aiPropertyStore, void (*)(aiPropertyStore *)> settings(aiCreatePropertyStore(),
                                                                           aiReleasePropertyStore);
    /* Pivot nodes would differ between a model and its clip files. */
    aiSetImportPropertyInteger(settings.get(), AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    aiSetImportPropertyInteger(settings.get(), AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    /* The joint that a mended Collada skin gains may have no weights. */
    aiSetImportPropertyInteger(settings.get(), AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, 0);
    outcome->scene = aiImportFileExWithProperties(path, steps, files, settings.get());
    if (outcome->scene)
        return;
    std::snprintf(outcome->complaint, sizeof outcome->complaint, "%s", aiGetErrorString());
    outcome->is_out_of_memory = std::strcmp(outcome->complaint, std::bad_alloc().what()) == 0;
}

} // namespace

assimp_outcome assimp_call(const char *path, unsigned steps, aiFileIO *files,
                           const aiLogStream *listener) {
    assimp_outcome outcome = {};
    try {
        aiAttachLogStream(listener);
        import_file(path, steps, files, &outcome);
    } catch (const std::bad_alloc &) {
        outcome.is_out_of_memory = true;
    }
    aiDetachLogStream(listener);
    return outcome;
}
