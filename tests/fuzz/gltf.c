/* Takes a .gltf or .glb as far as the baker's door: reading, checking and tidying. */
#include "tools/baker/bake_heap.h"
#include "tools/import/common/text.h"
#include "tools/import/gltf/read.h"
#include "tools/scene/check.h"
#include "tools/scene/tidy/tidy.h"

#include <stdlib.h>
#include <string.h>

/* A few bytes may ask for gigabytes and be within the limits. Those bakes are abandoned, as an
 * engine's would be, and must then leak nothing. */
#define MEMORY_BYTES (32u << 20)

typedef struct attempt {
    byte_span file;
    arena memory;
} attempt;

static void *allocate(void *context, size_t size_bytes, size_t alignment) {
    size_t *used_bytes = context;
    (void)alignment;
    if (size_bytes > MEMORY_BYTES - *used_bytes)
        return NULL;
    *used_bytes += size_bytes;
    return malloc(size_bytes);
}

static void release(void *context, void *block, size_t size_bytes) {
    *(size_t *)context -= size_bytes;
    free(block);
}

/* Keeps a URI from reaching the disk. */
static bool read_file(void *context, const char *path, const void **bytes, size_t *size_bytes) {
    static const float triangle[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    (void)context;
    *bytes = triangle;
    *size_bytes = sizeof triangle;
    return !strcmp(path, "a triangle.bin");
}

static void import(void *context) {
    const attempt *work = context;
    inputs files = {.memory = arena_beside(&work->memory), .read_file = read_file};
    /* A clip may last a day, which at a real rate would spend the whole run on sampling. */
    const import_options options = {.frames_per_second = 0.25, .files = &files};
    arena memory = arena_beside(&work->memory);
    report log = report_create(arena_beside(&memory));
    scene result = scene_create(arena_beside(&memory));
    byte_span file = work->file;
    file.bytes = (const uint8_t *)arena_text(&memory, (const char *)file.bytes, file.size_bytes);
    bool is_binary = !strncmp((const char *)file.bytes, "glTF", 4);
    bool ok = is_binary || text_normalize(&file, &memory, &log);
    import_source source = {.path = "fuzz.gltf",
                            .bytes = file.bytes,
                            .size_bytes = file.size_bytes,
                            .format = is_binary ? SOURCE_GLB : SOURCE_GLTF,
                            .options = &options,
                            .wants_meshes = true};
    ok = ok && gltf_read(&source, &result, &log);
    /* The scene must outlive the file. */
    arena_free(&memory);
    if (ok)
        text_convert_names(&result, NULL, &log);
    ok = ok && scene_check(&result, &log);
    if (ok)
        scene_tidy(&result, &log);
    if (ok == (report_find(&log, REPORT_ERROR, "") != NULL))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size_bytes) {
    size_t used_bytes = 0;
    const mw_allocator allocator = {allocate, release, &used_bytes};
    const mw_bake_options options = {.struct_size = sizeof options, .allocator = &allocator};
    bake_heap capped;
    attempt work = {{bytes, size_bytes}, bake_heap_open(&capped, &options)};
    arena_try(&work.memory, import, &work);
    bake_heap_close(&capped);
    return 0;
}
