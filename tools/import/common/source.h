/* One file, as a reader gets it. */
#ifndef TOOLS_IMPORT_COMMON_SOURCE_H
#define TOOLS_IMPORT_COMMON_SOURCE_H

#include "tools/base/report.h"
#include "tools/import/common/options.h"
#include "tools/scene/scene.h"

typedef enum source_format {
    SOURCE_OTHER,
    SOURCE_FBX_BINARY,
    SOURCE_FBX_ASCII,
    SOURCE_GLTF,
    SOURCE_GLB,
    SOURCE_COLLADA,
    SOURCE_X,
    SOURCE_ASE,
    SOURCE_3DS
} source_format;

typedef struct import_source {
    const char *path;
    /* Followed by a NUL. Text has LF line ends, a final one, no byte-order mark and no NULs; UTF-16
     * has become UTF-8. */
    const uint8_t *bytes;
    size_t size_bytes;
    source_format format;
    const import_options *options;
    bool wants_meshes; /* false for a clip file: nodes, morphs and clips are enough */
} import_source;

/* A little-endian unsigned number. */
static inline uint64_t source_number(const uint8_t *bytes, size_t size_bytes) {
    uint64_t number = 0;
    while (size_bytes--)
        number = number << 8 | bytes[size_bytes];
    return number;
}

static inline bool source_is_fbx(const import_source *source) {
    return source->format == SOURCE_FBX_BINARY || source->format == SOURCE_FBX_ASCII;
}

/* Fills the zeroed `result`, which may not point into `source`. Names stay in the file's own
 * encoding. The caller checks the scene, and frees it after a failure too. */
typedef bool import_reader(const import_source *source, scene *result, report *log);

#endif
