/* Takes bytes as far as the baker's door: reading, checking and tidying. */
#ifndef TESTS_FUZZ_FBX_HARNESS_H
#define TESTS_FUZZ_FBX_HARNESS_H

#include "tools/import/common/text.h"
#include "tools/import/fbx/read.h"
#include "tools/scene/check.h"
#include "tools/scene/tidy/tidy.h"
#include "tools/system/program_heap.h"

#include <stdlib.h>

static inline void fuzz_fbx(const uint8_t *bytes, size_t size_bytes, source_format format) {
    /* A take may last a day, which at a real rate would spend the whole run on sampling. */
    const import_options options = {.frames_per_second = 0.25};
    arena memory = program_arena();
    report log = report_create(program_arena());
    scene result = scene_create(program_arena());
    byte_span file = {(const uint8_t *)arena_text(&memory, (const char *)bytes, size_bytes),
                      size_bytes};
    bool ok = format == SOURCE_FBX_BINARY || text_normalize(&file, &memory, &log);
    import_source source = {"fuzz.fbx", file.bytes, file.size_bytes, format, &options, true};
    ok = ok && fbx_read(&source, &result, &log);
    /* The scene must outlive the file. */
    arena_free(&memory);
    if (ok)
        text_convert_names(&result, NULL, &log);
    ok = ok && scene_check(&result, &log);
    if (ok)
        scene_tidy(&result, &log);
    if (ok == (report_find(&log, REPORT_ERROR, "") != NULL))
        abort();
    scene_free(&result);
    report_free(&log);
}

#endif
