#include "tools/cli/common/recipe_file.h"

#include "tools/system/system.h"

#include <errno.h>
#include <string.h>

/* As a stream, so that a script can pipe a recipe in. */
static bool read_text(const char *path, arena *memory, byte_span *text, report *log) {
    FILE *file = system_open_file(path, "rb");
    if (!file)
        return report_fail(log, "cannot be opened: %s", strerror(errno));
    uint8_t *bytes = ARENA_NEW(memory, uint8_t, RECIPE_MAX_BYTES + 1);
    *text = (byte_span){bytes, fread(bytes, 1, RECIPE_MAX_BYTES, file)};
    int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause)
        return report_fail(log, "cannot be read: %s", strerror(cause));
    return text->size_bytes < RECIPE_MAX_BYTES || report_fail(log, "is too large to be a recipe");
}

json_t *recipe_file_load(const char *path, inputs *read, report *log) {
    arena scratch = arena_beside(&log->memory);
    byte_span text;
    json_t *document = NULL;
    if (read_text(path, &scratch, &text, log)) {
        inputs_add(read, (input_file){path, content_hash_of(text.bytes, text.size_bytes)});
        document = json_incref(recipe_parse(text, path, &scratch, log));
    }
    arena_free(&scratch);
    return document;
}
