#include "tools/import/fbx/read.h"

#include "tools/import/fbx/animation/clips.h"
#include "tools/import/fbx/convert.h"
#include "tools/import/fbx/mesh/meshes.h"

static bool convert(fbx_import *import) {
    fbx_file *file = &import->file;
    /* Such a file keeps its animation last, so it can be cut there and still parse. */
    if (file->version < 7000 && !fbx_child(&file->root, "Takes"))
        return fbx_fail_truncated(file, "it ends before its list of takes");
    if (!fbx_read_settings(import) || !fbx_convert_nodes(import))
        return false;
    fbx_convert_morphs(import);
    if (file->source->wants_meshes && !fbx_convert_meshes(import))
        return false;
    fbx_check_scene(import);
    return fbx_convert_clips(import) && fbx_convert_space(import);
}

bool fbx_read(const import_source *source, scene *result, report *log) {
    fbx_import import = {
        .file = {.memory = arena_beside(&result->memory), .source = source, .log = log},
        .result = result};
    fbx_file *file = &import.file;
    bool ok = source->format == SOURCE_FBX_BINARY ? fbx_parse_binary(file) : fbx_parse_ascii(file);
    ok = ok && fbx_read_objects(file, &import.objects) && convert(&import) && !file->failed;
    arena_free(&file->memory);
    return ok;
}
