#include "tools/import/assimp/files.h"

#include "tools/base/path.h"
#include "tools/import/common/load.h"

#include <string.h>

typedef struct open_file {
    struct aiFile calls; /* first, so that Assimp's pointer is ours */
    byte_span contents;
    size_t position;
    arena memory; /* holds this struct too */
} open_file;

static size_t read_items(struct aiFile *handle, char *items, size_t item_bytes, size_t count) {
    open_file *file = (open_file *)handle;
    size_t available = item_bytes ? (file->contents.size_bytes - file->position) / item_bytes : 0;
    count = count < available ? count : available;
    if (count)
        memcpy(items, file->contents.bytes + file->position, count * item_bytes);
    file->position += count * item_bytes;
    return count;
}

static size_t tell_position(struct aiFile *handle) {
    return ((open_file *)handle)->position;
}

static size_t tell_size(struct aiFile *handle) {
    return ((open_file *)handle)->contents.size_bytes;
}

/* A backward offset arrives wrapped around, and adding it wraps back. */
static enum aiReturn seek(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
    open_file *file = (open_file *)handle;
    if (origin != aiOrigin_SET)
        offset += origin == aiOrigin_CUR ? file->position : file->contents.size_bytes;
    if (offset > file->contents.size_bytes)
        return aiReturn_FAILURE;
    file->position = offset;
    return aiReturn_SUCCESS;
}

typedef struct request {
    const import_source *source;
    const char *path;
    arena memory;
    open_file *opened;
} request;

/* Assimp tries several paths for a companion, and says itself when it finds none. */
static bool load_companion(request *wanted, byte_span *contents) {
    report unheard = report_create(arena_beside(&wanted->memory));
    bool ok = load_bytes(wanted->source->options->files, wanted->path, contents, &wanted->memory,
                         &unheard) &&
              (!path_has_extension(wanted->path, " mtl md5anim ") ||
               text_normalize(contents, &wanted->memory, &unheard));
    report_free(&unheard);
    return ok;
}

static void serve(void *context) {
    request *wanted = context;
    byte_span contents = {wanted->source->bytes, wanted->source->size_bytes};
    if (strcmp(wanted->path, wanted->source->path) != 0 && !load_companion(wanted, &contents)) {
        arena_free(&wanted->memory);
        return;
    }
    wanted->opened = ARENA_NEW(&wanted->memory, open_file, 1);
    *wanted->opened = (open_file){.calls = {.ReadProc = read_items,
                                            .TellProc = tell_position,
                                            .FileSizeProc = tell_size,
                                            .SeekProc = seek},
                                  .contents = contents,
                                  .memory = wanted->memory};
}

static struct aiFile *open_path(struct aiFileIO *calls, const char *path, const char *mode) {
    assimp_files *files = (void *)calls->UserData;
    request wanted = {files->source, path, arena_beside(files->memory), NULL};
    if (*mode == 'r' && !arena_try(&wanted.memory, serve, &wanted))
        files->gave_up = true;
    return wanted.opened ? &wanted.opened->calls : NULL;
}

static void close_file(struct aiFileIO *files, struct aiFile *handle) {
    (void)files;
    arena memory = ((open_file *)handle)->memory;
    arena_free(&memory);
}

struct aiFileIO assimp_files_calls(assimp_files *files) {
    return (struct aiFileIO){open_path, close_file, (char *)files};
}
