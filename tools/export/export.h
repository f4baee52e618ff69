/* Writes an open asset as binary glTF 2.0. It reads the asset through the public runtime API alone,
 * and touches no file. docs/gltf.md says what goes where. */
#ifndef TOOLS_EXPORT_EXPORT_H
#define TOOLS_EXPORT_EXPORT_H

#include "tools/base/inputs.h"
#include "tools/base/report.h"

#include <marrow/asset.h>

typedef struct export_options {
    uint32_t lod;
    bool is_in_place; /* leaves root motion out */
    /* Gives the file of an image that the asset only names, to last as long as the export; or
     * false. May be NULL. */
    bool (*read_image)(void *context, const char *path, byte_span *file);
    void *context;
} export_options;

/* `*glb` lasts as long as `memory`. Whatever glTF cannot hold gets a warning or a note in `log`.
 * The same asset and options give the same bytes. */
bool export_glb(const mw_asset *asset, const export_options *options, byte_span *glb, arena *memory,
                report *log);

/* Whether a file that starts with these bytes is binary glTF from some other program.
 * EXPORT_SIGNATURE_BYTES of them are enough. */
bool export_is_foreign_glb(const void *bytes, size_t size_bytes);
#define EXPORT_SIGNATURE_BYTES 64

#endif
