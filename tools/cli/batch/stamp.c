/* A stamp is the report of an output's last bake, kept in a hidden folder beside it. The output is
 * up to date while the stamp's key, and every file that it lists, is the same. Only contents count:
 * version control and copies set a file's time to anything. */
#include "tools/cli/batch/batch.h"

#include "tools/base/inputs.h"
#include "tools/base/path.h"
#include "tools/system/identity.h"
#include "tools/system/output.h"
#include "tools/system/program_heap.h"
#include "tools/system/system.h"

#include <stdlib.h>
#include <string.h>

#define STAMP_FOLDER ".marrow-stamps/"
#define MAX_STAMP_NAME_BYTES 100

/* Never mapped, since an exporter may cut the file short at any moment. */
static const uint8_t *read_whole(const char *path, arena *memory, size_t *size_bytes) {
    system_status status = system_file_status(path);
    FILE *file = status.kind == SYSTEM_FILE && status.size_bytes <= UINT32_MAX
                     ? system_open_file(path, "rb")
                     : NULL;
    if (!file)
        return NULL;
    uint8_t *bytes = ARENA_NEW(memory, uint8_t, (size_t)status.size_bytes + 1);
    *size_bytes = fread(bytes, 1, (size_t)status.size_bytes + 1, file);
    fclose(file);
    return bytes;
}

static content_hash hash_file(const char *path) {
    arena scratch = program_arena();
    size_t size_bytes = 0;
    const uint8_t *bytes = read_whole(path, &scratch, &size_bytes);
    content_hash hash = bytes ? content_hash_of(bytes, size_bytes) : (content_hash){""};
    arena_free(&scratch);
    return hash;
}

const char *batch_identify_program(const char *program, arena *memory) {
    content_hash hash = hash_file(program);
    return arena_format(memory, "%s %s", mw_version_string(), hash.digits);
}

static const char *stamp_path(const batch_job *job, arena *memory) {
    const char *name = path_file_name(job->output);
    /* The output's name may be as long as a name can be. */
    content_hash hash = content_hash_of(name, strlen(name));
    return arena_format(memory, "%s" STAMP_FOLDER "%s.stamp", path_folder(job->output, memory),
                        strlen(name) > MAX_STAMP_NAME_BYTES ? hash.digits : name);
}

static content_hash mix(content_hash so_far, const char *word) {
    content_hash both[] = {so_far, content_hash_of(word, strlen(word))};
    return content_hash_of(both, sizeof both);
}

/* Everything that decides the output, apart from the contents of files. */
static content_hash key_of(const batch_settings *settings, const batch_job *job, arena *memory) {
    content_hash key = mix((content_hash){""}, settings->program_identity);
    key = mix(key, path_entry_identity(job->source, memory));
    for (uint32_t i = 0; i < job->clip_files.count; i++)
        key = mix(key, path_file_name(job->clip_files.items[i]));
    key = mix(key, path_file_name(job->output));
    for (uint32_t i = 0; i < settings->flags.count; i++)
        key = mix(key, settings->flags.items[i]);
    return key;
}

/* The last batch may have run in another folder, and so have spelled the same paths differently. */
static const char *respell(const char *path, const char *old_folder, const char *new_folder,
                           arena *memory) {
    size_t length = strlen(old_folder);
    if (strncmp(path, old_folder, length) != 0 || (!length && path_is_absolute(path)))
        return path;
    return arena_format(memory, "%s%s", new_folder, path + length);
}

/* `neighbor` is the file from whose folder the list's paths start. */
static bool are_unchanged(json_t *files, const json_t *old_folder, const char *neighbor,
                          arena *memory) {
    const char *folder = cli_json_get_path(old_folder, memory);
    for (size_t i = 0; folder && i < json_array_size(files); i++) {
        json_t *file = json_array_get(files, i);
        const char *path = cli_json_get_path(file, memory);
        const char *digits = json_string_value(json_object_get(file, "xxh128"));
        if (!path)
            return false;
        path = respell(path, folder, path_folder(neighbor, memory), memory);
        content_hash hash = hash_file(path);
        if (strcmp(hash.digits, digits ? digits : "") != 0)
            return false;
        cli_json_set_path(file, path);
    }
    return folder && json_array_size(files);
}

bool batch_stamp_check(const batch_settings *settings, batch_job *job) {
    arena scratch = program_arena();
    size_t size_bytes = 0;
    const uint8_t *text = read_whole(stamp_path(job, &scratch), &scratch, &size_bytes);
    json_t *stamp = text ? json_loadb((const char *)text, size_bytes, 0, NULL) : NULL;
    json_t *result = json_object_get(stamp, "report");
    const char *old_key = json_string_value(json_object_get(stamp, "key"));
    content_hash key = key_of(settings, job, &scratch);
    bool is_current =
        old_key && strcmp(old_key, key.digits) == 0 &&
        are_unchanged(json_object_get(result, "inputs"), json_object_get(stamp, "source_folder"),
                      job->source, &scratch) &&
        are_unchanged(json_object_get(result, "outputs"), json_object_get(stamp, "output_folder"),
                      job->output, &scratch);
    if (is_current) {
        job->status = BATCH_UP_TO_DATE;
        job->result = json_incref(result);
        json_object_set_new(result, "source", cli_json_text(job->source));
        json_object_set_new(result, "output", cli_json_text(job->output));
    }
    json_decref(stamp);
    arena_free(&scratch);
    return is_current;
}

static json_t *folder_of(const char *path, arena *memory) {
    json_t *entry = json_object();
    cli_json_set_path(entry, path_folder(path, memory));
    return entry;
}

void batch_stamp_write(const batch_settings *settings, batch_job *job) {
    report attempt = report_create(program_arena());
    arena *memory = &attempt.memory;
    content_hash key = key_of(settings, job, memory);
    json_t *stamp = json_pack("{ss so so sO}", "key", key.digits, "source_folder",
                              folder_of(job->source, memory), "output_folder",
                              folder_of(job->output, memory), "report", job->result);
    size_t length = json_dumpb(stamp, NULL, 0, JSON_COMPACT);
    char *text = ARENA_NEW(memory, char, length);
    json_dumpb(stamp, text, length, JSON_COMPACT);
    json_decref(stamp);
    const char *path = stamp_path(job, memory);
    system_make_folders(path_folder(path, memory)); /* the write reports a failure */
    if (!output_write(path, text, length, &attempt))
        report_warn(&job->log, "it will be baked again next time: %s", attempt.messages[0].text);
    report_free(&attempt);
}
