#include "tools/base/inputs.h"

#include "tools/base/path.h"
#include "tools/base/runtime_internals.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Its assertions tell the static analyser what the code assumes. */
#ifdef __clang_analyzer__
#define XXH_DEBUGLEVEL 1
#endif
#define XXH_INLINE_ALL
#include <xxhash.h>

content_hash content_hash_of(const void *bytes, size_t size_bytes) {
    XXH128_hash_t value = XXH3_128bits(bytes ? bytes : "", bytes ? size_bytes : 0);
    content_hash hash;
    snprintf(hash.digits, sizeof hash.digits, "%016" PRIx64 "%016" PRIx64, (uint64_t)value.high64,
             (uint64_t)value.low64);
    return hash;
}

static mw_status read_from_disk(const char *path, size_t max_bytes, byte_span *file, arena *memory,
                                mw_error *error) {
    mw_allocator allocator = arena_allocator(memory);
    mw_file_bytes found;
    mw_status status = mw_file_read(path, &allocator, max_bytes, &found, error);
    if (status == MW_ERROR_MEMORY)
        arena_give_up(memory);
    *file = (byte_span){found.bytes ? found.bytes : (const uint8_t *)"", found.size_bytes};
    return status;
}

static mw_status read_from_caller(const inputs *from, const char *path, size_t max_bytes,
                                  byte_span *file, arena *memory, mw_error *error) {
    const void *bytes = NULL;
    size_t size_bytes = 0;
    if (!from->read_file(from->context, path, &bytes, &size_bytes) || (size_bytes && !bytes))
        return mw_fail(error, MW_ERROR_SYSTEM, "cannot open \"%s\": the program has no such file",
                       path_file_name(path));
    if (size_bytes > max_bytes)
        return mw_fail(error, MW_ERROR_LIMIT,
                       "cannot open \"%s\": it has %zu bytes and the limit is %zu",
                       path_file_name(path), size_bytes, max_bytes);
    *file = (byte_span){(const uint8_t *)arena_text(memory, bytes, size_bytes), size_bytes};
    return MW_OK;
}

bool inputs_read(inputs *from, const char *path, size_t max_bytes, byte_span *file, arena *memory,
                 mw_error *error) {
    mw_status status = from && from->read_file
                           ? read_from_caller(from, path, max_bytes, file, memory, error)
                           : read_from_disk(path, max_bytes, file, memory, error);
    input_file record = {.path = path};
    if (from && status == MW_OK)
        record.hash = content_hash_of(file->bytes, file->size_bytes);
    inputs_add(from, record);
    return status == MW_OK;
}

bool inputs_have(const inputs *from, const char *path, arena *scratch) {
    const void *bytes;
    size_t size_bytes;
    return from && from->read_file ? from->read_file(from->context, path, &bytes, &size_bytes)
                                   : path_is_file(path, scratch);
}

void inputs_add(inputs *to, input_file file) {
    if (!to)
        return;
    for (uint32_t i = 0; i < to->count; i++)
        if (strcmp(to->files[i].path, file.path) == 0)
            return;
    file.path = arena_text(&to->memory, file.path, strlen(file.path));
    *ARENA_PUSH(&to->memory, to->files, to->count) = file;
}
