/* A recipe as JSON: where its paths lead, and which of its keys a baked file keeps. */
#include "tools/recipe/recipe.h"

#include "tools/base/json.h"
#include "tools/base/path.h"
#include "tools/import/common/text.h"
#include "tools/retarget/body/rig_map.h"

#include <string.h>

static const char *const path_keys[] = {"model", "clip_files", "characters", "output",
                                        "source_model"};

/* Whatever is not a path is left for recipe_read to refuse. */
static void resolve(json_t *value, const char *folder, arena *scratch) {
    if (!json_string_length(value))
        return;
    /* A recipe that was written on Windows must work on a Linux build machine too. */
    char *path = arena_format(scratch, "%s", json_string_value(value));
    for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
    path = arena_format(scratch, "%s%s", path_is_absolute(path) ? "" : folder, path);
    if (json_string_set_nocheck(value, path) != 0)
        arena_give_up(scratch);
}

static const char *remedy_for(const json_error_t *error) {
    if (json_error_code(error) == json_error_invalid_utf8)
        return "; save it as UTF-8";
    if (strstr(error->text, "invalid escape"))
        return "; write / between folders, or double each backslash";
    if (strstr(error->text, "near '/'") || strstr(error->text, "near '#'"))
        return "; JSON has no comments, but a recipe may have a \"comment\" key";
    if (strstr(error->text, "near '}'") || strstr(error->text, "near ']'"))
        return "; look for a missing value or a spare comma before it";
    return "";
}

static json_t *parse(byte_span text, const char *how_to_start, arena *memory, report *log) {
    if (!text.size_bytes) {
        report_add(log, REPORT_ERROR, "is empty; %s", how_to_start);
        return NULL;
    }
    if (!text_normalize(&text, memory, log))
        return NULL;
    json_error_t error;
    json_t *document = arena_parse_json(memory, (const char *)text.bytes, text.size_bytes,
                                        JSON_REJECT_DUPLICATES, &error);
    if (!document)
        report_add(log, REPORT_ERROR, "is not valid JSON: line %d, column %d: %s%s", error.line,
                   error.column, error.text, remedy_for(&error));
    return document;
}

json_t *recipe_parse(byte_span text, const char *path, arena *memory, report *log) {
    json_t *document = parse(text, "a recipe starts as {\"model\": \"hero.fbx\"}", memory, log);
    const char *folder = path_folder(path, memory);
    for (size_t i = 0; i < COUNT_OF(path_keys); i++) {
        json_t *value = json_object_get(document, path_keys[i]);
        resolve(value, folder, memory);
        for (size_t k = 0; k < json_array_size(value); k++)
            resolve(json_array_get(value, k), folder, memory);
        for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
            resolve(json_object_iter_value(at), folder, memory);
    }
    resolve(json_object_get(document, "rig_map"), folder, memory);
    return document;
}

bool recipe_load_rig_map(json_t *document, inputs *files, arena *memory, report *log) {
    const json_t *named = json_object_get(document, "rig_map");
    if (!json_string_length(named))
        return true;
    const char *path = arena_format(&log->memory, "%s", json_string_value(named));
    byte_span text;
    mw_error error;
    if (!inputs_read(files, path, RECIPE_MAX_BYTES, &text, memory, &error))
        return report_fail(log, "the rig map: %s", error.message);
    const char *outer_file = log->file;
    log->file = path;
    json_t *map = parse(text, "`marrow rig` prints a map to start from", memory, log);
    bool ok = map && rig_map_read(map, memory, &(rig_map){0}, log);
    log->file = outer_file;
    if (ok && json_object_set(document, "rig_map", map) != 0)
        arena_give_up(memory);
    return ok;
}

static bool is_whole_real(const json_t *value) {
    double number = json_real_value(value);
    return json_is_real(value) && fabs(number) < 1e9 && number == floor(number);
}

static json_t *as_integer(const json_t *value) {
    return json_integer((json_int_t)json_real_value(value));
}

/* 2.0 becomes 2, so that how a script prints its numbers does not change the baked file. */
static void spell_numbers_alike(json_t *holder, const arena *memory) {
    const char *key;
    size_t index;
    json_t *value;
    json_object_foreach(holder, key, value) {
        spell_numbers_alike(value, memory);
        if (is_whole_real(value) && json_object_set_new(holder, key, as_integer(value)) != 0)
            arena_give_up(memory);
    }
    json_array_foreach(holder, index, value) {
        spell_numbers_alike(value, memory);
        if (is_whole_real(value) && json_array_set_new(holder, index, as_integer(value)) != 0)
            arena_give_up(memory);
    }
}

json_t *recipe_without_paths(const json_t *document, arena *memory) {
    json_t *copy = arena_copy_json(memory, document);
    for (size_t i = 0; i < COUNT_OF(path_keys); i++)
        json_object_del(copy, path_keys[i]);
    return copy;
}

json_t *recipe_stored_keys(const json_t *document, arena *memory) {
    json_t *stored = recipe_without_paths(document, memory);
    if (!json_is_object(json_object_get(stored, "rig_map")))
        json_object_del(stored, "rig_map");
    json_object_del(stored, "comment");
    json_object_del(stored, "threads");
    json_object_del(stored, "zstd");
    spell_numbers_alike(stored, memory);
    return stored;
}
